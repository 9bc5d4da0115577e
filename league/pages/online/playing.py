"""The page on which a game is played or watched, and its replay for those who hold a key to it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from league.arena.stored_games import StoredGame, stored_online_game
from league.clubs import rate_limits
from league.competitions.models import Table
from league.core.errors import ConflictError, NotFoundError
from league.keys.authentication import require_grant
from league.keys.grants import GameGrant
from league.live.views import Watch, live_json
from league.online.loading import Revision, Viewer, load
from league.online.state import changes_between, state_of
from league.pages.common.lookups import find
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
    """Return a table's game for a watcher. It holds no key, which would outlast their right to see the club."""
    game, info = load(table=find(request, _ONLINE_TABLES, pk))

    def render_state() -> HttpResponse:
        return JsonResponse(state_of(Viewer(game, info), with_recent=True) | {"watch_key": None})

    watch = Watch(game, find_changes=changes_between if "changes" in request.GET else None)
    return live_json(request, watch, Revision.of(game), render_state)


def _finished(viewer: Viewer) -> StoredGame:
    try:
        return stored_online_game(viewer.game, viewer.info)
    except ConflictError as error:
        raise NotFoundError(str(error)) from None


@require_safe
@never_cache
@rate_limits.limited(rate_limits.HEAVY_PAGES)
def replay(request: HttpRequest, key: str) -> HttpResponse:
    viewer = require_grant(request, key, GameGrant).viewer
    context = replay_context(_finished(viewer)) | {
        "title": pgettext("noun", "Replay"),
        "game_title": viewer.info.title,
        "preset": viewer.game.preset,
        "record": reverse("play_record", args=[key]),
    }
    return render(request, "online/replay.html", context)


@require_safe
@never_cache
@gzip_page
@rate_limits.limited(rate_limits.HEAVY_PAGES)
def record(request: HttpRequest, key: str) -> HttpResponse:
    viewer = require_grant(request, key, GameGrant).viewer
    return record_response(_finished(viewer), f"online-{viewer.game.pk}")
