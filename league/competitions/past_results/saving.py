"""Saving a sheet of past results in a season."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from league.clubs import groupings
from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.importing import Likeness, Match, import_roster, match_roster, require_unchanged
from league.clubs.models import Club, Grouping, Player
from league.clubs.names import NameStyle, lookalike_key, sort_key, tidy
from league.clubs.rosters.reading import Person
from league.clubs.rosters.rows import quoted, row_error
from league.competitions.guards import require_season, require_unfinished, require_year
from league.competitions.limits import MAX_IMPORTED_SCORES, MAX_NIGHTS
from league.competitions.locking import lock_all
from league.competitions.models import (
    Adjustment,
    Competition,
    ImportedScore,
    Night,
    ResultsImport,
    Sitting,
    made_up_names,
)
from league.competitions.nights.attendance import entries_for
from league.competitions.setup.creating import create_competition
from league.competitions.setup.finishing import mark_finished
from league.core.errors import RefusedError
from league.core.saving import reread, save_valid
from league.core.words import date_in_words, number
from league.revisions import new_revision

#: The time of a night that is known only from a sheet.
NO_TIME = dt.time(0)
_Scores = Mapping[dt.date, int]


@dataclass(frozen=True)
class Request:
    """A sheet as it has been read, and what the organiser chose in its preview."""

    people: Sequence[Person]
    #: By the number of a person's row.
    scores: Mapping[int, _Scores]
    #: These three are as for a roster.
    ticks: Mapping[int, bool] = field(default_factory=dict)
    revision: int | None = None
    style: NameStyle | None = None
    #: Whether new names are added as players who no longer come.
    as_former: bool = False


class Outcome(NamedTuple):
    season: Competition
    #: It is None if the season had every score already.
    saved: ResultsImport | None
    #: The dates that were given scores, in order.
    nights: list[dt.date]
    new_scores: int
    known_scores: int
    cautions: list[str]
    #: The numbers of the rows that were known by their scores, and so added nobody.
    recognised: list[int]


def require_takes_imports(season: Competition) -> None:
    require_season(season)
    if season.is_tier or season.is_fed:
        raise RefusedError(
            _("%(season)s shares its players with other competitions. Import into another season.")
            % {"season": season}
        )


def require_changeable(season: Competition) -> None:
    """A past season holds nothing but imports, so it need not be reopened for another."""
    if not season.is_past_season:
        require_unfinished(season)


@transaction.atomic
def import_past_season(actor: Actor, club: Club, name: str, request: Request) -> Outcome:
    """Import into a finished season of its own. A second sheet with the same name joins the first."""
    require_organiser(actor, club)
    require_unchanged(club, request.revision)
    lock_all(club)
    named = Competition(name=tidy(name)) if tidy(name) else _named_after_its_months(request)
    seasons = club.competitions.filter(format=Competition.Format.SEASON)
    if same := next((each for each in seasons if sort_key(str(each)) == sort_key(str(named))), None):
        if not same.is_past_season:
            raise RefusedError(
                _("There is already a season called %(name)s. Give this one another name.")
                % {"name": quoted(str(same))}
            )
        return _import_into(actor, same, request)
    people = _add_people(actor, club, request, {})
    season = _new_past_season(actor, club, named)
    outcome = _save(actor, season, request, people)
    if outcome.saved is None:
        raise RefusedError(_("Nobody who has a score is ticked, so there is nothing to import."))
    _require_not_a_copy(season)
    save_valid(outcome.saved, made_the_season=True)
    mark_finished(season)
    return outcome


def _named_after_its_months(request: Request) -> Competition:
    dates = [date for own in request.scores.values() for date in own]
    months = made_up_names.months(min(dates), max(dates))
    return Competition(name=f"{months['first']}/{months['last']}", made_up_name=months)


def _new_past_season(actor: Actor, club: Club, named: Competition) -> Competition:
    """It is ranked as its sheet was, by adding up every score, whatever the club does today."""
    season = create_competition(
        actor,
        club,
        format=Competition.Format.SEASON,
        name=named.name,
        made_up_name=named.made_up_name,
        ranking=Competition.Ranking.TOURNAMENT_POINTS,
        best_nights=None,
        min_nights=0,
        tie_breaks=[],
    )
    season.entries.all().delete()
    season.wishes.all().delete()
    return season


def _require_not_a_copy(season: Competition) -> None:
    """The same sheet under another name would give its players every title and point twice."""
    in_the_club = ImportedScore.objects.filter(entry__competition__club=season.club_id)
    own = _rows_of(in_the_club.filter(entry__competition=season))
    same_dates = in_the_club.filter(sitting__night__date__in=season.nights.values("date"))
    for other in Competition.objects.filter(pk__in=same_dates.values("entry__competition")).exclude(
        pk=season.pk
    ):
        theirs = _rows_of(same_dates.filter(entry__competition=other))
        if 2 * len(own & theirs) > len(own):
            refusal = _(
                "These results are in %(name)s already, so nothing was imported. "
                "To add nights to it, import into that season."
            )
            raise RefusedError(refusal % {"name": quoted(str(other))})


def _rows_of(scores: QuerySet[ImportedScore]) -> set[tuple[int, dt.date, int]]:
    return set(scores.values_list("entry__player", "sitting__night__date", "points"))


@transaction.atomic
def import_results(actor: Actor, season: Competition, request: Request) -> Outcome:
    """Add all of a sheet's scores that a season lacks, or none. A score that differs from a saved one is refused."""
    club = season.club
    require_organiser(actor, club)
    require_unchanged(club, request.revision)
    lock_all(club)
    reread(season)
    return _import_into(actor, season, request)


