"""Saying whether one is coming to a night."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from league.clubs.models import Player
from league.competitions.guards import require_open
from league.competitions.locking import lock
from league.competitions.models import Answer, Competition, Night
from league.competitions.standings.happening import nights_under_way
from league.competitions.standings.tiers import tier_by_player
from league.core.errors import NotFoundError
from league.core.saving import reread


class OwnNight(NamedTuple):
    night: Night
    #: It is None until they have said.
    is_coming: bool | None


def nights_of(player: Player) -> list[OwnNight]:
    """Return the nights that a player can still come to, in order. Of tiers, they are those of the player's own."""
    if player.is_visitor:
        return []
    club = player.club
    seasons = club.competitions.filter(format=Competition.Format.SEASON, status=Competition.Status.RUNNING)
    withdrawn_from = set(player.entries.filter(has_withdrawn=True).values_list("competition", flat=True))
    own = {_own_tier(season, player).pk for season in seasons}
    is_to_come = Q(date__gte=club.today()) | Q(pk__in=nights_under_way(club).order_by().values("pk"))
    nights = Night.objects.filter(
        is_to_come, is_closed=False, competition__in=seasons.filter(pk__in=own - withdrawn_from)
    )
    # A player who has changed tier since they answered has their answer in the other one.
    given = player.answers.filter(night__is_closed=False).select_related("night__competition")
    answers = {_meeting(answer.night): answer.is_coming for answer in given}
    return [
        OwnNight(night, answers.get(_meeting(night))) for night in nights.select_related("competition__club")
    ]


def _own_tier(season: Competition, player: Player) -> Competition:
    tiers = season.tiers
    return tier_by_player(tiers).get(player.pk, tiers[-1]) if season.is_tier else season


def _meeting(night: Night) -> object:
    """Return a value that is the same for one night in each of its tiers."""
    return (night.competition.event_id, night.date, night.time) if night.competition.is_tier else night.pk


@transaction.atomic
def answer(player: Player, night_id: int, *, is_coming: bool | None) -> None:
    """Say yes or no for the holder of a player's link, or with None take the answer back."""
    if not player.club.players_can_answer:
        raise PermissionDenied(_("This club does not ask players whether they are coming."))
    night = next((each.night for each in nights_of(player) if each.night.pk == night_id), None)
    if night is None:
        raise NotFoundError(
            _("That is not one of your nights to come. It may have been cancelled or closed.")
        )
    lock(night.competition)
    reread(night)
    require_open(night)
    player.answers.filter(night__in=night.in_the_room).delete()
    if is_coming is not None:
        Answer.objects.create(night=night, player=player, is_coming=is_coming)


def answers_for(night: Night) -> dict[int, bool]:
    """Return whether each player who has answered is coming, in every tier."""
    answers = Answer.objects.filter(night__in=night.in_the_room, player__is_active=True)
    return dict(answers.values_list("player", "is_coming"))
