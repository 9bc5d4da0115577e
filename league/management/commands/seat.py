from argparse import ArgumentParser
from collections import Counter
from itertools import combinations
from typing import Any

from league.management import computing
from league.planning.seating import Room, plan_ahead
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
        meetings = Counter(
            pair for seating in plan for table in seating.tables for pair in combinations(sorted(table), 2)
        )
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
        width, table_width = len(str(players)), len(str(len(plan[0].tables)))
        for number, seating in enumerate(plan, 1):
            lines += ["", f"Sitting {number}"]
            lines += [
                f"  Table {index:{table_width}}:" + "".join(f"  {player:{width}}" for player in table)
                for index, table in enumerate(seating.tables, 1)
            ]
            lines += [f"  Sitting out: {player}" for player in seating.sitting_out]
        most = (
            f"No pair meets more than {max(meetings.values())} times." if repeats else "No pair meets twice."
        )
        self.stdout.write("\n".join([*lines, "", f"Repeats: {repeats:,}. {most}"]))
