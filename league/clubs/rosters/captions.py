"""Telling titles, totals and comments from names."""

import re

from league.clubs.rosters.rows import Row

_TOTAL = re.compile(
    r"(grand |sub-?)?(totals?|count)( (players|members))?[\W\d]*(players|members)?", re.IGNORECASE
)
_CAPTION = re.compile(
    r".*:|(#|//) .*|[-=_*`]{3}[\W_]*|\d+ (players|members|people|rows|records)|page \d+( of \d+)?"
    r"|(exported|generated|printed|created|(last )?updated|source|notes?)(:| on | by | at | from | \d).*",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"\b(roster|members(hip)?|players|names|attendees|attendance|participants|sign[- ]?ups?|club|league"
    r"|tournament|report|export|list of|(mon|tues|wednes|thurs|fri|satur|sun)day (night|evening)s?)\b"
    r"|\b(spring|summer|autumn|fall|winter|season) \d|\d[-/.]\d+[-/.]\d|: ",
    re.IGNORECASE,
)


def is_caption(row: Row) -> bool:
    """Whether a row is surely about the list, wherever it stands."""
    return bool(_TOTAL.fullmatch(row.text) or (len(row.cells) == 1 and _CAPTION.fullmatch(row.text)))


def sounds_like_title(text: str) -> bool:
    # Brackets tell namesakes apart, as in "Ann (chess club)".
    return "@" not in text and _TITLE.search(re.sub(r"\(.*\)", "", text)) is not None
