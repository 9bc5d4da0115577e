"""A night's next seating while it is a draft: drawing it, changing it, and checking it before it is published."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import asdict

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.errors import RulesError
from games.seeds import derive, shuffled
from league.clubs.access import Actor
from league.clubs.models import Player
from league.competitions.guards import begin_night_change, require_can_play, require_results
from league.competitions.models import Competition, Draft, Night, Seat, SeatingPlan
from league.competitions.nights.attendance import players_here
from league.competitions.nights.tiers import fix_field, table_numbers
from league.competitions.seating.loading import past_players, room_of_players, unmet_wishes
from league.competitions.seating.searching import atomic_but_for_searches, search
from league.competitions.seating.tables import open_tables
from league.competitions.standings.competitions import standings
from league.core.errors import ConflictError, RefusedError
from league.core.words import listed
from league.planning.seating import Seating, opening_plan, repeats, seat_by_standing, seat_next
from league.revisions import new_revision


def draft_of(night: Night) -> Draft | None:
    """Return the night's draft, without anyone who has gone since it was drawn."""
    draft = Draft.objects.filter(night=night).first()
    if draft:
        for gone in set(draft.players) - players_here(night):
            draft.replace(gone, None)
    return draft


def current_draft(night: Night, revision: int | None) -> Draft | None:
    """Return the night's draft, provided that it is still the revision that the organiser was looking at."""
    draft = draft_of(night)
    if revision is not None and (draft is None or draft.revision != revision):
        raise ConflictError(
            _("Another organiser has just changed or published this draft. Nothing was changed.")
        )
    return draft


@atomic_but_for_searches
def draw_draft(actor: Actor, night: Night, *, by_standing: bool = False) -> Draft:
    """Seat everyone who is here: with new opponents, or with their neighbours in the standings."""
    begin_night_change(actor, night)
    season = night.competition
    here = sorted(players_here(night))
    past = past_players(season.sittings.all())
    # The earlier draft goes into the seed, so that drawing again gives another seating.
    earlier = Draft.objects.filter(night=night).first()
    seed = derive(season.seed, "seating", len(past), earlier.revision if earlier else "")
    if by_standing:
        seating = _with_neighbours(season, here, past, seed)
    else:
        seating = _with_new_opponents(season, here, past, seed)
    return set_draft(actor, night, seating.tables, seating.sitting_out)


def _with_neighbours(season: Competition, here: list[int], past: list[Seating], seed: str) -> Seating:
    require_results(season)
    ranks = {row.entry.player_id: row.rank for row in standings(season)}
    unranked = len(ranks) + 1
    ranked = sorted(shuffled(here, seed), key=lambda player: ranks.get(player, unranked))
    return search(seat_by_standing, ranked, room_of_players(season), past, seed)


def _with_new_opponents(season: Competition, here: list[int], past: list[Seating], seed: str) -> Seating:
    room = room_of_players(season)
    if not past:
        sittings = [asdict(planned) for planned in search(opening_plan, here, room, seed)]
        SeatingPlan.objects.update_or_create(season=season, defaults={"sittings": sittings})
    saved = SeatingPlan.objects.filter(season=season).first()
    plan = [Seating(**planned) for planned in saved.sittings] if saved else []
    return search(seat_next, here, room, past, seed, plan)


@transaction.atomic
def set_draft(
    actor: Actor,
    night: Night,
    tables: Sequence[Sequence[int]],
    sitting_out: Sequence[int] = (),
    revision: int | None = None,
    left_out: Collection[int] | None = None,
) -> Draft:
    """Make the draft these tables of player ids. Their sizes are checked only when it is published.

    Unless `left_out` says otherwise, everyone else who is here now is being left out on purpose.
    """
    begin_night_change(actor, night)
    fix_field(night.competition)
    draft = current_draft(night, revision) or Draft(night=night)
    draft.tables = [list(table) for table in tables if table]
    draft.sitting_out = list(sitting_out)
    require_can_play(night.competition, set(draft.players))
    for player, count in Counter(draft.players).items():
        if count > 1:
            raise RefusedError(_("%(name)s is listed twice.") % {"name": night.club.players.get(pk=player)})
    night.attendance.add(*draft.players)
    draft.left_out = sorted(players_here(night) - set(draft.players) if left_out is None else left_out)
    draft.revision = new_revision()
    draft.save()
    return draft


def swap_players(actor: Actor, draft: Draft, players: Sequence[int], revision: int) -> None:
    """Give each of two players the other's place."""
    if len(players) != 2:
        raise RefusedError(_("Tick two people to swap."))
    first, second = players
    other = {first: second, second: first}

    def swapped(group: list[int]) -> list[int]:
        return [other.get(player, player) for player in group]

    tables = [swapped(table) for table in draft.tables]
    set_draft(actor, draft.night, tables, swapped(draft.sitting_out), revision, draft.left_out)


def move_players(actor: Actor, draft: Draft, players: Sequence[int], to: int | None, revision: int) -> None:
    """Move players to a table, by its number. The next number is a new table, and the one after that sits out."""
    groups: list[list[int]] = [*draft.tables, [], draft.sitting_out]
    if not players or to is None or not 1 <= to <= len(groups):
        raise RefusedError(_("Tick who is to move, and choose where to."))
    groups = [[player for player in group if player not in players] for group in groups]
    groups[to - 1].extend(players)
    *tables, sitting_out = groups
    set_draft(actor, draft.night, tables, sitting_out, revision, draft.left_out)


def problems_in(draft: Draft) -> list[str]:
    """Return a sentence for each thing that stops the draft from being published."""
    night = draft.night
    problems = [] if draft.tables else [_("Nobody is seated.")]
    for number, table in zip(table_numbers(night, len(draft.tables)), draft.tables, strict=True):
        try:
            night.competition.rules.sides(len(table))
        except RulesError as error:
            problems.append(_("Table %(number)s: %(problem)s") % {"number": number, "problem": error})
    drafted = set(draft.players)
    in_play = Seat.objects.filter(table__in=open_tables(night), outcome=Seat.Outcome.PLAYING)
    busy = {
        number
        for number, player in in_play.values_list("table__number", "entry__player")
        if player in drafted
    }
    if busy:
        still_playing = ngettext(
            "Finish or end the games in play first. Still playing: table %(numbers)s.",
            "Finish or end the games in play first. Still playing: tables %(numbers)s.",
            len(busy),
        )
        problems.append(still_playing % {"numbers": listed(sorted(busy))})
    return problems


def ticked_since(draft: Draft) -> QuerySet[Player]:
    """Return the players who have been ticked off since the draft was made, and are not in it."""
    ids = players_here(draft.night).difference(draft.players, draft.left_out)
    return Player.objects.filter(pk__in=ids)


def decks_needed(draft: Draft) -> int:
    rules = draft.night.competition.rules
    return sum(rules.decks(len(table)) for table in draft.tables)


def repeats_in(draft: Draft) -> int:
    season = draft.night.competition
    past = past_players(season.sittings.all())
    return repeats(Seating(draft.tables, draft.sitting_out), past, room_of_players(season))


def unmet_in(draft: Draft) -> list[str]:
    season = draft.night.competition
    unmet = unmet_wishes(season, Seating(draft.tables, draft.sitting_out))
    if season.max_tables and len(draft.tables) > season.max_tables:
        limit = ngettext("No more than %(count)s table", "No more than %(count)s tables", season.max_tables)
        unmet.append(limit % {"count": season.max_tables})
    return unmet
