"""A final that follows another competition: who qualifies, and who steps in for someone absent."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Q

from games.seeds import derive
from league.clubs.access import Actor, audit
from league.competitions import progress
from league.competitions.changes import begin_change, reread
from league.competitions.models import Competition, Entrant, Entry, Table, Wish
from league.competitions.registration import require_not_started
from league.competitions.standings import standings
from league.competitions.totals import seats_of
from league.core.errors import RefusedError


class Candidate(NamedTuple):
    rank: int
    entries: list[Entry]  # of the earlier competition: one, or the two who will make a pair
    is_absent: bool

    @property
    def name(self) -> str:
        return " & ".join(entry.name for entry in self.entries)


def candidates(final: Competition) -> list[Candidate]:
    """Everyone in the earlier standings, best first. A draw orders those who are level on everything."""
    assert final.follows
    rows = sorted(
        standings(reread(final.follows)), key=lambda row: (row.rank, derive(final.seed, "draw", row.entry.pk))
    )
    if not (final.rules.teams and final.follows.is_season):
        groups = [[row] for row in rows]
    else:
        # Fixed partners stay together, and the rest pair up with their neighbours.
        by_player, groups = {row.entry.player_id: row for row in rows}, []
        for pair in final.follows.wishes.filter(kind=Wish.Kind.PARTNERS).values_list("player", "other"):
            if all(player in by_player for player in pair):
                groups.append([by_player.pop(player) for player in pair])
        rest = list(by_player.values())
        groups += map(list, zip(rest[::2], rest[1::2], strict=False))
        groups.sort(key=lambda group: min(row.rank for row in group))
    return [
        Candidate(
            min(row.rank for row in group),
            [row.entry for row in group],
            any(row.entry.pk in final.absent or _is_gone(row.entry) for row in group),
        )
        for group in groups
    ]


def _is_gone(entry: Entry) -> bool:
    return entry.has_withdrawn or any(each and each.is_erased for each in (entry.player, entry.partner))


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
    audit(actor, final.club, "absences noted", competition=final.pk, entries=final.absent)


def enter_qualifiers(final: Competition) -> list[Entry]:
    """Freeze the standings: the top are entered, and the rest wait in order as reserves."""
    assert final.follows
    require_results(final.follows)
    able = [candidate.entries for candidate in candidates(final) if not candidate.is_absent]
    final.reserves = [[entry.pk for entry in group] for group in able[final.qualifiers :]]
    final.save(update_fields=["reserves"])
    # They may follow it even in a private club.
    Entrant.objects.bulk_create(
        Entrant(competition=final, user_id=each.user_id) for each in final.follows.entrants.all()
    )
    return [Entry.objects.create(competition=final, **_identity(group)) for group in able[: final.qualifiers]]


def require_results(competition: Competition) -> None:
    playing = Table.objects.filter(sitting__competition=competition, status=Table.Status.PLAYING)
    if tables := list(playing.select_related("sitting__night")[:12]):
        names = ", ".join(
            f"{table.sitting.night or ''} {table.sitting} {table}".strip().lower() for table in tables
        )
        raise RefusedError(f"This depends on results that are missing from {competition.name}: {names}.")


@transaction.atomic
def drop_out(actor: Actor, entry: Entry) -> None:
    """After the start: a final's absent qualifier gives way to the next reserve, or someone leaves a Swiss."""
    bracket = entry.competition
    begin_change(actor, bracket)
    tables = Table.objects.filter(seats__entry=reread(entry))
    has_played = tables.filter(Q(rounds__isnull=False) | Q(status=Table.Status.FINISHED)).exists()
    if bracket.has_bots or bracket.status != Competition.Status.RUNNING or bracket.is_season:
        raise RefusedError("Only people can drop out, from a bracket that has started.")
    if bracket.follows and not has_played:
        for name, value in _identity(_next_reserve(bracket)).items():
            setattr(entry, name, value)
        entry.save()
        Table.objects.filter(pk__in=tables.values("pk")).update(revision=F("revision") + 1)
    elif bracket.format == Competition.Format.SWISS:
        Entry.objects.filter(pk=entry.pk).update(has_withdrawn=True)
        # Only their own table hears of it. If they were drawn at one that has not begun, they never came.
        for table in tables.filter(status=Table.Status.PLAYING):
            table.seats.filter(entry=entry).update(left_after=table.rounds_played)
            progress.save_result(table, seats_of(table))
    else:
        raise RefusedError(f"{entry} cannot be replaced now. Mark them as leaving at their table instead.")
    audit(actor, bracket.club, "entry dropped out", competition=bracket.pk, entry=entry.pk)


def _next_reserve(final: Competition) -> list[Entry]:
    while final.reserves:
        ids = final.reserves.pop(0)
        group = list(Entry.objects.filter(pk__in=ids))
        # A reserve can have been merged into another player since.
        if (
            len(group) == len(ids)
            and not any(map(_is_gone, group))
            and not final.entries.filter(player__in=[each.player_id for each in group]).exists()
        ):
            final.save(update_fields=["reserves"])
            return group
    raise RefusedError("There is no reserve left. Mark them as leaving at their table instead.")


def _identity(group: list[Entry]) -> dict[str, int | None]:
    first = group[0]
    partner = group[1].player_id if len(group) > 1 else first.partner_id
    return {
        "player_id": first.player_id,
        "partner_id": partner,
        "version_id": first.version_id,
        "copy": first.copy,
    }
