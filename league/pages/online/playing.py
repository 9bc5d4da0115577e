"""The page on which a game is played or watched, and its replay for those who hold a key to it."""

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from league.arena.stored_games import StoredGame, stored_online_game
from league.clubs import rate_limits
from league.competitions.models import Table
from league.core.errors import ConflictError, NotFoundError
from league.hosting.web.watching import WATCH_HEADER, Watch
from league.online.context import load
from league.online.state import etag_of, state_of
from league.online.visitors import Visitor, visitor_for_key
from league.pages.common.finding import find
from league.pages.online.common import visitor_at
from league.pages.tables.common import TABLES, show_table
from league.pages.tables.replays import record_response, replay_context

_ONLINE_TABLES = TABLES.filter(mode=Table.Mode.ONLINE, online_game__isnull=False)


@require_safe
def play(request: HttpRequest) -> HttpResponse:
    """It is the same for every game. The key follows the #, and only the page's script reads it."""
    return render(request, "online/play.html")


@require_safe
def watch(request: HttpRequest, pk: int) -> HttpResponse:
    return show_table(request, "online/watch.html", find(request, _ONLINE_TABLES, pk))


@require_safe
@never_cache
def watched_state(request: HttpRequest, pk: int) -> HttpResponse:
    """It holds no key, which would outlast the visitor's right to see the competition."""
    game, context = load(table=find(request, _ONLINE_TABLES, pk))
    etag = etag_of(game)
    if request.headers.get("If-None-Match") == etag:
        return HttpResponseNotModified()
    state = state_of(Visitor(game, context, None), with_recent=True) | {"watch_key": None}
    return JsonResponse(state, headers={"ETag": etag, WATCH_HEADER: Watch.of(game).as_header()})


def _finished(visitor: Visitor) -> StoredGame:
    try:
        return stored_online_game(visitor.game, visitor.context)
    except ConflictError as error:
        raise NotFoundError(str(error)) from None


@require_safe
@never_cache
@rate_limits.limited(rate_limits.HEAVY_PAGES)
def replay(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_at(request, visitor_for_key, key)
    context = replay_context(_finished(visitor)) | {
        "title": "Replay",
        "game_title": visitor.context.title,
        "preset": visitor.game.preset,
        "record": reverse("play_record", args=[key]),
    }
    return render(request, "online/replay.html", context)


@require_safe
@never_cache
@gzip_page
@rate_limits.limited(rate_limits.HEAVY_PAGES)
def record(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_at(request, visitor_for_key, key)
    return record_response(_finished(visitor), f"online-{visitor.game.pk}")
