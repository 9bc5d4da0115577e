"""Telling titles, totals and comments from names."""

import re

from league.clubs.rosters.rows import RosterRow

# Matches "Total", "Subtotal: 12" and "Count 12 players".
_TOTAL = re.compile(
    r"(grand |sub-?)?(totals?|count)( (players|members))?[\W\d]*(players|members)?", re.IGNORECASE
)
# Matches a label that ends in a colon, a comment, a ruled line, "12 players", "Page 1 of 2" and "Exported on ...".
_CAPTION = re.compile(
    r".*:|(#|//) .*|[-=_*`]{3}[\W_]*|\d+ (players|members|people|rows|records)|page \d+( of \d+)?"
    r"|(exported|generated|printed|created|(last )?updated|source|notes?)(:| on | by | at | from | \d).*",
    re.IGNORECASE,
)
# Finds what a title has and a name seldom does: a word such as "roster", a season with its year, a date or a colon.
_TITLE = re.compile(
    r"\b(roster|members(hip)?|players|names|attendees|attendance|participants|sign[- ]?ups?|club|league"
    r"|tournament|report|export|list of|(mon|tues|wednes|thurs|fri|satur|sun)day (night|evening)s?)\b"
    r"|\b(spring|summer|autumn|fall|winter|season) \d|\d[-/.]\d+[-/.]\d|: ",
    re.IGNORECASE,
)
IN_BRACKETS = re.compile(r"\(.*\)")


def is_caption(row: RosterRow) -> bool:
    """Whether a row is surely a remark about the list rather than a person, wherever it stands."""
    if _TOTAL.fullmatch(row.text):
        return True
    return len(row.cells) == 1 and _CAPTION.fullmatch(row.text) is not None


def sounds_like_title(text: str) -> bool:
    if "@" in text:
        return False
    # Words in brackets are ignored, because they tell namesakes apart, as in "Ann (chess club)".
    return _TITLE.search(IN_BRACKETS.sub("", text)) is not None
