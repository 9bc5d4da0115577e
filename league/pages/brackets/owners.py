"""Saying whose bot is whose, to those who may know."""

from typing import Any

from django.http import HttpRequest

from league.clubs.access import is_organiser
from league.competitions.models import Competition


def owner_notes(request: HttpRequest, competition: Competition) -> dict[int, dict[str, Any]]:
    """By entry. An organiser is told every owner, and anyone else only which bots are their own."""
    if not competition.has_bots or not request.user.is_authenticated:
        return {}
    entries = competition.entries.filter(version__bot__owner__isnull=False)
    if not is_organiser(request.user, competition.club):
        entries = entries.filter(version__bot__owner=request.user)
    rows = entries.values_list("pk", "version", "version__bot__owner", "version__bot__owner__username")
    return {
        pk: {"words": "yours" if owner == request.user.pk else f"by {username}", "version": version}
        for pk, version, owner, username in rows
    }
