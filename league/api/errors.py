"""Turning refusals into responses."""

from typing import Any

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from games.errors import GarbageError
from league.core.errors import ConflictError, NotFoundError, QuestionError, TooFastError
from league.core.saving import deleted_meanwhile


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    """Answer the services' refusals as DRF answers its own."""
    if isinstance(error, RecursionError):
        return Response({"detail": "The body is nested too deeply."}, 400)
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
    """A program gets JSON here too. Addresses with no final slash are left for Django to redirect."""
    return JsonResponse({"detail": "There is nothing at this address."}, status=404)
