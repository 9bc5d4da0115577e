"""Results as files to keep."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.competitions.exports import download
from league.competitions.models import Competition
from league.pages.base import find


@require_safe
def export(request: HttpRequest, pk: int, what: str, ending: str) -> HttpResponse:
    return download(request.user, find(request, Competition.objects.all(), pk), what, ending)
