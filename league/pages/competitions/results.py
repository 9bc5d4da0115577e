"""Results to pass on: as a picture and a few lines for a group chat, and as a frame for a club's own web site."""

from collections.abc import Sequence
from typing import Any

from csp.decorators import csp_replace
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from league.clubs.access import share_keys, visible
from league.clubs.models import Club
from league.competitions.formats import format_of
from league.competitions.models import Competition, Night
from league.competitions.ranking.rows import Standing
from league.competitions.scoring.links import is_open
from league.competitions.standings import honours
from league.competitions.standings.competitions import how_it_ranks, standings
from league.competitions.standings.tiers import moves_of
from league.core.addresses import for_others
from league.core.words import figure, number, percent
from league.pages.common.lookups import find, find_own, page_of, show
from league.pages.nights.night import NIGHTS
from league.publishing.changes import still_to_go
from league.publishing.routes import file_for
from league.publishing.services import publication_of

_ROWS_IN_A_PICTURE = 40
_PLACES_IN_A_MESSAGE = 10
_ROWS_IN_A_FRAME = 100
_COMPETITIONS = Competition.objects.select_related("club")


@require_safe
def share_night(request: HttpRequest, pk: int) -> HttpResponse:
    night = find(request, NIGHTS, pk)
    if is_open(night):
        messages.info(request, _("The results can be shared once the night is closed."))
        return redirect(night)
    return _share(request, night, night.competition, honours.night_standings(night), night=night)


@require_safe
def share_competition(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find(request, _COMPETITIONS, pk)
    if not competition.is_finished:
        messages.info(request, _("The results can be shared once it has finished."))
        return redirect(competition)
    return _share(request, competition, competition, standings(competition))


def _share(
    request: HttpRequest,
    subject: Night | Competition,
    competition: Competition,
    rows: Sequence[Standing],
    **context: Any,
) -> HttpResponse:
    """The picture and the text are for the whole club, so they are in its language."""
    with translation.override(competition.club.language):
        picture = _picture(subject, competition, rows)
        lines = [*_message(competition, picture, len(rows)), _link_from_home(request, subject)]
    context |= {"results": picture, "message": "\n".join(filter(None, lines))}
    return show(request, "competitions/share.html", subject, competition=competition, **context)


def _picture(
    subject: Night | Competition, competition: Competition, rows: Sequence[Standing]
) -> dict[str, Any]:
    """Return what results/picture.js draws."""
    club = competition.club
    shown = rows[:_ROWS_IN_A_PICTURE]
    is_decided = not isinstance(subject, Night) or honours.is_decided(subject)
    heading = capfirst(str(subject)) if isinstance(subject, Night) else str(subject)
    steps = honours.podium(rows) if is_decided else []
    return {
        "club": _("%(club)s (demo data)") % {"club": club} if club.is_demo else club.name,
        "heading": heading if is_decided else _("%(date)s, so far") % {"date": heading},
        "podium": [{"rank": rank, "names": [row.entry.name for row in level]} for rank, level in steps],
        "rows": [_line(competition, row) for row in shown if not row.entry.is_yardstick],
        "footnote": _footnote(competition, len(rows) - len(shown)),
    }


def _message(competition: Competition, picture: dict[str, Any], row_count: int) -> list[str]:
    """Return the top of the picture as lines of text."""
    shown = [line for line in picture["rows"] if line["rank"] <= _PLACES_IN_A_MESSAGE]
    left_out = max(0, row_count - _ROWS_IN_A_PICTURE) + len(picture["rows"]) - len(shown)
    with_score = pgettext("results as text", "%(rank)s. %(name)s: %(score)s")
    return [
        pgettext("results as text", "%(club)s: %(heading)s") % picture,
        *(with_score % line if line["score"] else f"{line['rank']}. {line['name']}" for line in shown),
        _footnote(competition, left_out),
    ]


def _line(competition: Competition, row: Standing) -> dict[str, Any]:
    score = ""
    if row.interval:
        score = percent(row.score / 100)
    elif format_of(competition).adds_up_points:
        score = figure(row.score)
    return {"rank": row.rank, "name": row.entry.name, "score": score, "hasMedal": row.is_on_podium}


def _footnote(competition: Competition, left_out: int) -> str:
    sentences = []
    if left_out:
        more = ngettext("And %(count)s more.", "And %(count)s more.", left_out)
        sentences.append(more % {"count": number(left_out)})
    if format_of(competition).adds_up_points:
        sentences.append(
            _("In league points.") if competition.ranks_on_league_points else _("In tournament points.")
        )
    return " ".join(sentences)


def _link_from_home(request: HttpRequest, subject: Night | Competition) -> str:
    """Return a link to these results that opens away from the room, if there is one that needs no key."""
    club = subject.club
    publication = publication_of(club)
    if publication.address and publication.published_at and not still_to_go(publication):
        return f"{publication.address}{file_for(subject.get_absolute_url())}"
    is_online = settings.SITE_URL.startswith("https://") and club.visibility == Club.Visibility.LISTED
    return for_others(request, subject.get_absolute_url()) if is_online else ""


def _frame_key(competition: Competition) -> str:
    """Return a key that opens these standings alone. The club's own link would give its venue to every visitor."""
    signed = f"{competition.club.share_key}/{competition.pk}"
    return salted_hmac("embedded standings", signed, algorithm="sha256").hexdigest()[:24]


@require_safe
@xframe_options_exempt
@csp_replace({"frame-ancestors": ["*"]})  # type: ignore[arg-type]
def embed(request: HttpRequest, pk: int) -> HttpResponse:
    """Any site can frame this, so it shows what a stranger may see even to someone who is signed in."""
    competition = _COMPETITIONS.filter(pk=pk, club__visibility=Club.Visibility.UNLISTED).first()
    if competition is None or not constant_time_compare(
        request.GET.get("frame", ""), _frame_key(competition)
    ):
        competition = get_object_or_404(visible(AnonymousUser(), _COMPETITIONS, share_keys(request)), pk=pk)
    page = page_of(
        request,
        [] if competition.is_open else moves_of(competition).mark(standings(competition)),
        _ROWS_IN_A_FRAME,
    )
    context = {
        "club": competition.club,
        "competition": competition,
        "page": page,
        "standings": page,
        "how_it_ranks": how_it_ranks(competition),
        "standalone": True,
    }
    return render(request, "competitions/embed.html", context)


@login_required
@require_safe
def embedding(request: HttpRequest, pk: int) -> HttpResponse:
    """Give an organiser the HTML to paste."""
    competition = find_own(request, _COMPETITIONS, pk)
    is_unlisted = competition.club.visibility == Club.Visibility.UNLISTED
    path = reverse("embed", args=[pk], query={"frame": _frame_key(competition)} if is_unlisted else None)
    context = {"competition": competition, "path": path, "address": for_others(request, path)}
    return show(request, "competitions/embedding.html", competition, **context)
