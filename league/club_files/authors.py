"""What becomes of accounts and bots when a club moves.

No account moves. A username that the club's history mentions gets an account that nobody can sign in to. The owner's
own bots go to the importer. Other people's keep their names and results, and their code stays with its authors.
"""

from typing import Any, NamedTuple

from django.contrib.auth.hashers import make_password
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.bots.faults import NOT_HERE
from games.bots.remote import check_url
from games.bots.sandbox.source import read_source
from league.bots.models import Bot, Trial, Version
from league.bots.services import MAX_BOTS, MAX_VERSIONS, check_name
from league.club_files.parts import Row, Rows
from league.club_files.reading import ClubFile, blaming, damaged
from league.club_files.shapes import ShapeError
from league.clubs.models import Club, User

_LONGEST_USERNAME = 120
_NO_SOURCE = "# This bot stayed with its author when its club moved to this site.\n"
_NOT_HERE = {
    "message": NOT_HERE().as_json(),
    "line": None,
    "view": None,
}


def rows_to_write(club: Club) -> dict[str, QuerySet[Any]]:
    is_entered = Q(entries__competition__club=club) | Q(successors__entry__competition__club=club)
    versions = Version.objects.filter(pk__in=Version.objects.filter(is_entered).values("pk"))
    bots = Bot.objects.filter(pk__in=versions.values("bot"))
    trail = club.audit_entries.order_by()
    mentioned = {
        details["user"] for details in trail.filter(details__has_key="user").values_list("details", flat=True)
    }
    mentioned.update(trail.values_list("actor", flat=True).distinct(), bots.values_list("owner", flat=True))
    mentioned.add(club.organisers.get(is_owner=True).user_id)
    usernames = User.objects.filter(pk__in=mentioned - {None})
    return {
        "usernames": usernames.order_by("pk"),
        "bots": bots.order_by("pk"),
        "versions": versions.order_by("pk"),
    }


def as_former_account(row: Row, club_id: int) -> Row:
    """Return the fields of the account that stands for a username. The row must have its new id."""
    return {
        "username": f"{row['username'][:_LONGEST_USERNAME]} ({row['id']})",
        "password": make_password(None),
        "is_active": False,
        "can_make_clubs": False,
        "came_with": club_id,
    }


class Arrival(NamedTuple):
    """How a file's bots arrive. Its ids are the file's own."""

    #: By part, the rows that this site has already, which are the house bots', and their ids here.
    house: dict[str, dict[int, int]]
    #: The bots that become the importer's.
    own: set[int]
    #: The names of those that will not play here.
    left_behind: list[str]


def plan_arrival(file: ClubFile, importer: User) -> Arrival:
    """Check the bots, and take the code out of any that will not play here."""
    rows = file.rows
    owners = [bot for bot in rows["bots"] if bot["owner"] == file.owner]
    present = set(importer.bots.values_list("name", flat=True))
    has_room = len(present) + len(owners) <= MAX_BOTS and present.isdisjoint(bot["name"] for bot in owners)
    own = {bot["id"] for bot in owners} if has_room else set()
    house = _house_bots(rows)
    for version in rows["versions"]:
        with blaming("versions.jsonl", version["id"]):
            _check_version(version, is_house=version["bot"] in house["bots"], is_own=version["bot"] in own)
    others = [bot for bot in rows["bots"] if bot["owner"]]
    for bot in others:
        with blaming("bots.jsonl", bot["id"]):
            check_name(bot["name"])
    return Arrival(house, own, [bot["name"] for bot in others if bot["id"] not in own])


def _house_bots(rows: Rows) -> dict[str, dict[int, int]]:
    here = {
        version.bot.name: version for version in Version.objects.filter(bot__owner=None).select_related("bot")
    }
    found = {}
    for bot in rows["bots"]:
        if bot["owner"] is None:
            if bot["name"] not in here:
                raise damaged(_("this site has no such house bot"), "bots.jsonl", bot["id"])
            found[bot["id"]] = here[bot["name"]]
    return {
        "bots": {pk: version.bot_id for pk, version in found.items()},
        "versions": {each["id"]: found[each["bot"]].pk for each in rows["versions"] if each["bot"] in found},
    }


def _check_version(version: Row, *, is_house: bool, is_own: bool) -> None:
    if is_house != (version["kind"] == Version.Kind.HOUSE):
        raise ShapeError(_("a house bot has no owner, and any other has one"))
    if is_house:
        return
    if version["number"] > MAX_VERSIONS:
        raise ShapeError(_("a bot can have %(most)s versions") % {"most": MAX_VERSIONS})
    if not is_own:
        version |= {"kind": Version.Kind.PYTHON, "source": _NO_SOURCE, "url": ""}
    elif version["kind"] == Version.Kind.REMOTE:
        check_url(version["url"])
    else:
        version["source"] = read_source(version["source"].encode())


def add_trials(club: Club, importer: User) -> None:
    """The importer's bots are tried again here. The others are marked as faulty, since they cannot play."""
    versions = rows_to_write(club)["versions"].filter(bot__owner__isnull=False)
    Trial.objects.bulk_create(
        Trial(version_id=pk) if owner == importer.pk else Trial(version_id=pk, done=True, faults=[_NOT_HERE])
        for pk, owner in versions.values_list("pk", "bot__owner")
    )