def _import_into(actor: Actor, season: Competition, request: Request) -> Outcome:
    require_takes_imports(season)
    with transaction.atomic():
        people = _add_people(actor, season.club, request, _saved_scores(season))
        outcome = _save(actor, season, request, people)
        if outcome.saved is None:
            # With no import to undo, it must not have added anybody either.
            transaction.set_rollback(True)
            return outcome
    require_changeable(season)
    if season.is_finished:
        mark_finished(season)
    return outcome


def _saved_scores(season: Competition) -> dict[int, dict[dt.date, int]]:
    """Return a season's imported scores by player, and then by date."""
    found: dict[int, dict[dt.date, int]] = defaultdict(dict)
    for player, date, points in _rows_of(ImportedScore.objects.filter(entry__competition=season)):
        found[player][date] = points
    return found


class _People(NamedTuple):
    #: The id of the player that each row stands for. A row that is left out has none.
    by_row: dict[int, int]
    added: list[int]
    recognised: list[int]


def _add_people(actor: Actor, club: Club, request: Request, saved: Mapping[int, _Scores]) -> _People:
    # A past sheet's houses are those of its own day, so they are not given to the roster's import.
    people = [person._replace(house="", division="") for person in request.people]
    matches = match_roster(actor, club, people)
    by_row = _under_other_names(matches, request, saved)
    recognised = list(by_row)
    ticks = {**request.ticks, **dict.fromkeys(recognised, False)}
    imported = import_roster(actor, club, people, ticks=ticks, style=request.style)
    by_row |= {row: player.pk for row, player in imported.by_row.items()}
    by_key = {lookalike_key(each.name): by_row[each.row] for each in reversed(people) if each.row in by_row}
    for person, likeness, player in matches:
        if person.row in by_row or person.is_outside:
            continue
        # In the preview, leaving one of these unticked says that it is the same person.
        if likeness == Likeness.LOOKALIKE and player:
            by_row[person.row] = player.pk
        elif likeness == Likeness.NAMESAKE and lookalike_key(person.name) in by_key:
            by_row[person.row] = by_key[lookalike_key(person.name)]
    added = sorted(player.pk for player in imported.added)
    if request.as_former:
        Player.objects.filter(pk__in=added).update(is_active=False)
    return _People(by_row, added, recognised)


def _under_other_names(
    matches: Sequence[Match], request: Request, saved: Mapping[int, _Scores]
) -> dict[int, int]:
    """In a sheet that was imported before, find by their scores those who have since been renamed or erased."""
    dates = {date for own in saved.values() for date in own}

    def earlier_scores(match: Match) -> frozenset[tuple[dt.date, int]]:
        own = request.scores.get(match.person.row, {})
        return frozenset((date, points) for date, points in own.items() if date in dates)

    named = {match.player.pk for match in matches if match.player and match.is_on_the_roster}
    if not named & saved.keys():
        return {}
    unnamed = defaultdict(list)
    for player in saved.keys() - named:
        unnamed[frozenset(saved[player].items())].append(player)
    strangers = [match for match in matches if not match.is_on_the_roster and not match.person.is_outside]
    return {match.person.row: same.pop() for match in strangers if (same := unnamed[earlier_scores(match)])}


def _save(actor: Actor, season: Competition, request: Request, people: _People) -> Outcome:
    new, known_count = _new_scores(season, request, people)
    if not new:
        return Outcome(season, None, [], 0, known_count, [], people.recognised)
    if ImportedScore.objects.filter(entry__competition=season).count() + len(new) > MAX_IMPORTED_SCORES:
        raise RefusedError(
            _("A season can have %(most)s imported scores.") % {"most": number(MAX_IMPORTED_SCORES)}
        )
    dates = sorted({date for _, date in new})
    sittings = _sittings_on(season, dates)
    entered_before = set(season.entries.values_list("pk", flat=True))
    entries = entries_for(season, {player for player, _ in new})
    saved = ResultsImport.objects.create(
        competition=season,
        builds_on_earlier=known_count > 0,
        players=people.added,
        entries=sorted(set(entries.values()) - entered_before),
    )
    ImportedScore.objects.bulk_create(
        ImportedScore(source=saved, sitting=sittings[date], entry_id=entries[player], points=points)
        for (player, date), points in new.items()
    )
    ticks = Night.attendance.through
    ticks.objects.bulk_create(
        ticks(night_id=sittings[date].night_id, player_id=player) for player, date in new
    )
    season.sittings.filter(night__date__in=dates).update(revision=new_revision())
    _give_groupings(actor, saved, request.people, people.by_row)
    nights = [sittings[date].night_id for date in dates]
    audit(actor, season.club, Action.RESULTS_IMPORTED, competition=season.pk, nights=nights)
    cautions = _cautions(season, {player for player, _ in new})
    return Outcome(season, saved, dates, len(new), known_count, cautions, people.recognised)


