"""What an organiser is asked before a club's pages are put where anyone can read them."""

from collections.abc import Collection

from league.clubs.models import Club
from league.core.errors import QuestionError

_WORDS = {
    "private": "This club is private, so only its organisers can see it now.",
    "full_names": "The club's settings show players' full names, so the published pages would too.",
}
WAITING_FOR_THE_OWNER = (
    "Who can see the club, or its names, has changed. "
    "Its owner must choose Publish now, or take the pages down."
)


def concerns(club: Club) -> list[str]:
    applies = {"private": club.visibility == Club.Visibility.PRIVATE, "full_names": club.full_names}
    return [concern for concern in _WORDS if applies[concern]]


def needs_asking(club: Club, agreed: Collection[str]) -> bool:
    return not set(concerns(club)) <= set(agreed)


def question(club: Club) -> str:
    words = [_WORDS[concern] for concern in concerns(club)]
    return " ".join([*words, "Anyone who finds the published pages can read them. Publish it all the same?"])


def agreement(club: Club, *, agrees: bool, earlier: Collection[str] = ()) -> list[str]:
    """Return the concerns, all of which have been agreed to, or else ask about them."""
    if not agrees and needs_asking(club, earlier):
        raise QuestionError(question(club), {"yes": "Yes, publish it"}, "agree")
    return concerns(club)
