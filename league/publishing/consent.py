"""What an organiser is asked before a club's pages are put where anyone can read them."""

from collections.abc import Collection

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.clubs.models import Club
from league.core.errors import QuestionError

_WORDS = {
    "private": gettext_lazy("This club is private, so only its organisers can see it now."),
    "full_names": gettext_lazy(
        "The club's settings show players' full names, so the published pages would too."
    ),
}


def concerns(club: Club) -> list[str]:
    applies = {"private": club.visibility == Club.Visibility.PRIVATE, "full_names": club.full_names}
    return [concern for concern in _WORDS if applies[concern]]


def needs_asking(club: Club, agreed: Collection[str]) -> bool:
    return not set(concerns(club)) <= set(agreed)


def question(club: Club) -> str:
    words = [str(_WORDS[concern]) for concern in concerns(club)]
    return " ".join(
        [*words, _("Anyone who finds the published pages can read them. Publish it all the same?")]
    )


def agreement(club: Club, *, agrees: bool, earlier: Collection[str] = ()) -> list[str]:
    """Return the concerns, all of which have been agreed to, or else ask about them."""
    if not agrees and needs_asking(club, earlier):
        raise QuestionError(question(club), {"yes": _("Yes, publish it")}, "agree")
    return concerns(club)
