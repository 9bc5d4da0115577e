"""Writing a club file, which can be done while the site is running."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.seeds import new_seed
from league.club_files import authors
from league.club_files.columns import COLUMNS
from league.club_files.parts import FORMAT, MANIFEST, PARTS, VERSION, Part, Row, member_name
from league.clubs.access import Actor, require_owner
from league.clubs.models import Club, User
from league.competitions.models import Competition, Table
from league.core.database import snapshot
from league.core.errors import RefusedError
from league.hosting.backups.writing import manifest_of

_ROWS_PER_FETCH = 500


class _Numbering:
    """Numbers each part's rows from 1, in order. Ids of rows that have been deleted are numbered from -1."""

    def __init__(self, ids_by_part: dict[str, Iterable[int]]) -> None:
        self._numbers = {
            part: {pk: number for number, pk in enumerate(ids, 1)} for part, ids in ids_by_part.items()
        }
        self._gone: dict[str, dict[int, int]] = defaultdict(dict)

    def __call__(self, part: str, pk: int) -> int:
        part = "usernames" if part == "authors" else part
        gone = self._gone[part]
        return self._numbers[part].get(pk) or gone.setdefault(pk, -len(gone) - 1)


def require_no_hidden_cards(actor: Actor, club: Club) -> None:
    """Check that an owner may have the file now. It holds the seeds from which games in play are dealt."""
    require_owner(actor, club)
    in_play = Table.objects.filter(sitting__competition__club=club, status=Table.Status.PLAYING)
    table = in_play.exclude(mode=Table.Mode.CARDS).select_related("sitting__competition").first()
    if table:
        if table.is_online:
            reason = _("%(name)s has an online game in play, and the file would give its cards away.")
        else:
            reason = _("%(name)s has a series of bots in play, and the file would give its cards away.")
        advice = _("Download it once that is over.")
        raise RefusedError(" ".join([reason % {"name": table.competition}, advice]))


def is_club_file(path: Path) -> bool:
    return bool(manifest_of(path).get("format") == FORMAT)


def write_club_file(club: Club, file: IO[bytes]) -> dict[str, int]:
    """Write the club as it was at one moment, and return how many rows each part has."""
    with snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        owner = club.organisers.get(is_owner=True).user_id
        wanted = authors.rows_to_write(club)
        wanted |= {name: _rows_of(part, club) for name, part in PARTS.items() if part.club_path}
        numbering = _Numbering({name: rows.values_list("pk", flat=True) for name, rows in wanted.items()})
        counts = {}
        for name, rows in wanted.items():
            with archive.open(member_name(name), "w") as member:
                counts[name] = 0
                for row in _without_secrets(name, rows, owner):
                    member.write(_line(name, row, numbering))
                    counts[name] += 1
        manifest = {
            "format": FORMAT,
            "version": VERSION,
            "made_at": timezone.now().isoformat(),
            "owner": numbering("usernames", owner),
            "rows": counts,
        }
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return counts


def _rows_of(part: Part, club: Club) -> QuerySet[Any]:
    paths = filter(None, (part.club_path, part.second_club_path))
    return part.model._base_manager.filter(**dict.fromkeys(paths, club.pk)).order_by("pk")


def _without_secrets(name: str, rows: QuerySet[Any], owner: int) -> Iterator[Row]:
    names = [field.name for field in PARTS[name].fields]
    if name == "versions":
        names.append("bot__owner")
    for row in rows.values("pk", *names).iterator(chunk_size=_ROWS_PER_FETCH):
        if name == "usernames":
            row["username"] = User(pk=row["pk"], username=row["username"]).username_elsewhere
        if name == "versions" and row["bot__owner"] != owner:
            row |= {"source": "", "url": ""}
        if name == "competitions" and _has_deals_to_come(row):
            row["seed"] = new_seed()
        yield row


def _has_deals_to_come(competition: Row) -> bool:
    """Say whether a contest of bots has a seed that is still secret, and that no stored game needs."""
    is_open = competition["status"] == Competition.Status.OPEN
    is_running_ladder = (competition["format"], competition["status"]) == (
        Competition.Format.LADDER,
        Competition.Status.RUNNING,
    )
    return competition["has_bots"] and (is_open or is_running_ladder)


def _line(name: str, row: Row, numbering: _Numbering) -> bytes:
    written = {"id": numbering(name, row["pk"])}
    for column in COLUMNS[name]:
        written[column.name] = column.write(row[column.name], numbering)
    return json.dumps(written, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
