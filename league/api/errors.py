"""Turning refusals into responses, and describing those in the OpenAPI document."""

from typing import Any

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from games.errors import GarbageError
from league.core.database import is_disk_full, report_disk_full
from league.core.errors import ConflictError, NotFoundError, QuestionError, TooFastError
from league.core.saving import deleted_meanwhile

_REFUSALS = {
    "400": "Refused. `detail` says why, or each field at fault has a list of messages.",
    "401": "A token is needed, or this one is not valid.",
    "403": "You may see this, but not do that.",
    "404": "There is no such thing, or it is hidden from you.",
    "409": "Somebody else changed it first, or it needs one of `answers` in `field`.",
    "415": "The body must be JSON.",
    "429": "Too fast. Retry-After says for how many seconds to wait.",
}
_REFUSAL = {
    "type": "object",
    "properties": {
        "detail": {"type": "string"},
        "field": {"type": "string"},
        "answers": {"type": "object", "additionalProperties": {"type": "string"}},
    },
    "additionalProperties": True,
}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    """Answer the services' refusals as DRF answers its own."""
    if isinstance(error, RecursionError):
        return Response({"detail": _("The body is nested too deeply.")}, 400)
    if is_disk_full(error):
        return Response({"detail": report_disk_full(error)}, 503)
    if isinstance(error, NotFoundError):
        return Response({"detail": str(error)}, 404)
    if isinstance(error, ObjectDoesNotExist):
        error = deleted_meanwhile(error)
    if isinstance(error, TooFastError):
        return Response({"detail": str(error)}, 429, headers={"Retry-After": str(error.wait)})
    if isinstance(error, QuestionError):
        return Response({"detail": str(error), "field": error.field, "answers": error.answers}, 409)
    if isinstance(error, GarbageError):
        return Response({"detail": str(error)}, 409 if isinstance(error, ConflictError) else 400)
    if isinstance(error, ValidationError):
        error = serializers.ValidationError(serializers.as_serializer_error(error))
    return exception_handler(error, context)


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    """Answer an unknown address in JSON. Addresses with no final slash are left for Django to redirect."""
    return JsonResponse({"detail": _("There is nothing at this address.")}, status=404)


def add_refusals(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Refusal"] = _REFUSAL
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    for operations in result["paths"].values():
        for method, operation in operations.items():
            for status, description in _REFUSALS.items():
                is_only_for_changes = status in ("409", "415")
                if method != "get" or not is_only_for_changes:
                    operation["responses"][status] = {"description": description, "content": content}
    return result
