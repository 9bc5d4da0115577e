"""Making and revoking table cards, and finding the game that one opens."""

from django.db import transaction
from django.urls import reverse

from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.models import Club, TableCard, new_share_key
from league.clubs.services import lock_club
from league.clubs.sharing import replace_code_key
from league.competitions.locking import lock_all
from league.competitions.models import Table
from league.competitions.scoring.links import CARD, PLAYED_ONLINE
from league.competitions.sheets.loading import named_seats
from league.competitions.standings.happening import nights_under_way
from league.core.errors import RefusedError

MAX_CARDS = 250


@transaction.atomic
def make_cards(actor: Actor, club: Club, count: int) -> None:
    """See that tables 1 to `count` each have a card. Those that have one keep it."""
    require_organiser(actor, club)
    lock_club(club)
    if not 1 <= count <= MAX_CARDS:
        raise RefusedError(f"A club can have from 1 to {MAX_CARDS} table cards.")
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
        raise RefusedError(f"Table {number} has no card.")
    replace_code_key(club)
    audit(actor, club, Action.CARD_REVOKED, card=number)


def games_at(card: TableCard) -> list[Table]:
    """Tonight's games in play at the card's table, latest first. If there is none, the latest that was played there."""
    nights = nights_under_way(card.club).order_by().values("pk")
    tables = Table.objects.filter(sitting__night__in=nights, number=card.number)
    tonight = list(tables.select_related("sitting").prefetch_related(named_seats()).order_by("-pk"))
    current = [table for table in tonight if table.is_playing] or tonight[:1]
    with_cards = [table for table in current if not table.is_online]
    if current and not with_cards:
        raise RefusedError(PLAYED_ONLINE)
    return with_cards


def card_path(card: TableCard) -> str:
    return f"{reverse('pad')}#{CARD}{card.key}"
