"""Reading a club file into memory, and checking each value and each id in it. It does not use the database."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

from django.core.exceptions import ValidationError

from league.club_files import shapes
from league.club_files.columns import COLUMNS
from league.club_files.parts import (
    FORMAT,
    MANIFEST,
    MOST_BYTES,
    MOST_ROWS,
    PARTS,
    VERSION,
    Row,
    Rows,
    member_name,
)
from league.club_files.shapes import ShapeError, Translate
from league.core.errors import RefusedError
from league.hosting.backups import layout

_LONGEST_LINE = 4_000_000
_MAX_REASON_LENGTH = 150


class ClubFile(NamedTuple):
    rows: Rows
    #: The id among the usernames of whoever owned the club.
    owner: int


@contextmanager
def blaming(where: str = "") -> Iterator[None]:
    """Report any error that bad data can cause in the block as damage to the file."""
    try:
        yield
    except RefusedError:
        raise
    except (*layout.DAMAGED_FILE_ERRORS, ArithmeticError, AssertionError, AttributeError) as error:
        words = " ".join(error.messages) if isinstance(error, ValidationError) else str(error)
        raise damaged(": ".join(filter(None, [where, words or type(error).__name__]))) from None


def damaged(cause: str) -> RefusedError:
    one_line = " ".join(cause.split())[:_MAX_REASON_LENGTH].removesuffix(".")
    return RefusedError(f"This club file is damaged ({one_line}). Nothing was imported.")


def read_club_file(file: Path | IO[bytes]) -> ClubFile:
    try:
        archive = ZipFile(file)
    except layout.DAMAGED_FILE_ERRORS:
        raise RefusedError(
            "That is no zip, or only part of one. Download the club file again. Nothing was imported."
        ) from None
    with archive:
        # zipfile never gives more of a member than its stated size.
        if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
            raise RefusedError(
                f"A club file can hold {MOST_BYTES // 1_000_000} MB once unzipped. This is larger."
            )
        folder = _folder_in(archive)
        with blaming(MANIFEST):
            manifest = _read_manifest(archive, folder)
            counts = _row_counts(manifest)
            owner = shapes.whole(1, counts["usernames"])(manifest["owner"], _same)
        check_id = _id_checker(counts)
        rows = {name: _read_part(archive, folder, name, counts[name], check_id) for name in PARTS}
    if not rows["club"]:
        raise damaged("it has no club")
    return ClubFile(rows, owner)


def _folder_in(archive: ZipFile) -> str:
    """Return where the files are. Safari unzips what it downloads, and zipping that again puts them in a folder."""
    names = archive.namelist()
    found = [name for name in names if name.rpartition("/")[2] == MANIFEST]
    if len(found) == 1:
        return found[0].removesuffix(MANIFEST)
    if any(name.endswith("players.csv") for name in names):
        raise RefusedError(
            "This zip has a club's spreadsheets, which cannot be imported. Download its club file."
        )
    raise RefusedError("This zip is no club file. A club's Settings page has Download the club file.")


def _read_manifest(archive: ZipFile, folder: str) -> Any:
    with archive.open(folder + MANIFEST) as member:
        manifest = json.loads(member.read(_LONGEST_LINE))
    if manifest["format"] == layout.FORMAT:
        raise RefusedError(
            "This is the backup of a whole site, and not a club file. Its host can restore it."
        )
    if manifest["format"] != FORMAT:
        raise ShapeError("another format")
    if shapes.whole(1)(manifest["version"], _same) > VERSION:
        raise RefusedError("A later release made this club file. Upgrade this site, and then import it.")
    return manifest


def _row_counts(manifest: Any) -> dict[str, int]:
    counts: dict[str, int] = shapes.all_of(dict.fromkeys(PARTS, shapes.whole()))(manifest["rows"], _same)
    for name, count in counts.items():
        if count > PARTS[name].most_rows:
            raise RefusedError(
                f"A club file can have {PARTS[name].most_rows:,} rows of {name}. This has {count:,}."
            )
    if sum(counts.values()) > MOST_ROWS:
        raise RefusedError(f"A club file can have {MOST_ROWS:,} rows. This has {sum(counts.values()):,}.")
    return counts


def _same(part: str, pk: int) -> int:
    return pk


def _id_checker(counts: dict[str, int]) -> Translate:
    def check_id(part: str, pk: int) -> int:
        part = "usernames" if part == "authors" else part
        if pk == 0 or pk > counts[part]:
            raise ShapeError(f"the file has no row {pk} of {part}")
        return pk

    return check_id


def _read_part(archive: ZipFile, folder: str, name: str, count: int, check_id: Translate) -> list[Row]:
    rows: list[Row] = []
    with blaming(member_name(name)), archive.open(folder + member_name(name)) as member:
        while line := member.readline(_LONGEST_LINE):
            if len(rows) == count:
                raise ShapeError(f"it has more than its {count} rows")
            rows.append(_read_row(name, line, len(rows) + 1, check_id))
        if len(rows) < count:
            raise ShapeError(f"it has {len(rows)} of its {count} rows")
    return rows


def _read_row(name: str, line: bytes, number: int, check_id: Translate) -> Row:
    where = f"{member_name(name)}, line {number}"
    with blaming(where):
        written = json.loads(line)
        if written.pop("id") != number:
            raise ShapeError(f"expected the id {number}")
        if written.keys() != {column.name for column in COLUMNS[name]}:
            raise ShapeError("it has other fields than it should")
    row: Row = {"id": number}
    try:
        for column in COLUMNS[name]:
            row[column.name] = column.read(written[column.name], check_id)
    except Exception:
        # Entering `blaming` for every value would double the time that a large file takes.
        with blaming(f"{where}, {column.name}"):
            raise
    return row
