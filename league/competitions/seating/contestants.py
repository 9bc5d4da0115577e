"""Keeping a ladder's entries on their latest working versions, and its yardsticks in place."""

from hashlib import sha256

from django.db.models import Max, Q
from django.utils import timezone

from league.bots.models import Version
from league.celery import wake_workers
from league.competitions.models import Competition, Entry
from league.competitions.models.ladders import Contestant, Ladder
from league.competitions.seating.ladder_budget import can_afford_a_table

# Rating any more would be slow, and the oldest are the least likely to be submitted again.
_MOST_FORMER_CONTESTANTS = 200


def add_yardsticks(competition: Competition) -> None:
    """Enter each house bot that is not there already, and more of `greedy` until they can fill a table."""
    entered = competition.entries.values("version")
    for version in Version.objects.filter(bot__owner=None).exclude(pk__in=entered):
        Entry.objects.create(competition=competition, version=version, is_yardstick=True)
    greedy = Version.objects.get(bot__owner=None, bot__name="greedy")
    while competition.entries.filter(version__bot__owner=None).count() < competition.entries_at_a_table:
        copies = competition.entries.filter(version=greedy).aggregate(last=Max("copy"))["last"]
        Entry.objects.create(competition=competition, version=greedy, copy=copies + 1, is_yardstick=True)


def outdated_entries(competition: Competition) -> dict[int, int]:
    """The entries with a working version that the ladder is not yet playing, and that version. Both are ids."""
    ladder = (
        Ladder.objects.defer("history", "ratings")
        .select_related("competition__club")
        .get(competition=competition)
    )
    entries = competition.entries.values_list(
        "pk", "version__bot", "version__bot__owner", "version", "contestant"
    )
    works = Q(bot__owner=None) | Q(trial__done=True, trial__faults=[])
    versions = Version.objects.filter(works, bot__in=competition.entries.values("version__bot"))
    latest = dict(versions.order_by("number").values_list("bot", "pk"))
    outdated = {}
    for pk, bot, owner, version, contestant in entries:
        if bot not in latest:
            continue
        # A bot that has a place keeps it until there is budget to give its new version one.
        if contestant is None or (version != latest[bot] and can_afford_a_table(ladder, owner, games=0)):
            outdated[pk] = latest[bot]
    return outdated


def follow_latest_versions(competition: Competition) -> None:
    """The caller holds the lock."""
    ladder = competition.ladder
    for entry_id, version_id in outdated_entries(competition).items():
        entry = competition.entries.get(pk=entry_id)
        entry.version = Version.objects.select_related("bot").get(pk=version_id)
        entry.contestant, _ = ladder.contestants.get_or_create(key=_key(entry.version, entry.copy))
        entry.save(update_fields=["version", "contestant"])
    former = ladder.contestants.filter(entries=None).order_by("-pk").values_list("pk", flat=True)
    if forgotten := set(former[_MOST_FORMER_CONTESTANTS:]):
        _forget(ladder, forgotten)
    Ladder.objects.filter(pk=ladder.pk).update(rests_until=timezone.now())
    wake_workers()


def _key(version: Version, copy: int) -> str:
    if version.kind == Version.Kind.HOUSE:
        return f"house {version.bot.name} {copy}"
    if version.kind == Version.Kind.REMOTE:
        # The code behind a URL cannot be seen, so each version is taken to be new.
        return f"remote {version.pk}"
    # Blank lines, lines of comment and spaces at the end of a line do not make it other code.
    lines = [line.rstrip() for line in version.source.splitlines() if line.strip()[:1] not in ("", "#")]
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
