"""Reading a name and an email address from the text of cells, and cutting off a list's numbers and bullets."""

import re
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from league.clubs.names import MAX_NAME
from league.clubs.rosters.rows import RosterRow, quoted

#: Stands in for a formula whose result the workbook does not hold.
NO_RESULT = "#FORMULA!"

_EMAIL = re.compile(
    r"[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*@(?:[^\W_][\w-]*\.)+[^\W\d_][\w-]+"
)
_MAX_EMAIL = 254
# Finds "(mum)", "Dad: " or "Mère : ".
_PARENT_LABEL = re.compile(r"\([^@]*\)|^\w+\s?: ")
_TICK = re.compile(r"[\W\d]*|y|n|x|yes|no|true|false|s[ií]|verdadero|falso|oui|non|vrai|faux", re.IGNORECASE)
_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV")
_NO_EMAIL = re.compile(
    r"[-–—?./0]*|n/?a|#n/a|no|none|null|no e-?mail|unknown|tb[acd]"
    r"|#?n/d|s/[nc]|ningun[oa]|no (tiene|consta)|(sin|no tiene) (correo|e-?mail)|desconocido"
    r"|non|aucune?|n[ée]ant|inconnue?|s[./]o\.?|non renseign[ée]e?|pas d(e |['’])(e-?mail|mail|courriel|adresse)",
    re.IGNORECASE,
)
_FORMULA_ERROR = re.compile(r"#(N/[AD]\b|[¡¿]?[A-Z/0]+[!?])")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# An accented letter turns into one of these when a file has been saved in two encodings.
_GARBLED = re.compile("Ã[\xa1-\xbf]|â€|\ufffd")
_AROUND_EMAIL = re.compile(r"[\s<>()\[\],;:]+")
_BETWEEN_EMAILS = re.compile(r"[/|&]")
_TRAILING_MAILTO = re.compile(r"mailto:$", re.IGNORECASE)
_IN_QUOTES = re.compile(r"""^(["'])(?P<inside>.*)\1$""")
_IN_ANGLE_BRACKETS = re.compile(r"<.*>")
# Finds a semicolon, a bar, or a comma that is not followed by a space and a word as it is in "Lee, Ann".
_STRAY_SEPARATOR = re.compile(r"[;|]|,\S|,[\W\d]*(,|$)")
# Matches a number with punctuation, such as "1." or "(2)", a dash or a bullet. "4.º" is a Spanish class.
_MARKER = re.compile(r"\(?#?\d+\s*[.):](?![º°])\s*|[-–—*+>](\s+|$)|-(?=\w)|[•◦▪●○■·‣☐☑✓\uf0b7]\s*")
# Matches a plain number, as in "1 Ann" or "1 - Ann".
_NUMBER = re.compile(r"#?\d+(\s+([-–—]\s+)?|$)")


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def is_email(text: str) -> bool:
    return len(text) <= _MAX_EMAIL and _EMAIL.fullmatch(text) is not None


def is_tick(text: str) -> bool:
    """Whether a cell is empty, or only a number or a yes or no."""
    return _TICK.fullmatch(text) is not None


def words_of(row: RosterRow) -> dict[int, str]:
    """The cells that could be a name or part of one."""
    return {column: text for column, text in row.cells.items() if "@" not in text and not is_tick(text)}


def words_besides(whole: str, part: str) -> str | None:
    """What a whole name has besides a part of it. None unless it has every word of the part, and more."""
    words = whole.replace(",", " ").split()
    of_part = set(part.casefold().split())
    if of_part < {word.casefold() for word in words}:
        return " ".join(word for word in words if word.casefold() not in of_part)
    return None


def name_and_email(row: RosterRow, name_cell: str, email_cell: str) -> tuple[str, str]:
    """Either cell may hold both things, as in `Ann Lee <ann@example.org>`."""
    name, beside_name = split_email(row, name_cell)
    email = _email(row, email_cell)
    if email and beside_name and email.casefold() != beside_name.casefold():
        raise row.error(
            _("there are two emails, %(one)s and %(other)s. Keep one.")
            % {"one": quoted(beside_name), "other": quoted(email)}
        )
    email = email or beside_name
    if email and not name:
        raise row.error(
            _("the email %(email)s has no name. Add the name, or delete the row.") % {"email": quoted(email)}
        )
    return _name(row, name), email


def is_typed_with_a_comma(row: RosterRow) -> bool:
    """As "Lee, Ann" is, with a space after the comma. A spreadsheet puts none there."""
    words = list(words_of(row).values())
    return row.has_comma_and_space and len(words) == 2 and not _SUFFIX.fullmatch(words[1])


