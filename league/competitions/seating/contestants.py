"""Keeping a ladder's entries on their latest settled versions, and its yardsticks in place."""

from collections import defaultdict
from datetime import datetime
from hashlib import sha256

from django.db.models import Exists, Max, OuterRef, Q
from django.utils import timezone

from games.bots.languages import Language, code_lines
from league.bots.models import Version
from league.celery import wake_workers
from league.competitions.models import Competition, Entry
from league.competitions.models.bot_play import Contestant, Ladder, Successor
from league.planning.ladder import PROVISIONAL_GAMES

# Rating any more would be slow, and the oldest are the least likely to be submitted again.
_MOST_FORMER_CONTESTANTS = 200
#: The entries and successors whose code did not come when their club was imported. They keep their ratings.
STAYED_ELSEWHERE = Q(version__bot__owner__came_with__isnull=False)


def add_yardsticks(competition: Competition) -> None:
    """Enter each house bot that is not there already, and more of `greedy` until they can fill a table."""
    house_entries = competition.entries.filter(version__bot__owner=None)
    added = []
    for version in Version.objects.filter(bot__owner=None).exclude(pk__in=house_entries.values("version")):
        added.append(Entry.objects.create(competition=competition, version=version))
    greedy = Version.objects.get(bot__owner=None, bot__name="greedy")
    while house_entries.count() < competition.entries_at_a_table:
        copies = competition.entries.filter(version=greedy).aggregate(last=Max("copy"))["last"]
        added.append(Entry.objects.create(competition=competition, version=greedy, copy=copies + 1))
    house_entries.filter(is_yardstick=False).update(is_yardstick=True)
    if added:
        ladder = Ladder.objects.only("added_entries").get(competition=competition)
        ladder.added_entries += [entry.pk for entry in added]
        ladder.save(update_fields=["added_entries"])


def _status_in(competition: Competition, version: Version) -> Version.Status:
    return version.status_at(competition.trial_table)


def playable_versions(competition: Competition) -> dict[int, list[Version]]:
    """Return, by bot and newest first, the versions that a ladder plays or may yet play.

    It never goes back to an older version, and takes none that failed its trial or came after the close.
    """
    entries = competition.entries.filter(version__bot=OuterRef("bot"))
    not_ahead = entries.filter(Q(contestant=None) | Q(version__number__lte=OuterRef("number")))
    versions = Version.objects.filter(Exists(not_ahead), bot__in=competition.entries.values("version__bot"))
    versions = versions.exclude(bot__owner__isnull=False, created_at__gt=_deadline(competition))
    by_bot = defaultdict(list)
    for version in (
        versions.select_related("bot", "trial").defer("source", "trial__output").order_by("-number")
    ):
        if _status_in(competition, version) != Version.Status.FAULTY:
            by_bot[version.bot_id].append(version)
    return dict(by_bot)


def _deadline(competition: Competition) -> datetime:
    closed_at = Ladder.objects.values_list("closed_at", flat=True).get(competition=competition)
    return closed_at or timezone.now()


def outdated_entries(competition: Competition) -> dict[int, int]:
    """Return the entries with a working version that the ladder is not yet playing, and that version, as ids."""
    playable = playable_versions(competition)
    entries = competition.entries.values_list(
        "pk", "version__bot", "contestant", "version__number", "successor__version__number"
    )
    outdated = {}
    for pk, bot, contestant, number, successors_number in entries:
        own = playable.get(bot, [])
        working = [version for version in own if _status_in(competition, version) == Version.Status.WORKING]
        if working and (contestant is None or working[0].number > (successors_number or number)):
            outdated[pk] = working[0].pk
    return outdated