def _new_scores(
    season: Competition, request: Request, people: _People
) -> tuple[dict[tuple[int, dt.date], int], int]:
    """Return the scores to add, by player and date, and how many others the season has already."""
    saved = _saved_scores(season)
    new: dict[tuple[int, dt.date], int] = {}
    known_count = 0
    for person in request.people:
        player = people.by_row.get(person.row)
        if player is None:
            continue
        for date, points in request.scores.get(person.row, {}).items():
            if (player, date) in new:
                problem = _(
                    "%(name)s has %(points)s on %(date)s, "
                    "but an earlier row gives the same player a score for that night."
                )
                raise _refusal(problem, person, date, points=points)
            earlier = saved[player].get(date)
            if earlier is None:
                new[player, date] = points
            elif earlier == points:
                known_count += 1
            else:
                problem = _(
                    "%(name)s has %(points)s on %(date)s, but %(earlier)s was imported before. Undo that import first."
                )
                raise _refusal(problem, person, date, points=points, earlier=earlier)
    return new, known_count


def _refusal(problem: str, person: Person, date: dt.date, **scores: int) -> RefusedError:
    values = {"name": quoted(person.name), "date": date_in_words(date, "d MMMM y"), **scores}
    return RefusedError(str(row_error(person.row, problem % values)))


def _sittings_on(season: Competition, dates: Sequence[dt.date]) -> dict[dt.date, Sitting]:
    """Return the sitting of each imported night. A night that was scheduled, and never started, is used."""
    require_year(dates[0].year)
    if dates[-1] > season.club.today():
        refusal = _("%(date)s is still to come, so it can have no scores. Check the dates.")
        raise RefusedError(refusal % {"date": date_in_words(dates[-1], "d MMMM y")})
    nights = {
        night.date: night for night in season.nights.filter(date__in=dates).order_by("is_imported", "-time")
    }
    if season.nights.count() + len(dates) - len(nights) > MAX_NIGHTS:
        raise RefusedError(_("A season can have %(most)s nights.") % {"most": MAX_NIGHTS})
    unused = season.nights.filter(sittings=None, attendance=None)
    if in_use := season.nights.filter(date__in=dates, is_imported=False).exclude(pk__in=unused).first():
        raise RefusedError(
            _("%(night)s has been started on this site. Take that night out of the sheet.")
            % {"night": in_use}
        )
    sittings = {}
    for date in dates:
        night = nights.get(date) or Night(competition=season, date=date, time=NO_TIME)
        save_valid(night, is_imported=True, is_closed=True)
        sittings[date], _is_new = Sitting.objects.get_or_create(competition=season, night=night, number=1)
    return sittings


def _give_groupings(
    actor: Actor, saved: ResultsImport, people: Sequence[Person], by_row: Mapping[int, int]
) -> None:
    for kind in groupings.KINDS:
        names = {
            by_row[each.row]: name
            for each in people
            if each.row in by_row and (name := getattr(each, kind.WORD))
        }
        if names:
            _give_grouping(actor, saved, kind, names)
    saved.save()


def _give_grouping(
    actor: Actor, saved: ResultsImport, kind: type[Grouping], names: Mapping[int, str]
) -> None:
    """Put in a house, or a division, those who have none. Anyone who has another keeps it, except in this season."""
    season, word = saved.competition, kind.WORD
    club = season.club
    before = set(kind.of(club).values_list("pk", flat=True))
    named = groupings.groupings_named(actor, club, kind, names.values())
    saved.groupings[word] = sorted({each.pk for each in named.values()} - before)
    without = club.members.filter(pk__in=names, **{word: None}).values_list("pk", flat=True)
    saved.members[word] = [[player, named[names[player]].pk] for player in without]
    groupings.add_to_groupings(actor, club, kind, {player: names[player] for player in without})
    for name, grouping in named.items():
        listed = season.entries.filter(player__in=[player for player in names if names[player] == name])
        elsewhere = listed.filter(groupings_are_fixed=False).exclude(**{f"player__{word}": grouping})
        saved.fixed_entries += elsewhere.values_list("pk", flat=True)
        fixed = listed.filter(pk__in=saved.fixed_entries)
        fixed.fix_groupings("division", "house")
        fixed.update(**{word: grouping})


def _cautions(season: Competition, players: Collection[int]) -> list[str]:
    lumps = Adjustment.objects.filter(entry__competition=season, kind=Adjustment.Kind.BROUGHT_FORWARD)
    if not set(lumps.values_list("entry__player", flat=True)) & set(players):
        return []
    return [
        _("Some of these players have points brought forward. If those are for the same nights, remove them.")
    ]
