"""Where everyone is sitting, for the phones that have marked a player as their own. They all get the same reply."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from league.clubs.models import Club
from league.competitions.models import Night
from league.competitions.standings import happening
from league.competitions.standings.whereabouts import whereabouts
from league.core.cache import Cache
from league.live.views import Watch, live_json
from league.pages.common.lookups import find

_REPLIES = Cache(20)


@require_safe
@gzip_page
def seating(request: HttpRequest, pk: int) -> HttpResponse:
    club = find(request, Club.objects.all(), pk)
    tonight = happening.night_under_way(club)
    revision = (happening.revision_of(club), tonight and tonight.pk)

    def reply() -> HttpResponse:
        body = _REPLIES.get((pk, revision), lambda: json.dumps(_seating(club, tonight)))
        return HttpResponse(body, "application/json")

    return live_json(request, Watch(club), revision, reply)


def _seating(club: Club, tonight: Night | None) -> dict[str, Any]:
    """It holds no scores, so that a stream sends it again only when somebody moves."""
    tables, sitting_out = whereabouts(club, tonight)
    return {
        "names": dict(club.players.filter(is_erased=False).order_by("pk").values_list("pk", "public_name")),
        "tables": [table._asdict() for table in tables],
        "sittingOut": sitting_out,
    }
