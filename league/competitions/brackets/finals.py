"""A final that follows another competition: who qualifies, and who steps in for someone absent."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction

from games.seeds import derive
from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.formats import format_of
from league.competitions.formats.base import Layout
from league.competitions.guards import begin_change, require_not_started, require_results
from league.competitions.models import Competition, Entrant, Entry, Seat, Table, Wish
from league.competitions.ranking.rows import Standing
from league.competitions.sheets.outdating import note_sheet_change
from league.competitions.standings.competitions import standings
from league.core.errors import RefusedError
from league.core.saving import reread


class Candidate(NamedTuple):
    rank: int
    entries: list[Entry]  # of the earlier competition: one, or the two who will make a pair
    is_absent: bool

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
        rows = [row for row in rows if row.interval and not row.entry.is_yardstick]
    else:
        rows.sort(key=lambda row: (row.rank, derive(final.seed, "draw", row.entry.pk)))
    needs_pairing = final.rules.teams and format_of(earlier).has_nights
    groups = _paired(earlier, rows) if needs_pairing else [[row] for row in rows]
    found = []
    for group in groups:
        entries = [row.entry for row in group]
        is_absent = any(entry.pk in final.absent or _is_gone(entry) for entry in entries)
        found.append(Candidate(min(row.rank for row in group), entries, is_absent))
    return sorted(found, key=lambda candidate: candidate.rank)


def _paired(season: Competition, rows: list[Standing]) -> list[list[Standing]]:
    """Fixed partners stay together, and the rest pair up with their neighbours."""
    unpaired = {row.entry.player_id: row for row in rows}
    pairs = []
    for partners in season.wishes.filter(kind=Wish.Kind.PARTNERS).values_list("player", "other"):
        if all(player in unpaired for player in partners):
            pairs.append([unpaired.pop(player) for player in partners])
    rest = list(unpaired.values())
    return pairs + [list(pair) for pair in zip(rest[::2], rest[1::2], strict=False)]


def _is_gone(entry: Entry) -> bool:
    return entry.has_withdrawn or any(player.is_erased for player in entry.players)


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
    has_lost = entry.seats.filter(outcome=Seat.Outcome.ABSENT, table__status=Table.Status.FINISHED).exists()
    reserve = None if has_played or has_lost else _next_reserve(entry.competition)
    if reserve is None:
        return False
    Entry.objects.filter(pk=entry.pk).update(**_identity(reserve))
    entry.refresh_from_db()
    # The reserve is here, even if the qualifier had been marked absent.
    entry.seats.filter(left_after__isnull=False).update(left_after=None, outcome=Seat.Outcome.PLAYING)
    for table in tables:
        note_sheet_change(table)
        table.revision += 1
        table.save()
    return True


def _next_reserve(final: Competition) -> list[Entry] | None:
    while final.reserves:
        ids = final.reserves.pop(0)
        group = list(Entry.objects.filter(pk__in=ids))
        # Since the start, a reserve can have been merged into another player, who may be in the final.
        was_merged = len(group) < len(ids)
        is_in_final = final.entries.filter(player__in=[each.player_id for each in group]).exists()
        if not was_merged and not is_in_final and not any(_is_gone(entry) for entry in group):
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
