"""Reading a club file into memory, and checking each value and each id in it. It does not use the database."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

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
from league.core.words import number, on_one_line
from league.hosting.backups import layout

_LONGEST_LINE = 4_000_000
_MAX_REASON_LENGTH = 200


class ClubFile(NamedTuple):
    rows: Rows
    #: The id among the usernames of whoever owned the club.
    owner: int


@contextmanager
def blaming(where: str = "", line: int | None = None, field: str = "") -> Iterator[None]:
    """Report any error that bad data can cause in the block as damage to the file."""
    try:
        yield
    except RefusedError:
        raise
    except (*layout.DAMAGED_FILE_ERRORS, ArithmeticError, AssertionError, AttributeError) as error:
        words = " ".join(error.messages) if isinstance(error, ValidationError) else str(error)
        raise damaged(words or type(error).__name__, where, line, field) from None


def damaged(cause: str, where: str = "", line: int | None = None, field: str = "") -> RefusedError:
    if where:
        on_line = _("line %(number)s") % {"number": line} if line else ""
        place = ", ".join(filter(None, [where, on_line, field]))
        cause = pgettext("damage to a file", "%(place)s: %(cause)s") % {"place": place, "cause": cause}
    one_line = on_one_line(cause)[:_MAX_REASON_LENGTH].removesuffix(".")
    return RefusedError(
        _("This club file is damaged (%(cause)s). Nothing was imported.") % {"cause": one_line}
    )


def read_club_file(file: Path | IO[bytes]) -> ClubFile:
    try:
        archive = ZipFile(file)
    except layout.DAMAGED_FILE_ERRORS:
        raise RefusedError(
            _("That is no zip, or only part of one. Download the club file again. Nothing was imported.")
        ) from None
    with archive:
        # zipfile never gives more of a member than its stated size.
        if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
            raise RefusedError(
                _("A club file can hold %(most)s MB once unzipped. This is larger.")
                % {"most": MOST_BYTES // 1_000_000}
            )
        folder = _folder_in(archive)
        with blaming(MANIFEST):
            manifest = _read_manifest(archive, folder)
            counts = _row_counts(manifest)
            owner = shapes.whole(1, counts["usernames"])(manifest["owner"], _same)
        check_id = _id_checker(counts)
        rows = {name: _read_part(archive, folder, name, counts[name], check_id) for name in PARTS}
    if not rows["club"]:
        raise damaged(_("it has no club"))
    return ClubFile(rows, owner)


def _folder_in(archive: ZipFile) -> str:
    """Return where the files are. Safari unzips what it downloads, and zipping that again puts them in a folder."""
    names = archive.namelist()
    found = [name for name in names if name.rpartition("/")[2] == MANIFEST]
    if len(found) == 1:
        return found[0].removesuffix(MANIFEST)
    if any(name.endswith("players.csv") for name in names):
        raise RefusedError(
            _("This zip has a club's spreadsheets, which cannot be imported. Download its club file.")
        )
    raise RefusedError(_("This zip is no club file. A club's Settings page has Download the club file."))


def _read_manifest(archive: ZipFile, folder: str) -> Any:
    with archive.open(folder + MANIFEST) as member:
        manifest = json.loads(member.read(_LONGEST_LINE))
    if manifest["format"] == layout.FORMAT:
        raise RefusedError(
            _("This is the backup of a whole site, and not a club file. Its host can restore it.")
        )
    if manifest["format"] != FORMAT:
        raise ShapeError(_("another format"))
    if shapes.whole(1)(manifest["version"], _same) > VERSION:
        raise RefusedError(_("A later release made this club file. Upgrade this site, and then import it."))
    return manifest


def _row_counts(manifest: Any) -> dict[str, int]:
    counts: dict[str, int] = shapes.all_of(dict.fromkeys(PARTS, shapes.whole()))(manifest["rows"], _same)
    for name, count in counts.items():
        if count > PARTS[name].most_rows:
            raise RefusedError(
                _("A club file can have %(most)s rows of %(part)s. This has %(rows)s.")
                % {"most": number(PARTS[name].most_rows), "part": name, "rows": number(count)}
            )
    if sum(counts.values()) > MOST_ROWS:
        raise RefusedError(
            _("A club file can have %(most)s rows. This has %(rows)s.")
            % {"most": number(MOST_ROWS), "rows": number(sum(counts.values()))}
        )
    return counts


def _same(part: str, pk: int) -> int:
    return pk


def _id_checker(counts: dict[str, int]) -> Translate:
    def check_id(part: str, pk: int) -> int:
        part = "usernames" if part == "authors" else part
        if pk == 0 or pk > counts[part]:
            raise ShapeError(_("the file has no row %(id)s of %(part)s") % {"id": pk, "part": part})
        return pk

    return check_id


def _read_part(archive: ZipFile, folder: str, name: str, count: int, check_id: Translate) -> list[Row]:
    rows: list[Row] = []
    with blaming(member_name(name)), archive.open(folder + member_name(name)) as member:
        while line := member.readline(_LONGEST_LINE):
            if len(rows) == count:
                cause = ngettext(
                    "it has more than its %(count)s row", "it has more than its %(count)s rows", count
                )
                raise ShapeError(cause % {"count": count})
            rows.append(_read_row(name, line, len(rows) + 1, check_id))
        if len(rows) < count:
            cause = ngettext(
                "it has %(found)s of its %(count)s row", "it has %(found)s of its %(count)s rows", count
            )
            raise ShapeError(cause % {"found": len(rows), "count": count})
    return rows


def _read_row(name: str, line: bytes, line_number: int, check_id: Translate) -> Row:
    with blaming(member_name(name), line_number):
        written = {**json.loads(line)}
        if written.pop("id") != line_number:
            raise ShapeError(_("expected the id %(id)s") % {"id": line_number})
        if written.keys() != {column.name for column in COLUMNS[name]}:
            raise ShapeError(_("it has other fields than it should"))
    row: Row = {"id": line_number}
    try:
        for column in COLUMNS[name]:
            row[column.name] = column.read(written[column.name], check_id)
    except Exception:
        # Entering `blaming` for every value would double the time that a large file takes.
        with blaming(member_name(name), line_number, column.name):
            raise
    return row
