"""Table links, table cards and room keys: when they work, and making and revoking them. `league.keys` checks them."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.models import Club, TableCard, new_share_key
from league.clubs.services import lock_club
from league.clubs.sharing import replace_code_key
from league.competitions.guards import begin_night_change
from league.competitions.locking import lock, lock_all
from league.competitions.models import Competition, Night, Table, TakenBackTable
from league.competitions.modes import mode_of
from league.competitions.sheets.loading import named_seats
from league.competitions.standings.happening import nights_under_way
from league.core.errors import RefusedError
from league.core.saving import reread, save_valid

#: Time for a slip in the last round to be undone, and for phones that were offline to catch up.
AFTER_A_BRACKET = timedelta(hours=1)
PLAYED_ONLINE = gettext_lazy(
    "This table is being played online, so it keeps its own score. Each player has their own link."
)
MAX_CARDS = 250


def is_live(table: Table) -> bool:
    """Return whether the table can be scored by its link now."""
    competition = table.competition
    if not mode_of(table).is_scored_by_hand or not table.has_game:
        return False
    if night := table.sitting.night:
        return not night.is_closed and not competition.is_finished
    return competition.finished_at is None or timezone.now() < competition.finished_at + AFTER_A_BRACKET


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


def is_open(night: Night) -> bool:
    return not night.is_closed and not night.competition.is_finished


@transaction.atomic
def replace_room_key(actor: Actor, night: Night) -> None:
    begin_night_change(actor, night)
    nights = night.in_the_room
    for each in nights:
        save_valid(each, room_key_number=each.room_key_number + 1)
    # A pad that is open is checked again when its table changes.
    Table.objects.filter(sitting__night__in=nights).update(revision=F("revision") + 1)
    audit(actor, night.club, Action.ROOM_KEY_REPLACED, night=night.pk)


def games_in_the_room(night: Night) -> list[Table]:
    """Return the latest sitting's games with real cards, after any earlier ones that are still in play."""
    nights = night.in_the_room
    latest = [sitting for each in nights if (sitting := each.sittings.last())]
    tables = Table.objects.filter(sitting__night__in=nights, mode=Table.Mode.CARDS)
    current = tables.filter(Q(sitting__in=latest) | Q(status=Table.Status.PLAYING))
    return list(current.select_related("sitting").prefetch_related(named_seats()))


def live_table_count(club: Club) -> int:
    """Count the codes in use: table cards, and the links of open nights and of brackets under way."""
    tables = Table.objects.filter(
        sitting__competition__club=club,
        sitting__competition__status=Competition.Status.RUNNING,
        mode__in=[Table.Mode.CARDS, Table.Mode.ONLINE],
    )
    in_use = tables.exclude(sitting__night__is_closed=True).exclude(status=Table.Status.WAITING)
    return in_use.count() + club.table_cards.count()


@transaction.atomic
def revoke_all_links(actor: Actor, club: Club) -> None:
    """Replace all of a club's links and cards. Closed nights' links go too, since a night can be reopened."""
    require_organiser(actor, club)
    lock_all(club)
    tables = Table.objects.filter(sitting__competition__club=club)
    tables.update(link_number=F("link_number") + 1, revision=F("revision") + 1)
    TakenBackTable.objects.filter(night__competition__club=club).delete()
    Night.objects.filter(competition__club=club).update(room_key_number=F("room_key_number") + 1)
    for card in club.table_cards.all():
        save_valid(card, key=new_share_key())
    replace_code_key(club)
    audit(actor, club, Action.CODES_REPLACED)


@transaction.atomic
def make_cards(actor: Actor, club: Club, count: int) -> None:
    """See that tables 1 to `count` each have a card. Those that have one keep it."""
    require_organiser(actor, club)
    lock_club(club)
    if not 1 <= count <= MAX_CARDS:
        refusal = ngettext(
            "A club can have from 1 to %(count)s table card.",
            "A club can have from 1 to %(count)s table cards.",
            MAX_CARDS,
        )
        raise RefusedError(refusal % {"count": MAX_CARDS})
    made = set(club.table_cards.values_list("number", flat=True))
    TableCard.objects.bulk_create(
        TableCard(club=club, number=number) for number in range(1, count + 1) if number not in made
    )


@transaction.atomic
def revoke_card(actor: Actor, club: Club, number: int) -> None:
    """End the scoring and the following that a card gave, and give its table a new one."""
    require_organiser(actor, club)
    lock_all(club)
    if not club.table_cards.filter(number=number).update(key=new_share_key()):
        raise RefusedError(_("Table %(number)s has no card.") % {"number": number})
    replace_code_key(club)
    audit(actor, club, Action.CARD_REVOKED, card=number)


def games_at(card: TableCard) -> list[Table]:
    """Return the games in play at a card's table, latest first. If there is none, return tonight's last one there."""
    nights = nights_under_way(card.club).order_by().values("pk")
    tables = Table.objects.filter(sitting__night__in=nights, number=card.number)
    tonight = list(tables.select_related("sitting").prefetch_related(named_seats()).order_by("-pk"))
    current = [table for table in tonight if table.is_playing] or tonight[:1]
    with_cards = [table for table in current if not table.is_online]
    if current and not with_cards:
        raise RefusedError(PLAYED_ONLINE)
    return with_cards
