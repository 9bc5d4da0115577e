"""The `read_roster` command, which shows how a roster file would be imported."""

import io
import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from typing import Any

from games.errors import GarbageError
from league.clubs.names import NameStyle
from league.clubs.rosters.guessing import Role
from league.clubs.rosters.layout import Choices
from league.clubs.rosters.reading import Person, UnclearRosterError, read_file
from league.clubs.rosters.rows import MAX_BYTES
from league.clubs.short_names import shortened
from league.management import computing

_NO_ORDER = (
    "Whole names are shown as initials. Give their order with --family-name-first or --no-family-name-first."
)


class Command(computing.Command):
    help = (
        "Show what an import would read from a roster. Nothing is saved. Whatever is not chosen is guessed."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a CSV, xlsx or text file, or - for standard input")
        parser.add_argument("--sheet", help="the title of a workbook's sheet")
        parser.add_argument("--header-row", type=int, metavar="N", help="from 1, or 0 if there is none")
        parser.add_argument(
            "--columns", type=_roles, metavar="ROLE,...", help=f"from the left, each one of {', '.join(Role)}"
        )
        parser.add_argument(
            "--family-name-first",
            action=BooleanOptionalAction,
            help="in a column of whole names; until this is given, the public sees their initials",
        )
        parser.add_argument("--two-family-names", action="store_true", help="as in Sofía García López")
        parser.add_argument(
            "--skip", type=int, action="append", default=[], metavar="ROW", help="leave a row out"
        )
        super().add_arguments(parser)

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        choices = Choices(
            options["sheet"],
            options["header_row"],
            options["columns"],
            options["family_name_first"],
            options["skip"],
            options["two_family_names"],
        )
        try:
            roster = read_file(computing.read_file(file, MAX_BYTES), choices)
        except UnclearRosterError as error:
            raise GarbageError(f"{error} (See --sheet, --header-row, --columns and --skip.)") from None
        style = NameStyle(has_two_family_names=choices.two_family_names)
        notes = roster.notes
        if roster.layout.order is None and any(person.is_whole for person in roster.people):
            notes = [*notes, _NO_ORDER]
        if options["json"]:
            self.print_json(
                {"players": [_as_json(person, style) for person in roster.people], "notes": notes}
            )
            return
        if isinstance(sys.stdout, io.TextIOWrapper):
            # On Windows a pipe uses a legacy encoding, which cannot encode every name.
            sys.stdout.reconfigure(errors="backslashreplace")
        lines = [("Row", "Name", "Email", "The public sees")]
        lines += [
            (str(each.row), each.name, each.email, shortened(each.name_parts, style).text)
            for each in roster.people
        ]
        name_width = max(len(name) for _, name, _, _ in lines)
        email_width = max(len(email) for _, _, email, _ in lines)
        for row, name, email, public in lines:
            self.stdout.write(f"{row:>5}  {name:{name_width}}  {email:{email_width}}  {public}")
        self.stdout.write("\n".join(["", f"Players: {len(roster.people):,}.", *notes]))


def _roles(text: str) -> list[Role]:
    names = [name.strip() for name in text.split(",")]
    for name in names:
        if name not in list(Role):
            raise ArgumentTypeError(f"{name!r} is not one of {', '.join(Role)}")
    return [Role(name) for name in names]


def _as_json(person: Person, style: NameStyle) -> dict[str, str]:
    groupings = {"house": person.house, "division": person.division}
    return {key: name for key, name in groupings.items() if name} | {
        "name": person.name,
        "email": person.email,
        "public_name": shortened(person.name_parts, style).text,
    }
