"""What an organiser asks of the seating. Only organisers see it."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.clubs.models import Player
from league.competitions.formats import format_of
from league.competitions.guards import begin_change
from league.competitions.limits import MAX_WISHES
from league.competitions.models import Competition, Wish
from league.core.errors import RefusedError
from league.core.saving import reread, save_valid


@transaction.atomic
def add_wish(
    actor: Actor,
    competition: Competition,
    kind: str,
    player: Player,
    other: Player | None = None,
    table: int | None = None,
) -> Wish:
    begin_change(actor, competition)
    if competition.has_bots:
        raise RefusedError("Seating wishes are for people, not bots.")
    if kind == Wish.Kind.TABLE:
        other = None
        if not table:
            raise RefusedError("Give the number of the table.")
    else:
        table = None
        if other is None or other == player:
            raise RefusedError("Choose two different players.")
    if any(each.club_id != competition.club_id for each in (player, other) if each):
        raise RefusedError("Choose players on this club's roster.")
    for each in filter(None, (player, other)):
        reread(each)
    if competition.wishes.count() >= MAX_WISHES:
        raise RefusedError(f"A competition can have {MAX_WISHES} wishes.")
    fields: dict[str, Any] = {"kind": kind, "player": player, "other": other, "table": table}
    wish = competition.wishes.filter(**fields).first()
    if wish is None:
        wish = save_valid(Wish(competition=competition, **fields))
    format_of(competition).check_wishes(competition)
    for final in _finals_to_come(competition):
        final.wishes.get_or_create(**fields)
    audit(actor, competition.club, Action.WISH_ADDED, **_details(wish))
    return wish


@transaction.atomic
def remove_wish(actor: Actor, wish: Wish) -> None:
    begin_change(actor, wish.competition)
    audit(actor, wish.club, Action.WISH_REMOVED, **_details(wish))
    same = {"kind": wish.kind, "player": wish.player, "other": wish.other, "table": wish.table}
    Wish.objects.filter(competition__in=_finals_to_come(wish.competition), **same).delete()
    wish.delete()


def _details(wish: Wish) -> dict[str, Any]:
    players = [pk for pk in (wish.player_id, wish.other_id) if pk]
    return {"competition": wish.competition_id, "wish": wish.pk, "kind": wish.kind, "players": players}


def _finals_to_come(competition: Competition) -> QuerySet[Competition]:
    """Until it starts, a final's wishes follow those of the competition before it."""
    return competition.finals.filter(status=Competition.Status.OPEN)
