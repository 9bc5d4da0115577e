"""What an organiser is asked before a club's pages are put where anyone can read them."""

from collections.abc import Collection

from league.clubs.models import Club
from league.core.errors import QuestionError

_WORDS = {
    "private": "This club is private, so only its organisers can see it now.",
    "full_names": "This club shows its players' full names, and only those with its link can see them now.",
    "private_full_names": "It shows its players' full names.",
}


def concerns(club: Club) -> list[str]:
    if club.visibility == Club.Visibility.PRIVATE:
        return ["private", "private_full_names"] if club.full_names else ["private"]
    return ["full_names"] if club.full_names and club.visibility == Club.Visibility.UNLISTED else []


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
