"""Making and replacing players' own links. `league.keys` checks them."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.models import Club, Player, PlayerLink
from league.clubs.sharing import replace_code_key
from league.competitions.locking import lock_all
from league.competitions.models import Competition, Entry, Table
from league.core.errors import RefusedError


def can_have_links(club: Club) -> QuerySet[Player]:
    """Return the club's roster, with any visitors whose final has not finished."""
    in_play = Entry.objects.filter(competition__club=club).exclude(
        competition__status=Competition.Status.FINISHED
    )
    is_playing = Q(pk__in=in_play.values("player")) | Q(
        pk__in=in_play.exclude(partner=None).values("partner")
    )
    return club.players.filter(Q(is_active=True) | (is_playing & ~Q(visiting_from="")))


@transaction.atomic
def give_links(actor: Actor, club: Club) -> None:
    """Make a link for everyone who has none."""
    require_organiser(actor, club)
    lock_all(club)
    _make(actor, club, list(can_have_links(club).filter(link=None).values_list("pk", flat=True)))


@transaction.atomic
def replace_link(actor: Actor, player: Player) -> PlayerLink:
    """Make a player's link, in place of any that they had."""
    require_organiser(actor, player.club)
    lock_all(player.club)
    if not can_have_links(player.club).filter(pk=player.pk).exists():
        raise RefusedError(_("%(name)s no longer plays here, so they cannot have a link.") % {"name": player})
    _revoke(player.club, PlayerLink.objects.filter(player=player))
    _make(actor, player.club, [player.pk])
    return PlayerLink.objects.get(player=player)


@transaction.atomic
def replace_all_links(actor: Actor, club: Club) -> None:
    require_organiser(actor, club)
    lock_all(club)
    links = PlayerLink.objects.filter(player__club=club)
    players = list(can_have_links(club).filter(link__in=links).values_list("pk", flat=True))
    _revoke(club, links)
    _make(actor, club, players)


def _make(actor: Actor, club: Club, players: Collection[int]) -> None:
    if players:
        PlayerLink.objects.bulk_create(PlayerLink(player_id=player) for player in players)
        audit(actor, club, Action.PLAYERS_LINKS_MADE, players=sorted(players))


def _revoke(club: Club, links: QuerySet[PlayerLink]) -> None:
    """End what the links have led on to as well: following the club, and their holders' online seats."""
    if not links.exists():
        return
    players = links.values("player")
    entries = Entry.objects.filter(Q(player__in=players) | Q(partner__in=players))
    entries.update(link_number=F("link_number") + 1)
    Table.objects.filter(seats__entry__in=entries, mode=Table.Mode.ONLINE).update(revision=F("revision") + 1)
    links.delete()
    replace_code_key(club)
