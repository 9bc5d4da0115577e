"""A club's front page, which opens on what is happening, and the addresses that lead to what is current."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count, F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from league import demo
from league.clubs.access import is_organiser, is_owner
from league.clubs.models import Club
from league.competitions.from_players.fixtures import held_up
from league.competitions.models import Competition, Event, Night
from league.competitions.nights.drafts import draft_of
from league.competitions.ranking.amounts import Amount, Unit
from league.competitions.ranking.rows import Standing
from league.competitions.seating.tables import open_tables
from league.competitions.setup import tonight as starting
from league.competitions.standings import happening, honours
from league.live.views import Watch
from league.pages.clubs.publishing import progress_of, progress_revision
from league.pages.common.actions import organisers_post
from league.pages.common.forms import posted
from league.pages.common.lookups import find, show_live
from league.pages.common.wifi import is_over_wifi
from league.pages.game.rules_form import LEADING_PRESETS, PRESET_WORDS
from league.pages.players.sign_ups import page_of_link

_LEADERS = 5


@require_safe
@gzip_page
def club(request: HttpRequest, pk: int) -> HttpResponse:
    club = find(request, Club.objects.all(), pk)
    tonight = happening.night_under_way(club)
    publishing = progress_of(club) if is_organiser(request.user, club) else None

    # A stranger's sign-up changes no revision, so an organiser's page finds it at its next check.
    sign_ups = _waiting_sign_ups(club) if publishing else []

    def context() -> dict[str, Any]:
        competitions = list(club.competitions.select_related("event"))
        for_everyone: dict[str, Any] = whats_on(club, tonight) | {
            "tonight": tonight,
            "demo_seat": demo.waiting_seat() if club.is_demo else None,
            "brackets": _as_wholes(
                happening.brackets_under_way(club).filter(has_bots=False).select_related("event")
            ),
            "of_people": _as_wholes(each for each in competitions if not each.has_bots),
            "unfinished_events": {each.event_id for each in competitions if not each.is_finished},
            "of_bots": [each for each in competitions if each.has_bots],
        }
        if for_everyone["of_bots"] and not for_everyone["of_people"] and not club.players.exists():
            # The club runs only contests of bots, so its latest one is what is happening.
            for_everyone["contest"] = max(
                for_everyone["of_bots"], key=lambda each: (each.is_running, each.is_open, each.pk)
            )
        if winners := for_everyone.get("winners"):
            for_everyone["what_the_winners_did"] = _what_the_winners_did(
                for_everyone["last_night"], winners, is_decided=for_everyone["is_decided"]
            )
        if tonight:
            playing = sum(open_tables(night).count() for night in tonight.in_the_room)
            for_everyone |= {"sitting": tonight.sittings.last(), "playing": playing}
        if publishing is None:
            return for_everyone
        to_do = {"sign_ups": sign_ups, "held_up": held_up(club).total}
        return for_everyone | publishing | to_do | _for_the_organiser(request, club, for_everyone["season"])

    revision = (
        happening.revision_of(club),
        tonight and tonight.pk,
        publishing and progress_revision(publishing),
        sign_ups,
    )
    return show_live(request, "clubs/club.html", club, Watch(club), revision, context)


def _what_the_winners_did(night: Night, winners: Sequence[Standing], *, is_decided: bool) -> str:
    """Return the line that goes under their names."""
    unit = Unit.LEAGUE_POINTS if night.competition.ranks_on_league_points else Unit.POINTS
    if is_decided:
        # Translators: This stands under the winners' names. The score is such as "55 points".
        line = ngettext("won the night with %(score)s", "shared the night with %(score)s", len(winners))
    else:
        line = ngettext(
            "leads with %(score)s. Some results are still to come.",
            "lead with %(score)s. Some results are still to come.",
            len(winners),
        )
    return line % {"score": Amount(winners[0].score, unit)}


def _waiting_sign_ups(club: Club) -> list[tuple[str, str, int]]:
    """Return the page, the name and the number of requests of each sign-up link that has any to answer."""
    links = club.sign_up_links.filter(sign_ups__isnull=False, sign_ups__player=None).select_related(
        "competition"
    )
    return [
        (page_of_link(link), str(link), link.waiting) for link in links.annotate(waiting=Count("sign_ups"))
    ]


def _as_wholes(competitions: Iterable[Competition]) -> list[Competition | Event]:
    """Return the competitions, with each event once in place of its own."""
    return list(dict.fromkeys(competition.event or competition for competition in competitions))


def whats_on(club: Club, tonight: Night | None) -> dict[str, Any]:
    """The next night, the last night's winners and the season's leaders."""
    # Of tiers, the leaders are those of the top one.
    tonight = tonight and tonight.in_the_room[0]
    season = tonight.competition if tonight else happening.current_season(club)
    next_night = happening.next_night(club)
    found: dict[str, Any] = {
        "season": season,
        "next_night": next_night,
        # After midnight, a night that has yet to start is still today's to those who are waiting for it.
        "today": min(club.today(), next_night.date) if next_night else club.today(),
    }
    if season:
        rows, leaves_out_tonight = honours.quick_standings(season, tonight)
        found |= {"leaders": honours.leaders(rows, _LEADERS), "leaves_out_tonight": leaves_out_tonight}
    finished = (
        honours.with_titles(club).filter(has_bots=False).order_by(F("finished_at").desc(nulls_last=True))
    )
    if (season is None or season.is_finished) and (latest := finished.first()):
        latest = next(tier for tier in latest.tiers if tier.is_finished)
        found |= {"latest": latest, "titles": honours.titles(latest)}
    if last := happening.last_night(club, tonight):
        steps = honours.podium(honours.night_standings(last))
        found |= {
            "last_night": last,
            "winners": steps[0][1] if steps else [],
            "is_decided": honours.is_decided(last),
        }
    return found


def _for_the_organiser(request: HttpRequest, club: Club, season: Competition | None) -> dict[str, Any]:
    has_season = season is not None and not season.is_finished
    nights_today = list(season.nights.filter(date=club.today())) if season and has_season else []
    return {
        "is_owner": is_owner(request.user, club),
        "is_over_wifi": is_over_wifi(request),
        "has_players": club.players.filter(is_active=True).exists(),
        "has_season": has_season,
        "today_is_over": bool(nights_today) and all(night.is_closed for night in nights_today),
        "presets": {name: PRESET_WORDS[name] for name in LEADING_PRESETS},
    }


class StartForm(forms.Form):
    preset = forms.ChoiceField(choices=[(name, name) for name in LEADING_PRESETS], required=False)


@organisers_post(Club.objects.all())
def start_tonight(request: HttpRequest, club: Club) -> HttpResponse:
    """Start tonight's night, and go to whichever step it has reached."""
    night = starting.start_tonight(request.user, club, **posted(request, StartForm))
    if draft_of(night):
        return redirect("draft", night.pk)
    return redirect(night) if night.sittings.exists() else redirect("attendance", night.pk)


@require_safe
def current_standings(request: HttpRequest, pk: int) -> HttpResponse:
    club = find(request, Club.objects.all(), pk)
    competition = happening.current_standings(club)
    if competition is None:
        messages.info(request, _("There are no standings yet."))
    return redirect(competition or club)
