"""The pad of a friendly that is played with real cards. It answers as a table's pad does."""

from typing import Any

from django.core.exceptions import PermissionDenied
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from league.api.authentication import HasKey, TokenAuthentication
from league.api.common import read_body
from league.api.pad import PadRoundSerializer, UndoSerializer
from league.api.pad_state import PadSerializer
from league.hosting.web.watching import WATCH_HEADER, Watch
from league.online import pads
from league.online.models import FriendlyPad


class FriendlyPadAuthentication(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[Any, Any]:
        try:
            return None, pads.pad_for_key(key)
        except PermissionDenied as refusal:
            raise AuthenticationFailed(str(refusal)) from None


class _Scheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = FriendlyPadAuthentication
    name = "friendlyPad"

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer", "description": "What follows the # in the pad's link."}


@extend_schema(responses=PadSerializer)
class FriendlyPadViewSet(ViewSet):
    authentication_classes = [FriendlyPadAuthentication]
    permission_classes = [HasKey]

    @extend_schema(responses={200: PadSerializer, 304: None})
    @action(detail=False)
    def table(self, request: Request) -> Response:
        """The game as its pad shows it."""
        pad: Any = request.auth
        if request.headers.get("If-None-Match") == _etag(pad):
            return Response(status=304)
        return _state(pad)

    @extend_schema(request=PadRoundSerializer)
    @action(detail=False, methods=["post"])
    def rounds(self, request: Request) -> Response:
        """Score a round. One that differs from what is saved gets a 409."""
        pad: Any = request.auth
        body = read_body(request, PadRoundSerializer)
        pads.record_round(
            pad, body["deal"], body["cleared"], blocked=body["blocked"], key=body.get("key", "")
        )
        return _state(pad)

    @extend_schema(request=UndoSerializer)
    @action(detail=False, methods=["post"])
    def undo(self, request: Request) -> Response:
        """Undo the latest round."""
        pad: Any = request.auth
        body = read_body(request, UndoSerializer)
        pads.undo_round(pad, body["deal"], body["cleared"], body.get("key", ""))
        return _state(pad)


def _etag(pad: FriendlyPad) -> str:
    return f'"{pad.revision}"'


def _state(pad: FriendlyPad) -> Response:
    sheet = pads.sheet_of_pad(pad)
    seats = range(1, sheet.players + 1)
    places: list[int | None] = list(sheet.places()) if sheet.over else [None] * sheet.players
    state = {
        "table": None,
        "title": "A friendly",
        "heading": "A friendly",
        "names": pad.names,
        "seats": list(seats),
        "places": places,
        "winners": [seat for seat in seats if places[seat - 1] == 1],
        "needs_play_off": False,
        "first_rounds": [1] * sheet.players,
        "left_after": [None] * sheet.players,
        "remarks": [""] * sheet.players,
        "reports": [1] * len(pad.rounds),
        "is_void": False,
        "stopped_early": False,
        "typed_totals": [],
        "sheet": sheet,
        "conflicts": [],
        "inserted": [],
        "options": pad.options,
        "planned_rounds": pad.options["rounds"],
        "last_call": False,
        "revision": pad.revision,
        "club": None,
        "people": [],
        "links": {
            "rules": pads.rules_path(pad),
            "results": None,
            "standings": None,
            "club": None,
        },
    }
    return Response(
        PadSerializer(state).data, headers={"ETag": _etag(pad), WATCH_HEADER: Watch.of(pad).as_header()}
    )
