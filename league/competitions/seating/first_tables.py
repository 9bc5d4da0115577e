"""Meeting seating wishes at the first tables of a knock-out or a double elimination. Results seat the later ones."""

from collections.abc import Sequence

from league.competitions.models import Competition, Entry
from league.competitions.seating.loading import room_of_entries, seeds_of
from league.planning import seating
from league.planning.elimination import Fixture
from league.planning.seating.room import Seating

_FURTHEST_SWAP = 8  # places in the seeding


def bend_seeding_to_wishes(bracket: Competition, fixtures: Sequence[Fixture]) -> None:
    """Swap entries with near neighbours in the seeding wherever that meets more wishes. No bye changes hands."""
    room = room_of_entries(bracket)
    if not room.wishes:
        return
    seeds = seeds_of(bracket)
    # Each first table, as indexes into `seeds`.
    tables = [
        [source - 1 for source in fixture.sources if isinstance(source, int)]
        for fixture in fixtures
        if fixture.key[0] == 1
    ]
    seated = sorted(index for table in tables for index in table)

    def unmet_wishes(order: list[int]) -> Sequence[seating.Wish]:
        return seating.unmet(Seating([[order[index] for index in table] for table in tables]), room)

    unmet = unmet_wishes(seeds)
    for distance in range(1, _FURTHEST_SWAP + 1):
        # The lowest seeds are moved first.
        for higher, lower in reversed(list(zip(seated, seated[distance:], strict=False))):
            if not any({seeds[higher], seeds[lower]}.intersection(wish.people) for wish in unmet):
                continue
            swapped = list(seeds)
            swapped[higher], swapped[lower] = seeds[lower], seeds[higher]
            still_unmet = unmet_wishes(swapped)
            if len(still_unmet) < len(unmet):
                seeds, unmet = swapped, still_unmet
    Entry.objects.bulk_update(
        [Entry(pk=pk, seeding=number) for number, pk in enumerate(seeds, 1)], ["seeding"]
    )
