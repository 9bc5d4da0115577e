"""Asking before a change gives or takes away a title, where the change has no preview of its own."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from django.http import HttpRequest
from django.utils.text import get_text_list

from league.competitions.models import Competition
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.standings.previews import TitleChange, names_by_title, title_changes, title_holders
from league.core.errors import QuestionError
from league.pages.common.actions import all_or_nothing

_T = TypeVar("_T")


@atomic_but_for_searches
def change_minding_titles(
    request: HttpRequest, competitions: Sequence[Competition], change: Callable[[], _T]
) -> _T:
    """Make the change. If a title changes hands, roll it back and ask, unless the request has the answer."""
    with all_or_nothing(request):
        before = [_holders(competition) for competition in competitions]
        result = change()
        sentences = [
            _in_words(competition, each)
            for competition, was in zip(competitions, before, strict=True)
            for each in title_changes(was, _holders(competition))
        ]
        if sentences and request.POST.get("titles") != "change":
            raise QuestionError(" ".join(sentences), {"change": "Go ahead"}, "titles")
    return result


def _holders(competition: Competition) -> dict[str, list[str]]:
    return names_by_title(title_holders(Competition.objects.get(pk=competition.pk)))


def _in_words(competition: Competition, change: TitleChange) -> str:
    title = "champion" if change.title == "Champion" else change.title
    was = get_text_list(list(change.was), "and")
    now = get_text_list(list(change.now), "and")
    if not now:
        return f"In {competition}, {was} would no longer be {title}."
    if not was:
        return f"In {competition}, {now} would become {title}."
    return f"In {competition}, {now} would replace {was} as {title}."
