"""A table's link, which lets whoever holds it score that one table with no login."""

import re
from dataclasses import dataclass
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from league.clubs.access import Actor, is_organiser, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.models import Club, TableCard, new_share_key
from league.clubs.services import lock_club
from league.clubs.sharing import replace_code_key
from league.competitions.locking import lock, lock_all
from league.competitions.models import Competition, Night, Table, TakenBackTable
from league.competitions.modes import mode_of
from league.competitions.standings.happening import nights_under_way
from league.core.saving import reread, save_valid

#: Time for a slip in the last round to be undone, and for phones that were offline to catch up.
AFTER_A_BRACKET = timedelta(hours=1)
ORGANISER_KEY_ENDING = "-organiser"
_REPLACED = "This link does not work. It may have been replaced: ask the organiser for a new one."
_TAKEN_BACK = (
    "The organiser has taken back this seating. This link works again if the same people are seated together."
)
PLAYED_ONLINE = (
    "This table is being played online, so it keeps its own score. Each player has their own link."
)
#: A table card's link is this and its key. With a table's id and a dash before that, it scores that one game.
CARD = "card-"


@dataclass(frozen=True)
class TableLink:
    """A person who is authorised by a table's link rather than by an account."""

    table: int
    key: str


def key_of(table: Table | TakenBackTable) -> str:
    """It is derived rather than stored, so that it can be printed again."""
    signed = f"{table.competition.seed}/{table.pk}/{table.link_number}"
    signature = salted_hmac("table link", signed, algorithm="sha256").hexdigest()
    return f"{table.pk}-{signature[:24]}"


def is_live(table: Table) -> bool:
    competition = table.competition
    if not mode_of(table).is_scored_by_hand or not table.has_game:
        return False
    if night := table.sitting.night:
        return not night.is_closed and not competition.is_finished
    return competition.finished_at is None or timezone.now() < competition.finished_at + AFTER_A_BRACKET


def table_for_key(key: str) -> Table:
    return require_key(_table_named_in(key), key)


def table_for_organiser(actor: Actor, key: str) -> Table:
    table = _table_named_in(key)
    if table is None or not is_organiser(actor, table.club):
        raise PermissionDenied("You are not signed in as one of this club's organisers.")
    return _require_live(table)


def _table_named_in(key: str) -> Table | None:
    """Return the table that a key names, or the one that has taken its place."""
    pk = _id_in(key)
    if pk is None:
        return None
    tables = Table.objects.select_related("sitting__night", "sitting__competition__club")
    return tables.filter(pk=pk).first() or tables.filter(predecessors=pk).first()


def _id_in(key: str) -> int | None:
    pk, _, _ = key.partition("-")
    return int(pk) if re.fullmatch("[0-9]{1,15}", pk) else None


def require_key(table: Table | None, key: str) -> Table:
    pk = _id_in(key)
    if pk is None:
        raise PermissionDenied(_REPLACED)
    if table is None:
        taken_back = TakenBackTable.objects.filter(pk=pk).first()
        raise PermissionDenied(_TAKEN_BACK if taken_back and _opens(taken_back, key) else _REPLACED)
    named = table if table.pk == pk else table.predecessors.filter(pk=pk).first()
    if named is None or not _opens(named, key):
        raise PermissionDenied(_REPLACED)
    _require_live(table)
    if _is_from_a_card(key) and not _takes_cards(table.sitting.night):
        raise PermissionDenied("This card scores only the games of a night that is under way.")
    return table


def _takes_cards(night: Night | None) -> bool:
    """An organiser reopens a night so that phones can send the rounds that are waiting on them."""
    if night is None:
        return False
    was_reopened = night.closed_at is not None
    return was_reopened or nights_under_way(night.club).filter(pk=night.pk).exists()


def _is_from_a_card(key: str) -> bool:
    return key.partition("-")[2].startswith(CARD)


def _opens(table: Table | TakenBackTable, key: str) -> bool:
    if not _is_from_a_card(key):
        return constant_time_compare(key, key_of(table))
    card = TableCard.objects.filter(club=table.competition.club_id, number=table.number).first()
    return card is not None and constant_time_compare(key, key_by_card(table, card))


def key_by_card(table: Table | TakenBackTable, card: TableCard) -> str:
    """It names the game, so that rounds waiting on a phone cannot go to the next one at that table."""
    return f"{table.pk}-{CARD}{card.key}"


def card_for_key(key: str) -> TableCard:
    card = None
    if re.fullmatch(rf"{CARD}[\w-]+", key, re.ASCII):
        card = TableCard.objects.select_related("club").filter(key=key.removeprefix(CARD)).first()
    if card is None:
        raise PermissionDenied(_REPLACED)
    return card


def club_for_code(key: str) -> Club:
    """The club of a card or a table's link that still works."""
    if key.startswith(CARD):
        return card_for_key(key).club
    return table_for_key(key).club


def _require_live(table: Table) -> Table:
    if table.is_waiting:
        raise PermissionDenied("This table has to wait, because an earlier game has been reopened.")
    if table.is_online:
        raise PermissionDenied(PLAYED_ONLINE)
    if not is_live(table):
        raise PermissionDenied("This link has expired, because play has closed.")
    return table


@transaction.atomic
def revoke_link(actor: Actor, table: Table) -> None:
    """Stop the table's link from working, and give it a new one."""
    require_organiser(actor, table.club)
    lock_club(table.club)
    lock(table.competition)
    replace_code_key(table.club)
    Table.objects.filter(pk=table.pk).update(link_number=F("link_number") + 1, revision=F("revision") + 1)
    table.predecessors.all().delete()
    reread(table)
    audit(actor, table.club, Action.LINK_REVOKED, table=table.pk)


def pad_path(table: Table) -> str:
    # Browsers never send what follows the #, so the key reaches no log.
    return f"{reverse('pad')}#{key_of(table)}"


def live_table_count(club: Club) -> int:
    """How many codes are in use: table cards, and the links of open nights and of brackets under way."""
    tables = Table.objects.filter(
        sitting__competition__club=club,
        sitting__competition__status=Competition.Status.RUNNING,
        mode__in=[Table.Mode.CARDS, Table.Mode.ONLINE],
    )
    in_use = tables.exclude(sitting__night__is_closed=True).exclude(status=Table.Status.WAITING)
    return in_use.count() + club.table_cards.count()


@transaction.atomic
def revoke_all_links(actor: Actor, club: Club) -> None:
    """Closed nights' links go too, since reopening a night would bring them back."""
    require_organiser(actor, club)
    lock_all(club)
    tables = Table.objects.filter(sitting__competition__club=club)
    tables.update(link_number=F("link_number") + 1, revision=F("revision") + 1)
    TakenBackTable.objects.filter(night__competition__club=club).delete()
    for card in club.table_cards.all():
        save_valid(card, key=new_share_key())
    replace_code_key(club)
    audit(actor, club, Action.CODES_REPLACED)


def organiser_key(table: Table) -> str:
    """What the pad on an organiser's page sends in place of a link. It is worth nothing without their login."""
    return f"{table.pk}{ORGANISER_KEY_ENDING}"
