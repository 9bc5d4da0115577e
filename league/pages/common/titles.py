"""Asking before a change gives or takes away a title, where the change has no preview of its own."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from django.http import HttpRequest
from django.utils.translation import gettext as _

from league.competitions.models import Competition
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.standings.previews import TitleChange, names_by_title, title_changes, title_holders
from league.competitions.standings.titles import Title
from league.core.errors import QuestionError
from league.core.words import listed, with_single_stops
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
            raise QuestionError(" ".join(sentences), {"change": _("Go ahead")}, "titles")
    return result


def _holders(competition: Competition) -> dict[Title, list[str]]:
    return names_by_title(title_holders(Competition.objects.get(pk=competition.pk)))


def _in_words(competition: Competition, change: TitleChange) -> str:
    sentence = _about_a_division(change) if change.title.division else _about_the_champion(change)
    names = {"was": listed(change.was), "now": listed(change.now)}
    return with_single_stops(
        sentence % {"competition": competition, "division": change.title.division, **names}
    )


def _about_the_champion(change: TitleChange) -> str:
    if not change.now:
        return _("In %(competition)s, %(was)s would no longer be champion.")
    if not change.was:
        return _("In %(competition)s, %(now)s would become champion.")
    return _("In %(competition)s, %(now)s would replace %(was)s as champion.")


def _about_a_division(change: TitleChange) -> str:
    if not change.now:
        return _("In %(competition)s, %(was)s would no longer be %(division)s champion.")
    if not change.was:
        return _("In %(competition)s, %(now)s would become %(division)s champion.")
    return _("In %(competition)s, %(now)s would replace %(was)s as %(division)s champion.")
