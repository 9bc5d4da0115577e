"""A night's next seating: drawn up, changed by hand, and published as a sitting."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import asdict

from django.db import transaction

from games.errors import RulesError
from games.seeds import derive, shuffled
from league.clubs.access import Actor, audit
from league.competitions.changes import begin_change, begin_night_change, require_open
from league.competitions.finals import require_results
from league.competitions.models import Competition, Draft, Entry, Night, Round, Seat, SeatingPlan, Sitting
from league.competitions.nights import open_tables, require_on_roster
from league.competitions.progress import create_tables, history
from league.competitions.services import require_season
from league.competitions.shapes import room_of
from league.competitions.standings import standings
from league.competitions.wishes import unmet_wishes
from league.core.errors import ConflictError, RefusedError
from league.planning.seating import Seating, opening_plan, repeats, seat_by_standing, seat_next
from league.revisions import new_revision


@transaction.atomic
def draw_draft(actor: Actor, night: Night, *, by_standing: bool = False) -> Draft:
    """Seat everyone who is here: with new opponents, or with their neighbours in the standings.

    Drawing again gives another seating.
    """
    begin_night_change(actor, night)
    season, earlier = night.competition, Draft.objects.filter(night=night).first()
    here = list(night.attendance.order_by("pk").values_list("pk", flat=True))
    past, room = history(season), room_of(season)
    seed = derive(season.seed, "seating", len(past), earlier.revision if earlier else "")
    if by_standing:
        require_results(season)
        ranks = {row.entry.player_id: row.rank for row in standings(season)}
        ranked = sorted(shuffled(here, seed), key=lambda player: ranks.get(player, len(ranks) + 1))
        seating = seat_by_standing(ranked, room, past, seed)
    else:
        if not past:
            planned = [asdict(each) for each in opening_plan(here, room, seed)]
            SeatingPlan.objects.update_or_create(season=season, defaults={"sittings": planned})
        plan = SeatingPlan.objects.filter(season=season).values_list("sittings", flat=True).first() or []
        seating = seat_next(here, room, past, seed, [Seating(**each) for each in plan])
    return set_draft(actor, night, seating.tables, seating.sitting_out)


@transaction.atomic
def set_draft(
    actor: Actor,
    night: Night,
    tables: Sequence[Sequence[int]],
    sitting_out: Sequence[int] = (),
    revision: int | None = None,
) -> Draft:
    """Make the draft these tables of player ids. Their sizes are checked only when it is published."""
    begin_night_change(actor, night)
    draft = _current(night, revision) or Draft(night=night)
    draft.tables, draft.sitting_out = [list(table) for table in tables if table], list(sitting_out)
    require_on_roster(night, draft.players)
    if twice := [player for player, count in Counter(draft.players).items() if count > 1]:
        raise RefusedError(f"{night.club.players.get(pk=twice[0])} is listed twice.")
    night.attendance.add(*draft.players)
    draft.revision = new_revision()
    draft.save()
    return draft


def problems(draft: Draft) -> list[str]:
    """What stands in the way of publishing."""
    night = draft.night
    found = [] if draft.tables else ["Nobody is seated."]
    for number, table in enumerate(draft.tables, 1):
        try:
            night.competition.rules.sides(len(table))
        except RulesError as error:
            found.append(f"Table {number}: {error}")
    drafted = set(draft.players)
    seats = Seat.objects.filter(table__in=open_tables(night), left_after=None)
    if busy := sorted(
        {
            number
            for number, player in seats.values_list("table__number", "entry__player")
            if player in drafted
        }
    ):
        found.append(
            f"Finish or end the games in play first. Still playing: table {', '.join(map(str, busy))}."
        )
    return found


def decks_needed(draft: Draft) -> int:
    return sum(draft.night.competition.rules.decks(len(table)) for table in draft.tables)


def repeats_in(draft: Draft) -> int:
    season = draft.night.competition
    return repeats(Seating(draft.tables, draft.sitting_out), history(season), room_of(season))


def unmet_in(draft: Draft) -> list[str]:
    season = draft.night.competition
    unmet = unmet_wishes(season, Seating(draft.tables, draft.sitting_out))
    if season.max_tables and len(draft.tables) > season.max_tables:
        unmet.append(f"No more than {season.max_tables} tables")
    return unmet


@transaction.atomic
def publish(actor: Actor, night: Night, revision: int | None = None) -> Sitting:
    """Turn the draft into a sitting. With no draft, and no `revision` to expect, one is drawn first."""
    begin_night_change(actor, night)
    season, draft = night.competition, _current(night, revision) or draw_draft(actor, night)
    if found := problems(draft):
        raise RefusedError(" ".join(found))
    entries = entries_for(season, draft.players)
    sitting = Sitting.objects.create(competition=season, night=night, number=night.sittings.count() + 1)
    tables = [[entries[player] for player in table] for table in draft.tables]
    create_tables(sitting, Seating(tables, [entries[player] for player in draft.sitting_out]))
    draft.delete()
    audit(actor, season.club, "sitting seated", night=night.pk, sitting=sitting.pk)
    return sitting


@transaction.atomic
def unpublish(actor: Actor, sitting: Sitting) -> None:
    """Turn a night's latest sitting back into its draft, before any round is scored."""
    begin_change(actor, sitting.competition)
    require_season(sitting.competition)
    night = Night.objects.filter(sittings=sitting).first()
    if night is None or night.sittings.filter(number__gt=sitting.number).exists():
        raise RefusedError("Only a night's latest sitting can be taken back.")
    require_open(night)
    if Round.objects.filter(table__sitting=sitting).exists():
        raise RefusedError("Rounds have been scored in this sitting. Undo them first.")
    [seating] = history(sitting.competition, pk=sitting.pk)
    audit(actor, sitting.club, "sitting unseated", sitting=sitting.pk)
    sitting.delete()
    set_draft(actor, night, seating.tables, seating.sitting_out)


def entries_for(season: Competition, players: Collection[int]) -> dict[int, int]:
    """Each player's entry, by their id. Anyone new to the season is entered."""
    entered = set(season.entries.values_list("player", flat=True))
    Entry.objects.bulk_create(
        Entry(competition=season, player_id=pk) for pk in sorted(set(players) - entered)
    )
    return dict(season.entries.values_list("player", "pk"))


def draft_of(night: Night) -> Draft | None:
    """The night's draft, without anyone who has gone since it was drawn."""
    if draft := Draft.objects.filter(night=night).first():
        for gone in set(draft.players) - set(night.attendance.values_list("pk", flat=True)):
            draft.replace(gone, None)
    return draft


def _current(night: Night, revision: int | None) -> Draft | None:
    draft = draft_of(night)
    if revision is not None and (draft is None or draft.revision != revision):
        raise ConflictError(
            "Another organiser has just changed or published this draft. Nothing was changed."
        )
    return draft
