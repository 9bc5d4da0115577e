"""What an organiser asks of the seating. Only organisers see it."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.clubs.models import Player
from league.competitions.formats import format_of
from league.competitions.guards import begin_change
from league.competitions.limits import MAX_WISHES
from league.competitions.models import Competition, Wish
from league.core.errors import RefusedError
from league.core.saving import reread, save_valid

MAX_GROUP = 10


@transaction.atomic
def add_wish(
    actor: Actor,
    competition: Competition,
    kind: str,
    player: Player,
    other: Player | None = None,
    table: int | None = None,
    group: int | None = None,
) -> Wish:
    begin_change(actor, competition)
    if competition.has_bots:
        raise RefusedError(_("Seating wishes are for people, not bots."))
    if kind == Wish.Kind.TABLE:
        other = None
        if not table:
            raise RefusedError(_("Give the number of the table."))
    else:
        table = None
        if other is None or other == player:
            raise RefusedError(_("Choose two different players."))
    if any(each.club_id != competition.club_id for each in (player, other) if each):
        raise RefusedError(_("Choose players on this club's roster."))
    for each in filter(None, (player, other)):
        reread(each)
    if competition.wishes.count() >= MAX_WISHES:
        raise RefusedError(_("A competition can have %(most)s wishes.") % {"most": MAX_WISHES})
    fields: dict[str, Any] = {"kind": kind, "player": player, "other": other, "table": table, "group": group}
    wish = competition.wishes.filter(**fields).first()
    if wish is None:
        wish = save_valid(Wish(competition=competition, **fields))
    format_of(competition).check_wishes(competition)
    for final in _finals_to_come(competition):
        final.wishes.get_or_create(**fields)
    audit(actor, competition.club, Action.WISH_ADDED, **_details(wish))
    return wish


@transaction.atomic
def add_group_wish(actor: Actor, competition: Competition, kind: str, players: Sequence[Player]) -> Wish:
    """Keep a family or other group together or apart. Every two are tied, so it holds whoever is missing."""
    begin_change(actor, competition)
    players = sorted(set(players), key=lambda player: player.pk)
    if kind not in (Wish.Kind.TOGETHER, Wish.Kind.APART):
        raise RefusedError(_("A group can be kept together or apart."))
    if not 2 <= len(players) <= MAX_GROUP:
        raise RefusedError(_("Choose from 2 to %(most)s players.") % {"most": MAX_GROUP})
    # The number follows from the wish, so the same wish again, here or copied to a later season, adds nothing.
    group = zlib.crc32(f"{kind} {[player.pk for player in players]}".encode())
    wishes = [add_wish(actor, competition, kind, *two, group=group) for two in combinations(players, 2)]
    return wishes[0]


@transaction.atomic
def remove_wish(actor: Actor, wish: Wish) -> None:
    begin_change(actor, wish.competition)
    audit(actor, wish.club, Action.WISH_REMOVED, **_details(wish))
    same = {"kind": wish.kind, "player": wish.player, "other": wish.other, "table": wish.table}
    competitions = [wish.competition, *_finals_to_come(wish.competition)]
    Wish.objects.filter(
        Q(group=wish.group) if wish.group else Q(**same, group=None), competition__in=competitions
    ).delete()


def in_words(wishes: Iterable[Wish]) -> list[tuple[Wish, str]]:
    """One line for each wish, however many rows it has. They have full names, so are for organisers only."""
    groups = defaultdict(list)
    for wish in wishes:
        key = ("group", wish.group) if wish.group else ("alone", wish.pk)
        groups[key].append(wish)
    lines = []
    for first, *others in groups.values():
        players = dict.fromkeys(
            player for wish in (first, *others) for player in (wish.player, wish.other) if player
        )
        lines.append((first, first.words_about(players) if others else first.words))
    return lines


def _details(wish: Wish) -> dict[str, Any]:
    players = [pk for pk in (wish.player_id, wish.other_id) if pk]
    return {"competition": wish.competition_id, "wish": wish.pk, "kind": wish.kind, "players": players}


def _finals_to_come(competition: Competition) -> QuerySet[Competition]:
    """Until it starts, a final's wishes follow those of the competition before it."""
    return competition.fed_competitions.filter(status=Competition.Status.OPEN)
