"""Reading a name and an email address from the text of cells."""

import re

from league.clubs.rosters.roster import MAX_NAME, Person
from league.clubs.rosters.rows import RosterRow, quoted

#: Stands in for a formula whose result the workbook does not hold.
NO_RESULT = "#FORMULA!"

_EMAIL = re.compile(r"[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*@([^\W_][\w-]*\.)+[^\W\d_][\w-]+")
_MAX_EMAIL = 254
_NO_EMAIL = re.compile(r"[-–—?./0]*|n/?a|#n/a|no|none|null|no e-?mail|unknown|tb[acd]", re.IGNORECASE)
_FORMULA_ERROR = re.compile(r"#(N/A\b|[A-Z/0]+[!?])")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# An accented letter turns into one of these when a file has been saved in two encodings.
_GARBLED = re.compile("Ã[\xa1-\xbf]|â€|\ufffd")
_AROUND_EMAIL = re.compile(r"[\s<>()\[\],;:]+")
_TRAILING_MAILTO = re.compile(r"mailto:$", re.IGNORECASE)
_IN_QUOTES = re.compile(r"""^(["'])(?P<inside>.*)\1$""")
_IN_ANGLE_BRACKETS = re.compile(r"<.*>")
# Finds a semicolon, a bar, or a comma that is not followed by a space and a word as it is in "Lee, Ann".
_STRAY_SEPARATOR = re.compile(r"[;|]|,\S|,[\W\d]*(,|$)")


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def is_email(text: str) -> bool:
    return len(text) <= _MAX_EMAIL and _EMAIL.fullmatch(text) is not None


def person(row: RosterRow, name_cell: str, email_cell: str) -> Person:
    """Either cell may hold both things, as in `Ann Lee <ann@example.org>`."""
    name, beside_name = split_email(row, name_cell)
    email = _email(row, email_cell)
    if email and beside_name and email.casefold() != beside_name.casefold():
        raise row.error(f"there are two emails, {quoted(beside_name)} and {quoted(email)}. Keep one.")
    email = email or beside_name
    if email and not name:
        raise row.error(f"the email {quoted(email)} has no name. Add the name, or delete the row.")
    return Person(_name(row, name), email, row.number)


def split_email(row: RosterRow, text: str) -> tuple[str, str]:
    """The text without its email address, and the address."""
    words = [word for word in _AROUND_EMAIL.split(text) if "@" in word]
    if not words:
        return text, ""
    if len(set(words)) > 1:
        raise row.error(f"{quoted(text)} holds several emails. Give each person a row, with one email.")
    email = words[0]
    before, _, _ = text.partition(email)
    _, _, after = text.rpartition(email)
    before = _TRAILING_MAILTO.sub("", before).rstrip(" \t\n\xa0<([,;:-–—")
    after = after.lstrip(" \t\n\xa0>)],;:-–—")
    if not is_email(email) or (before and after):
        raise _bad_email(row, text)
    name = _IN_QUOTES.sub(r"\g<inside>", before or after)
    return name, email


def _email(row: RosterRow, cell: str) -> str:
    if _NO_EMAIL.fullmatch(cell):
        return ""
    rest, email = split_email(row, cell)
    # Without brackets, `ann lee@example.org` is a slip, not a name and an address.
    if not email or (rest and "<" not in cell):
        raise _bad_email(row, cell)
    return email


def _bad_email(row: RosterRow, text: str) -> Exception:
    return row.error(
        f"cannot read an email in {quoted(text)}. Write it like ann@example.org, or leave it out."
    )


def _name(row: RosterRow, text: str) -> str:
    name = " ".join(text.split()).rstrip(",; ")
    if len(name) > MAX_NAME:
        problem = f"is longer than {MAX_NAME} characters. Shorten it."
    elif len(text.splitlines()) > 1:
        problem = "runs over several lines. Put one name on each row, and check for a stray quote."
    elif _CONTROL.search(name):
        problem = "holds a control character. Type the name again."
    elif _GARBLED.search(name):
        problem = "has a garbled letter. Type the name again, and save the file as CSV UTF-8."
    elif _FORMULA_ERROR.search(name):
        problem = "is a formula with no result. Type the name in its place."
    elif not has_letters(name):
        problem = "has no letters, so it is not a name. Correct it, or delete the row."
    elif _IN_ANGLE_BRACKETS.search(name):
        problem = "has something in angle brackets that is not an email. Correct it, or leave it out."
    elif _STRAY_SEPARATOR.search(name):
        problem = "looks like several cells. Separate all columns alike, with commas, semicolons or tabs."
    else:
        return name
    raise row.error(f"{quoted(text)} {problem}")
