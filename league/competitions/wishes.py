"""What an organiser asks of the seating. Only organisers see it."""

from django.db import transaction

from league.clubs.access import Actor, audit
from league.clubs.models import Player
from league.competitions.changes import begin_change
from league.competitions.models import Competition, Wish
from league.competitions.shapes import room_of
from league.core.errors import RefusedError
from league.planning import seating
from league.core.saving import save_valid

MAX_WISHES = 500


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
    if competition.has_bots or competition.is_elimination:
        raise RefusedError("Wishes are for people in a season, a round robin or a Swiss.")
    if kind == Wish.Kind.TABLE:
        other = None
        if not table:
            raise RefusedError("Give the number of the table.")
    else:
        table = None
        if other in (None, player):
            raise RefusedError("Choose two different players.")
    if any(each and each.club_id != competition.club_id for each in (player, other)):
        raise RefusedError("Choose players on this club's roster.")
    if competition.wishes.count() >= MAX_WISHES:
        raise RefusedError(f"A competition can have {MAX_WISHES} wishes.")
    fields = {"kind": kind, "player": player, "other": other, "table": table}
    wish = competition.wishes.filter(**fields).first() or save_valid(Wish(competition=competition, **fields))
    check_wishes(competition)
    audit(actor, competition.club, "wish added", competition=competition.pk, wish=wish.pk)
    return wish


@transaction.atomic
def remove_wish(actor: Actor, wish: Wish) -> None:
    begin_change(actor, wish.competition)
    audit(actor, wish.club, "wish removed", competition=wish.competition_id, wish=wish.pk)
    wish.delete()


def check_wishes(competition: Competition) -> None:
    """Refuse wishes that could never all be met."""
    if competition.is_season:
        names = dict(competition.club.players.values_list("pk", "name"))
    else:
        names = {entry.pk: entry.name for entry in competition.entries.select_related("player", "partner")}
    seating.check_wishes(room_of(competition), names.__getitem__)


def unmet_wishes(season: Competition, seated: seating.Seating) -> list[str]:
    unmet = {(wish.kind, wish.player, wish.other) for wish in seating.unmet(seated, room_of(season))}
    wishes = season.wishes.select_related("player", "other")
    return [
        wish.words for wish in wishes if (wish.kind, wish.player_id, wish.other_id or wish.table) in unmet
    ]
