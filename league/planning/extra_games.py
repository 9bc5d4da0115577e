"""A knock-out's games for those who have gone out: one for third place, and a plate."""

from collections import Counter
from collections.abc import Sequence

from league.planning.elimination import Fixture, Key, Place, Side, Source, knockout


def with_extra_games(
    main: Sequence[Fixture], size: int, advancing: int, *, third_place: bool, plate: bool
) -> list[Fixture]:
    """Return a knock-out's fixtures in order, with those of the extra games that its field is large enough for."""
    fixtures = list(main)
    if third_place:
        fixtures += _third_place(main)
    if plate:
        fixtures += _plate(fixtures, size, advancing)
    return sorted(fixtures, key=lambda fixture: fixture.key)


def _third_place(main: Sequence[Fixture]) -> list[Fixture]:
    """A larger final has a third place of its own, and so does one that somebody reached by a bye."""
    final = main[-1]
    semi_finals = {source.table for source in final.sources if isinstance(source, Place)}
    if len(final.sources) != 2 or len(semi_finals) != 2:
        return []
    sitting, _ = final.key
    runners_up = [Place(key, 2) for key in sorted(semi_finals)]
    return [Fixture((sitting, 2), runners_up, advancing=1, side=Side.THIRD_PLACE, stage=final.stage)]


def _plate(others: Sequence[Fixture], size: int, advancing: int) -> list[Fixture]:
    field = _going_out(others, stage=1)
    if len(field) < 2:
        field = _going_out(others, stage=2) + field
    if len(field) < 2:
        return []
    sittings_before = max(place.table[0] for place in field)
    tables_by_sitting = Counter(fixture.key[0] for fixture in others)

    def moved(key: Key) -> Key:
        sitting = key[0] + sittings_before
        return sitting, key[1] + tables_by_sitting[sitting]

    def in_the_plate(source: Source) -> Place:
        return field[source - 1] if isinstance(source, int) else Place(moved(source.table), source.place)

    return [
        Fixture(
            key=moved(fixture.key),
            sources=[in_the_plate(source) for source in fixture.sources],
            advancing=fixture.advancing,
            side=Side.PLATE_FINAL if fixture.side == Side.FINAL else Side.PLATE,
            stage=fixture.stage + sittings_before,
        )
        for fixture in knockout(len(field), size, advancing)
    ]


def _going_out(fixtures: Sequence[Fixture], stage: int) -> list[Place]:
    """Return the places at a stage's tables that lead to no other table, best first."""
    used = {source for fixture in fixtures for source in fixture.sources}
    tables = [fixture for fixture in fixtures if (fixture.side, fixture.stage) == (Side.MAIN, stage)]
    # The last table has the closest seeds, so its losers are the strongest.
    places = [Place(each.key, place) for each in tables[::-1] for place in range(1, len(each.sources) + 1)]
    return sorted((place for place in places if place not in used), key=lambda place: place.place)
