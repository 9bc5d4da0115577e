"""One player's games, across competitions."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Abs

from league.clubs.models import Player
from league.competitions.models import Adjustment, Entry, Seat
from league.competitions.sheets.loading import named_seats


class HeadToHead(NamedTuple):
    opponent: Player
    ahead: int
    level: int
    behind: int

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


def entries_of(player: Player) -> QuerySet[Entry]:
    return Entry.objects.filter(Q(player=player) | Q(partner=player)).order_by()


def history(player: Player) -> QuerySet[Seat]:
    """Every seat that a player has taken, latest first, with the others at each table."""
    return (
        Seat.objects.filter(entry__in=entries_of(player))
        .select_related("table__sitting__night", "table__sitting__competition")
        .prefetch_related(named_seats("table__seats"))
        .order_by(
            "-table__sitting__competition_id", F("table__sitting__night__date").desc(), "-table__sitting_id"
        )
    )


def career(player: Player) -> dict[str, int]:
    """A player's `games`, `wins` and `total` of tournament points."""
    counts_as_game = Q(place__isnull=False) & ~Q(outcome=Seat.Outcome.ABSENT)
    return Seat.objects.filter(entry__in=entries_of(player)).aggregate(
        games=Count("pk", filter=counts_as_game),
        wins=Count("pk", filter=Q(won=True)),
        total=Sum("points", default=0),
    )


def brought_forward(player: Player) -> QuerySet[Adjustment]:
    """Return the points that a player brought into each season. They are in none of the `career` totals."""
    rows = Adjustment.objects.filter(entry__player=player, kind=Adjustment.Kind.BROUGHT_FORWARD)
    return rows.select_related("entry__competition")


def head_to_head(player: Player, most: int | None = None) -> list[HeadToHead]:
    """Return how a player has placed against each opponent in finished games, or the `most` that they have met most."""
    ahead: Counter[int] = Counter()
    level: Counter[int] = Counter()
    behind: Counter[int] = Counter()
    counts = (
        _opposing_seats(player)
        .values_list("entry__player", "entry__partner")
        .annotate(
            ahead=Count("pk", filter=Q(place__gt=F("own_place"))),
            level=Count("pk", filter=Q(place=F("own_place"))),
            behind=Count("pk", filter=Q(place__lt=F("own_place"))),
        )
    )
    for first, partner, *figures in counts:
        for opponent in filter(None, (first, partner)):
            for counter, figure in zip((ahead, level, behind), figures, strict=True):
                counter[opponent] += figure
    games = ahead + level + behind
    fewest_games = min((count for _, count in games.most_common(most)), default=0)
    opponents = Player.objects.filter(pk__in=[pk for pk, count in games.items() if count >= fewest_games])
    records = [
        HeadToHead(each, ahead[each.pk], level[each.pk], behind[each.pk]) for each in opponents.order_by()
    ]
    return sorted(records, key=lambda record: (-record.games, record.opponent.public_sort_key))[:most]


def _opposing_seats(player: Player) -> QuerySet[Seat]:
    """Return the placed seats of a player's opponents, each with the player's `own_place` at that table."""
    own = list(entries_of(player).values_list("pk", flat=True))
    seats = Seat.objects.filter(
        place__isnull=False, table__seats__entry__in=own, table__seats__place__isnull=False
    ).alias(
        own_place=F("table__seats__place"),
        own_outcome=F("table__seats__outcome"),
        seats_apart=Abs(F("number") - F("table__seats__number")),
        last_seat=Subquery(
            Seat.objects.filter(table=OuterRef("table")).order_by("-number").values("number")[:1]
        ),
    )
    # At a season's team table each partner has a seat, and they sit opposite. In a bracket a pair shares one.
    is_partner = Q(
        seats_apart__gt=1, table__options__teams=True, entry__partner=None, last_seat=2 * F("seats_apart")
    )
    # At a night an absent player has no place. In a bracket they lose to everyone who came.
    are_both_absent = Q(outcome=Seat.Outcome.ABSENT, own_outcome=Seat.Outcome.ABSENT)
    return seats.exclude(entry__in=own).exclude(is_partner).exclude(are_both_absent).order_by()
