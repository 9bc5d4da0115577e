"""A ladder's page, once it has started."""

import datetime as dt
from typing import Any

from babel.dates import format_datetime
from django.db.models import Count, Max, Q
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from league.arena.delays import delay_of_ladder
from league.bots.models import Version
from league.clubs.access import is_organiser
from league.competitions.models import Competition
from league.competitions.models.bot_play import Ladder
from league.competitions.ranking.rows import Standing
from league.competitions.seating.contestants import unsettled_entries
from league.competitions.seating.ladder_budget import Budget
from league.competitions.setup.ladder_closing import why_it_stays_closed
from league.competitions.standings.competitions import champions, how_it_ranks, small_print, standings
from league.core.words import active_locale, percent
from league.live.views import Sharing, Watch
from league.pages.brackets.bracket import bracket_page
from league.pages.brackets.entries import class_summary, entries_context, owner_notes
from league.pages.common.charts import ChartLine, line_chart
from league.pages.common.lookups import show_live

_LINES_IN_THE_CHART = 6
# The bars are drawn on this scale, in points of rating, and anything beyond it is drawn at its end.
_LOWEST, _HIGHEST = 40, 56
_RECHECK_SECONDS = 5
#: For the chart's labels, by the least time that it must span.
_TIME_PATTERNS = [
    (dt.timedelta(days=4), "d MMM"),
    (dt.timedelta(hours=12), "EEE HH:mm"),
    (dt.timedelta(minutes=10), "HH:mm"),
    (dt.timedelta.min, "HH:mm:ss"),
]


def ladder_page(request: HttpRequest, competition: Competition) -> HttpResponse:
    if competition.is_open:
        return bracket_page(request, competition)
    ladder = competition.ladder
    delay = delay_of_ladder(competition)
    is_playing = competition.is_running and (ladder.tables.exists() or ladder.rests_until <= timezone.now())

    def context() -> dict[str, Any]:
        rows = list(standings(competition))
        owners = owner_notes(request, competition)
        own_versions = {pk: note["version"] for pk, note in owners.items() if note["is_own"]}
        about = {
            "competition": competition,
            "summary": competition.get_format_display(),
            "ladder": ladder,
            "delay": delay,
            "is_playing": is_playing,
            "is_open_for_play": competition.is_running and not ladder.closed_at,
            "can_be_reopened": ladder.closed_at and not why_it_stays_closed(competition),
            "budget": Budget(ladder),
            "rows": [(row, _bar(row)) for row in rows],
            "even": _across(50),
            "unsettled": unsettled_entries(competition) if competition.is_running else [],
            "successors": [row.entry.successor for row in rows if hasattr(row.entry, "successor")],
            "owners": owners,
            "own_versions": own_versions,
            "champions": champions(rows),
            "chart": _chart(ladder, rows, list(own_versions)),
            "how_it_ranks": how_it_ranks(competition),
            "small_print": small_print(competition),
        }
        if competition.is_running:
            return about | entries_context(request, competition)
        if is_organiser(request.user, competition.club):
            return about | class_summary(request, competition)
        return about

    today = competition.club.today()
    sharing = _sharing(request, competition)
    own_stamp = sharing.stamps[sharing.member] if sharing else None
    revision = (competition.revision, delay, is_playing, competition.takes_registrations, today, own_stamp)
    watch = Watch(competition, _RECHECK_SECONDS, sharing=sharing)
    return show_live(request, "brackets/ladder.html", competition, watch, revision, context)


def _sharing(request: HttpRequest, competition: Competition) -> Sharing | None:
    """Let signed-in readers share the standings. Visitors share the whole page already, and organisers see more."""
    if not request.user.is_authenticated or is_organiser(request.user, competition.club):
        return None
    settings = model_to_dict(competition, exclude=["revision"])
    finals = list(competition.fed_competitions.values_list("pk", "name", "status"))
    for_everyone = (competition.club.revision, settings, competition.takes_registrations, finals)
    own: dict[int | None, list[object]] = {
        user: [] for user in competition.entrants.values_list("user", flat=True)
    }
    entries = competition.entries.filter(version__bot__owner__in=own).order_by("pk")
    for user, *entry in entries.values_list("version__bot__owner", "pk", "version", "takes_challenges"):
        own[user].append(entry)
    versions = Version.objects.filter(bot__owner__in=own).order_by().values_list("bot__owner")
    tried = Count("pk", filter=Q(trial__done=True))
    for user, *uploads in versions.annotate(latest=Max("pk"), count=Count("pk"), tried=tried):
        own[user].append(uploads)
    stamps = {user: (for_everyone, theirs) for user, theirs in own.items()}
    # Everyone who has not joined sees the same, and is given the one member, None.
    member = request.user.pk if request.user.pk in own else None
    return Sharing(member, {**stamps, None: for_everyone})


def _across(rating: float) -> float:
    """How far along a bar's scale a rating is, out of 100."""
    return round(100 * (min(_HIGHEST, max(_LOWEST, rating)) - _LOWEST) / (_HIGHEST - _LOWEST), 1)


def _bar(row: Standing) -> dict[str, float] | None:
    if row.interval is None:
        return None
    low, high = row.interval
    return {"from": _across(low), "to": _across(high), "at": _across(row.score), "margin": (high - low) / 2}


def _chart(ladder: Ladder, rows: list[Standing], own: list[int]) -> dict[str, Any] | None:
    """The reader's own bots, and then the leaders."""
    moments = ladder.history[1:]
    if len(moments) < 3:
        return None
    rated = [row.entry for row in rows if row.interval]
    shown = sorted(rated, key=lambda entry: entry.pk not in own)[:_LINES_IN_THE_CHART]
    lines = [
        ChartLine(entry.name, [moment["shares"].get(str(entry.pk)) for moment in moments]) for entry in shown
    ]
    # The first ratings swing widely, and would flatten the rest.
    later = [value for line in lines for value in line.values[len(moments) // 5 :] if value is not None]
    if not later:
        return None
    zone = ladder.competition.club.zone
    times = [dt.datetime.fromisoformat(moment["at"]).astimezone(zone) for moment in moments]
    span = times[-1] - times[0]
    pattern = next(pattern for shortest, pattern in _TIME_PATTERNS if span >= shortest)
    labels = [format_datetime(time, pattern, locale=active_locale()) for time in times]
    return line_chart(labels, lines, min(later), max(later), percent)
