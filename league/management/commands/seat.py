"""The `seat` command, which plans the seating for several sittings."""

from argparse import ArgumentParser
from collections import Counter
from itertools import combinations
from typing import Any

from league.management import computing
from league.planning.seating import Room, Seating, plan_ahead
from league.planning.seating.room import check_field


class Command(computing.Command):
    help = "Plan who sits where over several sittings, with as few repeat meetings as can be found."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, required=True, help="how many; they are numbered from 1")
        parser.add_argument("--table-size", type=int, default=4, help="the largest, 2 to 6 (default: 4)")
        parser.add_argument("--sittings", type=int, default=1, help="default: 1")
        computing.add_seed(parser)
        super().add_arguments(parser)

    def handle(
        self, *args: Any, players: int, table_size: int, sittings: int, seed: str, **options: Any
    ) -> None:
        room = Room(table_size)
        check_field(players, room)
        plan = plan_ahead(range(1, players + 1), room, sittings, seed)
        meetings = _count_meetings(plan)
        # Every meeting of a pair after its first is a repeat.
        repeats = meetings.total() - len(meetings)
        if options["json"]:
            self.print_json(
                {
                    "sittings": [seating.tables for seating in plan],
                    "sitting_out": [seating.sitting_out for seating in plan],
                    "repeats": repeats,
                    "seed": seed,
                }
            )
            return
        lines = [f"{players:,} players at tables of up to {table_size}, in seat order. Seed: {seed}"]
        lines += _plan_lines(plan, players)
        lines.append("")
        if repeats:
            most_meetings = max(meetings.values())
            lines.append(f"Repeats: {repeats:,}. No pair meets more than {most_meetings} times.")
        else:
            lines.append("Repeats: 0. No pair meets twice.")
        self.stdout.write("\n".join(lines))


def _count_meetings(plan: list[Seating]) -> Counter[tuple[int, int]]:
    """How many times each pair of players shares a table."""
    meetings: Counter[tuple[int, int]] = Counter()
    for seating in plan:
        for table in seating.tables:
            meetings.update(combinations(sorted(table), 2))
    return meetings


def _plan_lines(plan: list[Seating], player_count: int) -> list[str]:
    """Each sitting's tables as text, with the numbers lined up in columns."""
    table_count = len(plan[0].tables)
    table_width = len(str(table_count))
    player_width = len(str(player_count))
    lines = []
    for sitting_number, seating in enumerate(plan, 1):
        lines += ["", f"Sitting {sitting_number}"]
        for table_number, table in enumerate(seating.tables, 1):
            seats = "  ".join(f"{player:{player_width}}" for player in table)
            lines.append(f"  Table {table_number:{table_width}}:  {seats}")
        for player in seating.sitting_out:
            lines.append(f"  Sitting out: {player}")
    return lines