def name_and_email_anywhere(row: RosterRow) -> tuple[str, str]:
    """For a list with no header, whose rows need not have their cells in the same columns."""
    cells = [text for text in row.cells.values() if has_letters(text)] or [row.text]
    parts = [split_email(row, _first_email(text) if _is_several_emails(text) else text) for text in cells]
    names = [name for name, email in parts if name]
    emails = [email for name, email in parts if email]
    if len(set(emails)) > 1 and len(names) != 1:
        raise _several_emails(row, row.text)
    is_name_and_suffix = len(names) == 2 and _SUFFIX.fullmatch(names[1]) is not None
    if len(names) > 1 and not is_name_and_suffix and not is_typed_with_a_comma(row):
        raise row.error(
            _("with no header, %(text)s could be one person or several. Choose what each column holds.")
            % {"text": quoted(", ".join(names))}
        )
    return name_and_email(row, ", ".join(names), emails[0] if emails else "")


def split_email(row: RosterRow, text: str) -> tuple[str, str]:
    """The text without its email address, and the address."""
    words = [word for word in _AROUND_EMAIL.split(text) if "@" in word]
    if not words:
        return text, ""
    if len(set(words)) > 1:
        raise _several_emails(row, text)
    email = words[0]
    before = text.partition(email)[0]
    after = text.rpartition(email)[-1]
    before = _TRAILING_MAILTO.sub("", before).rstrip(" \t\n\xa0<([,;:-–—")
    after = after.lstrip(" \t\n\xa0>)],;:-–—")
    if not is_email(email) or (before and after):
        raise _bad_email(row, text)
    name = _IN_QUOTES.sub(r"\g<inside>", before or after)
    return name, email


def _email(row: RosterRow, cell: str) -> str:
    if _NO_EMAIL.fullmatch(cell):
        return ""
    if cell.count("@") > 1 or _PARENT_LABEL.search(cell):
        cell = _first_email(cell)
    rest, email = split_email(row, cell)
    # Without brackets, `ann lee@example.org` is a slip, not a name and an address.
    if not email or (rest and "<" not in cell):
        raise _bad_email(row, cell)
    return email


def _is_several_emails(cell: str) -> bool:
    return cell.count("@") > 1 and all("@" in word for word in _AROUND_EMAIL.split(cell) if has_letters(word))


def _first_email(cell: str) -> str:
    """A school's list often has both parents' emails in one cell, and a player has room for one."""
    found = _EMAIL.search(_BETWEEN_EMAILS.sub(" ", cell))
    return found[0] if found else cell


def _several_emails(row: RosterRow, text: str) -> Exception:
    problem = _("%(text)s holds several emails. Give each person a row, with one email.")
    return row.error(problem % {"text": quoted(text)})


def _bad_email(row: RosterRow, text: str) -> Exception:
    problem = _("cannot read an email in %(text)s. Write it like ann@example.org, or leave it out.")
    return row.error(problem % {"text": quoted(text)})


def _name(row: RosterRow, text: str) -> str:
    name = " ".join(text.split()).rstrip(",; ")
    if len(name) > MAX_NAME:
        problem = _("%(text)s is longer than %(most)s characters. Shorten it.")
    elif len(text.splitlines()) > 1:
        problem = _(
            "%(text)s runs over several lines. Put one name on each row, and check for a stray quote."
        )
    elif _CONTROL.search(name):
        problem = _("%(text)s holds a control character. Type the name again.")
    elif _GARBLED.search(name):
        problem = _("%(text)s has a garbled letter. Type the name again, and save the file as CSV UTF-8.")
    elif _FORMULA_ERROR.search(name):
        problem = _("%(text)s is a formula with no result. Type the name in its place.")
    elif not has_letters(name):
        problem = _("%(text)s has no letters, so it is not a name. Correct it, or delete the row.")
    elif _IN_ANGLE_BRACKETS.search(name):
        problem = _(
            "%(text)s has something in angle brackets that is not an email. Correct it, or leave it out."
        )
    elif _STRAY_SEPARATOR.search(name):
        problem = _(
            "%(text)s looks like several cells. Separate all columns alike, with commas, semicolons or tabs."
        )
    else:
        return name
    raise row.error(problem % {"text": quoted(text), "most": MAX_NAME})


def without_markers(rows: Sequence[RosterRow]) -> list[RosterRow]:
    """The same rows with their markers cut off. An empty item is left with no cells."""
    firsts = [next(iter(row.cells.values())) for row in rows]
    # One plain number may belong to a name, as in "50 Cent".
    starting_with_number = [text for text in firsts if _NUMBER.match(text)]
    is_numbered = len(starting_with_number) > 1

    def cut(row: RosterRow) -> RosterRow:
        column, text = next(iter(row.cells.items()))
        marker = _MARKER.match(text)
        if not marker and is_numbered:
            marker = _NUMBER.match(text)
        if not marker or is_email(text.split()[0]):
            return row
        rest = text[marker.end() :]
        cells = dict(row.cells)
        if rest:
            cells[column] = rest
        else:
            del cells[column]
        return replace(row, cells=cells)

    return [cut(row) for row in rows]
