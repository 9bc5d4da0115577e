"""A final that follows another competition: who qualifies, and who steps in for someone absent."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction

from games.seeds import derive
from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.formats import format_of
from league.competitions.formats.base import Layout
from league.competitions.guards import begin_change, require_not_started, require_results
from league.competitions.models import Competition, Entrant, Entry, Seat, Table, Wish
from league.competitions.modes import mode_of
from league.competitions.ranking.rows import Standing
from league.competitions.sheets.saving import note_sheet_change
from league.competitions.standings.competitions import standings
from league.core.errors import RefusedError
from league.core.saving import reread


class Bar(StrEnum):
    """Why someone in the earlier standings cannot be in a final. The values are what its page says."""

    ERASED = "Erased"
    WITHDRAWN = "Withdrawn"
    FORMER = "No longer plays"
    TOO_FEW_NIGHTS = "Too few nights"


class Candidate(NamedTuple):
    rank: int
    entries: list[Entry]  # of the earlier competition: one, or the two who will make a pair
    is_absent: bool  # whether marked so by an organiser, or barred
    bar: Bar | None
    notes: list[str]  # from the earlier standings

    @property
    def name(self) -> str:
        return " & ".join(entry.name for entry in self.entries)


def candidates(final: Competition) -> list[Candidate]:
    """Everyone in the earlier standings, best first. A draw orders those who are level on everything."""
    earlier = final.follows
    assert earlier
    reread(earlier)

    rows = list(standings(earlier))
    if format_of(earlier).layout == Layout.LADDER:
        # Its order already parts those who are level.
        rows = [row for row in rows if row.has_medal and not _is_a_house_bot(row.entry)]
    else:
        # Ids change when a club moves to another site, but their order does not.
        numbers = {pk: number for number, pk in enumerate(sorted(row.entry.pk for row in rows))}
        rows.sort(key=lambda row: (row.rank, derive(final.seed, "draw", numbers[row.entry.pk])))
    groups = [[row] for row in rows]
    if final.rules.teams and format_of(earlier).has_nights:
        # The barred are not paired, or each would cost somebody else a place.
        barred = [[row] for row in rows if _bar(row)]
        groups = _paired(earlier, [row for row in rows if not _bar(row)]) + barred
    return sorted((_candidate(final, group) for group in groups), key=lambda candidate: candidate.rank)


def _is_a_house_bot(entry: Entry) -> bool:
    return entry.version is not None and entry.version.bot.is_house


def _candidate(final: Competition, group: list[Standing]) -> Candidate:
    entries = [row.entry for row in group]
    bar = _bar(group[0])
    return Candidate(
        rank=min(row.rank for row in group),
        entries=entries,
        is_absent=bar is not None or any(entry.pk in final.absent for entry in entries),
        bar=bar,
        notes=[note for row in group for note in row.notes if note != bar],
    )


def _paired(season: Competition, rows: list[Standing]) -> list[list[Standing]]:
    """Fixed partners stay together, and the rest pair up with their neighbours."""
    unpaired = {row.entry.player_id: row for row in rows}
    pairs = []
    for partners in season.wishes.filter(kind=Wish.Kind.PARTNERS).values_list("player", "other"):
        if all(player in unpaired for player in partners):
            pairs.append([unpaired.pop(player) for player in partners])
    rest = list(unpaired.values())
    return pairs + [list(pair) for pair in zip(rest[::2], rest[1::2], strict=False)]


def _bar(row: Standing) -> Bar | None:
    return _why_gone(row.entry) or (None if row.qualified else Bar.TOO_FEW_NIGHTS)


def _why_gone(entry: Entry) -> Bar | None:
    if any(player.is_erased for player in entry.players):
        return Bar.ERASED
    if entry.has_withdrawn:
        return Bar.WITHDRAWN
    return None if all(player.is_active for player in entry.players) else Bar.FORMER


@transaction.atomic
def set_absent(actor: Actor, final: Competition, entries: Collection[int]) -> None:
    """Before the start, say which of the earlier competition's entries cannot come."""
    begin_change(actor, final)
    require_not_started(final)
    if not final.follows:
        raise RefusedError(f"{final.name} does not follow another competition.")
    if set(entries) - set(final.follows.entries.values_list("pk", flat=True)):
        raise RefusedError(f"List only entries of {final.follows.name}.")
    final.absent = sorted(set(entries))
    final.save(update_fields=["absent"])
    audit(actor, final.club, Action.ABSENCES_NOTED, competition=final.pk, entries=final.absent)


def enter_qualifiers(final: Competition) -> list[Entry]:
    """Freeze the standings: the top are entered, and the rest wait in order as reserves."""
    assert final.follows
    require_results(final.follows)
    able = [candidate.entries for candidate in candidates(final) if not candidate.is_absent]
    final.reserves = [[entry.pk for entry in group] for group in able[final.qualifiers :]]
    final.save(update_fields=["reserves"])
    # The earlier competition's entrants may follow its final, even in a private club.
    Entrant.objects.bulk_create(
        Entrant(competition=final, user_id=each.user_id) for each in final.follows.entrants.all()
    )
    return [Entry.objects.create(competition=final, **_identity(group)) for group in able[: final.qualifiers]]


def give_place_to_reserve(entry: Entry) -> bool:
    """If a qualifier has not played and there is a reserve, the entry keeps its seats but becomes that reserve."""
    tables = Table.objects.filter(seats__entry=entry)
    has_played = tables.filter(rounds__isnull=False).exists() or tables.filter(stopped_early=True).exists()
    has_played = has_played or entry.seats.filter(walked_out=True).exists()
    has_lost = entry.seats.filter(outcome=Seat.Outcome.ABSENT, table__status=Table.Status.FINISHED).exists()
    reserve = None if has_played or has_lost else _next_reserve(entry.competition)
    if reserve is None:
        return False
    Entry.objects.filter(pk=entry.pk).update(**_identity(reserve))
    entry.refresh_from_db()
    # The reserve is here, even if the qualifier had been marked absent.
    entry.seats.filter(left_after__isnull=False).update(left_after=None, outcome=Seat.Outcome.PLAYING)
    entry.seats.update(handed_over_after=None, is_unattended=False)
    for table in tables:
        note_sheet_change(table)
        table.revision += 1
        table.save()
        mode_of(table).table_changed(table)
    return True


def _next_reserve(final: Competition) -> list[Entry] | None:
    while final.reserves:
        ids = final.reserves.pop(0)
        group = list(Entry.objects.filter(pk__in=ids))
        # Since the start, a reserve can have been merged into another player, who may be in the final.
        was_merged = len(group) < len(ids)
        is_in_final = final.entries.filter(player__in=[each.player_id for each in group]).exists()
        if not was_merged and not is_in_final and not any(_why_gone(entry) for entry in group):
            final.save(update_fields=["reserves"])
            return group
    return None


def _identity(group: list[Entry]) -> dict[str, int | None]:
    """The fields of the final's entry for one earlier entry, or for two who make a pair."""
    first = group[0]
    partner = group[1].player_id if len(group) > 1 else first.partner_id
    return {
        "player_id": first.player_id,
        "partner_id": partner,
        "version_id": first.version_id,
        "copy": first.copy,
    }
