"""Making and checking the keys that score a competition's tables.

A key follows the # in its link. Browsers never send that part, so it reaches no log.

An organiser can take back a seating and publish it again, which deletes its tables and makes new ones. A deleted table
is remembered as a `TakenBackTable`, so that a key which has been printed or scanned leads on to its players' new table.
"""

from functools import partial
from re import Match

from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_lazy as _

from league.clubs.access import Actor, is_organiser
from league.clubs.models import TableCard, User
from league.competitions.models import Night, Table, TakenBackTable
from league.competitions.scoring.changes import KeyHolder
from league.competitions.scoring.links import PLAYED_ONLINE, is_live, is_open
from league.competitions.scoring.table_pad import TablePad
from league.competitions.standings.happening import nights_under_way
from league.keys.grants import CardGrant, PadGrant, RoomGrant

_REPLACED = _("This link does not work. It may have been replaced: ask the organiser for a new one.")
_TAKEN_BACK = _(
    "The organiser has taken back this seating. This link works again if the same people are seated together."
)


def key_of(table: Table | TakenBackTable) -> str:
    """Return the key in a table's link. It is derived rather than stored, so that it can be printed again."""
    signed = f"{table.competition.seed}/{table.pk}/{table.link_number}"
    signature = salted_hmac("table link", signed, algorithm="sha256").hexdigest()
    return f"{table.pk}-{signature[:24]}"


def key_by_card(table: Table | TakenBackTable, card: TableCard) -> str:
    """Return a card's key to one game. It names the game, so that waiting rounds cannot go to the table's next."""
    return f"{table.pk}-card-{card.key}"


def room_key(night: Night) -> str:
    """Return a night's room key. Tiers share that of the top one."""
    night = night.in_the_room[0]
    signed = f"{night.competition.seed}/{night.pk}/{night.room_key_number}"
    signature = salted_hmac("room key", signed, algorithm="sha256").hexdigest()
    return f"room-{night.pk}-{signature[:24]}"


def key_in_the_room(table: Table | TakenBackTable, night: Night) -> str:
    """Return a room key's key to one game."""
    return f"{table.pk}-{room_key(night)}"


def organiser_key(table: Table) -> str:
    """Return the key for the pad on an organiser's page. It is no secret, and works only with their sign-in."""
    return f"{table.pk}-organiser"


def pad_path(table: Table) -> str:
    return reverse("pad", fragment=key_of(table))


def card_path(card: TableCard) -> str:
    return reverse("pad", fragment=f"card-{card.key}")


def room_path(night: Night) -> str:
    return reverse("pad", fragment=room_key(night))


def check_table(key: Match[str], actor: Actor | None) -> PadGrant:
    """Check the key in a table's link, or a card's or a room's key to one game."""
    table = _table_or_successor(key)
    if table is None:
        taken_back = TakenBackTable.objects.filter(pk=key["id"]).first()
        raise PermissionDenied(_TAKEN_BACK if taken_back and _is_its_key(key, taken_back) else _REPLACED)
    _require_opens(key, table)
    pad = TablePad(KeyHolder(partial(_require_opens, key)), table)
    return PadGrant(pad, may_follow=not _is_from_a_room(key))


def check_room(key: Match[str], actor: Actor | None) -> RoomGrant:
    night = Night.objects.select_related("competition").filter(pk=key["id"]).first()
    if night is None or not constant_time_compare(key[0], room_key(night)):
        raise PermissionDenied(_REPLACED)
    if not is_open(night):
        raise PermissionDenied(_("The night has closed, so there is nothing more to score."))
    return RoomGrant(night)


def check_card(key: Match[str], actor: Actor | None) -> CardGrant:
    card = TableCard.objects.select_related("club").filter(key=key["card"]).first()
    if card is None:
        raise PermissionDenied(_REPLACED)
    return CardGrant(card)


def check_organiser(key: Match[str], actor: Actor | None) -> PadGrant:
    table = _table_or_successor(key)
    if table is None or not isinstance(actor, User) or not is_organiser(actor, table.club):
        raise PermissionDenied(_("You are not signed in as one of this club's organisers."))
    _require_live(table)
    return PadGrant(TablePad(actor, table), actor)


def _table_or_successor(key: Match[str]) -> Table | None:
    """Return the table whose id is in the key or, if that was taken back, the one that its players were given next."""
    tables = Table.objects.select_related("sitting__night", "sitting__competition__club")
    return tables.filter(pk=key["id"]).first() or tables.filter(predecessors=int(key["id"])).first()


def _require_opens(key: Match[str], table: Table) -> None:
    """Check that a key was made for this table or for one that it replaced, and that the table can be scored now."""
    made_for = table if table.pk == int(key["id"]) else table.predecessors.filter(pk=key["id"]).first()
    if made_for is None or not _is_its_key(key, made_for):
        raise PermissionDenied(_REPLACED)
    _require_live(table)
    if _is_from_a_card(key) and not _takes_cards(table.sitting.night):
        raise PermissionDenied(_("This card scores only the games of a night that is under way."))


def _is_from_a_card(key: Match[str]) -> bool:
    return "card" in key.groupdict()


def _is_from_a_room(key: Match[str]) -> bool:
    return "room" in key.groupdict()


def _is_its_key(key: Match[str], table: Table | TakenBackTable) -> bool:
    if _is_from_a_room(key):
        night_id = table.night_id if isinstance(table, TakenBackTable) else table.sitting.night_id
        night = Night.objects.select_related("competition").filter(pk=night_id or 0).first()
        return night is not None and constant_time_compare(key[0], key_in_the_room(table, night))
    if not _is_from_a_card(key):
        return constant_time_compare(key[0], key_of(table))
    card = TableCard.objects.filter(club=table.competition.club_id, number=table.number).first()
    return card is not None and constant_time_compare(key[0], key_by_card(table, card))


def _require_live(table: Table) -> None:
    if table.is_waiting:
        raise PermissionDenied(_("This table has to wait, because an earlier game has been reopened."))
    if table.is_online:
        raise PermissionDenied(PLAYED_ONLINE)
    if not is_live(table):
        raise PermissionDenied(_("This link has expired, because play has closed."))


def _takes_cards(night: Night | None) -> bool:
    """Return whether cards can score a night. A reopened one counts, so that phones can send their waiting rounds."""
    if night is None:
        return False
    was_reopened = night.closed_at is not None
    return was_reopened or nights_under_way(night.club).filter(pk=night.pk).exists()