def unsettled_entries(competition: Competition) -> list[Entry]:
    """Return the entries that have no settled place yet, but can get one. Yardsticks are not among them."""
    playable = playable_versions(competition)
    unsettled = []
    can_play = competition.entries.filter(is_yardstick=False).exclude(STAYED_ELSEWHERE)
    entries = can_play.select_related("version__bot", "contestant")
    for entry in entries.defer("version__source", "contestant__against"):
        assert entry.version
        contestant = entry.contestant
        if contestant and contestant.is_settled:
            continue
        is_playing = contestant is not None and not contestant.is_left_out
        own = playable.get(entry.version.bot_id, [])
        has_a_version_to_come = any(contestant is None or each.number > entry.version.number for each in own)
        if is_playing or has_a_version_to_come:
            unsettled.append(entry)
    return unsettled


def follow_latest_versions(competition: Competition) -> None:
    """The caller holds the lock."""
    ladder = competition.ladder
    for entry_id, version_id in outdated_entries(competition).items():
        version = Version.objects.select_related("bot").get(pk=version_id)
        _follow(ladder, competition.entries.get(pk=entry_id), version)
    former = ladder.contestants.filter(entries=None, successors=None)
    newest_first = former.order_by("-pk").values_list("pk", flat=True)
    if forgotten := set(newest_first[_MOST_FORMER_CONTESTANTS:]):
        _forget(ladder, forgotten)
    Ladder.objects.filter(pk=ladder.pk).update(rests_until=timezone.now())
    wake_workers()


def _follow(ladder: Ladder, entry: Entry, version: Version) -> None:
    """Give the entry's place to this version, or have it wait as a successor behind one that has settled."""
    contestant, _ = ladder.contestants.get_or_create(key=_key(version, entry.copy))
    if entry.contestant is None:
        _restore_settled_place(ladder, entry, version)
    if entry.contestant and entry.contestant.is_settled and not contestant.is_settled:
        Successor.objects.update_or_create(
            entry=entry, defaults={"version": version, "contestant": contestant}
        )
    else:
        _give_place(entry, version, contestant)


def _restore_settled_place(ladder: Ladder, entry: Entry, latest: Version) -> None:
    """A bot that was withdrawn and is entered again starts from its latest version that had settled."""
    settled = dict(ladder.contestants.filter(games__gte=PROVISIONAL_GAMES).values_list("key", "pk"))
    for version in latest.bot.versions.filter(number__lt=latest.number).order_by("-number"):
        if pk := settled.get(_key(version, entry.copy)):
            _give_place(entry, version, Contestant.objects.get(pk=pk))
            return


def promote_settled_successors(competition: Competition) -> None:
    """The caller holds the lock."""
    settled = Successor.objects.filter(
        entry__competition=competition, contestant__games__gte=PROVISIONAL_GAMES
    )
    for successor in settled.select_related("entry", "version", "contestant"):
        _give_place(successor.entry, successor.version, successor.contestant)


def _give_place(entry: Entry, version: Version, contestant: Contestant) -> None:
    entry.version = version
    entry.contestant = contestant
    entry.save(update_fields=["version", "contestant"])
    Successor.objects.filter(entry=entry).delete()


def _key(version: Version, copy: int) -> str:
    if version.kind == Version.Kind.HOUSE:
        return f"house {version.bot.name} {copy}"
    if version.kind == Version.Kind.REMOTE:
        # The code behind a URL cannot be seen, so each version is taken to be new.
        return f"remote {version.pk}"
    lines = code_lines(version.source, Language(version.kind))
    digest = sha256("\n".join(lines).encode()).hexdigest()
    return f"{version.bot.owner_id} {digest}"


def anchor_of(ladder: Ladder) -> int:
    """The contestant against which all are rated: the first `counter`."""
    counters = ladder.contestants.filter(key__startswith="house counter ")
    return counters.order_by("pk").values_list("pk", flat=True)[0]


def _forget(ladder: Ladder, forgotten: set[int]) -> None:
    forgotten.discard(anchor_of(ladder))
    ladder.contestants.filter(pk__in=forgotten).delete()
    kept = list(ladder.contestants.all())
    for contestant in kept:
        contestant.against = {pk: sums for pk, sums in contestant.against.items() if int(pk) not in forgotten}
    Contestant.objects.bulk_update(kept, ["against"])
