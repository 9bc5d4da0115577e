"""Guessing which row is the header, what its columns hold, and which rows are not people."""

import re
import unicodedata
from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise, takewhile
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from league.clubs.rosters.cells import has_letters, is_email, words_besides, words_of
from league.clubs.rosters.rows import TOP_ROWS, RosterRow, column_label, listed, quoted, without_accents
from league.clubs.rosters.spanish_and_french import Meaning, meaning_of, mentions_a_child


class Role(StrEnum):
    """What a column holds."""

    NAME = "name"
    FIRST_NAME = "first_name"
    FAMILY_NAME = "family_name"
    #: Where one of these two is filled, it stands in for the first name or the family name.
    PREFERRED_NAME = "preferred_name"
    PREFERRED_FAMILY_NAME = "preferred_family_name"
    EMAIL = "email"
    HOUSE = "house"
    DIVISION = "division"
    IGNORE = "ignore"

    @property
    def label(self) -> str:
        return str(_LABELS[self])

    def note_on_reading(self, column: int, header: RosterRow | None) -> str:
        return _NOTES_ON_READING[self] % {"column": column_label(column, header)}


_LABELS = {
    Role.NAME: pgettext_lazy("what a column holds", "Name"),
    Role.FIRST_NAME: pgettext_lazy("what a column holds", "First name"),
    Role.FAMILY_NAME: pgettext_lazy("what a column holds", "Family name"),
    Role.PREFERRED_NAME: pgettext_lazy("what a column holds", "Preferred name"),
    Role.PREFERRED_FAMILY_NAME: pgettext_lazy("what a column holds", "Preferred family name"),
    Role.EMAIL: pgettext_lazy("what a column holds", "Email"),
    Role.HOUSE: pgettext_lazy("what a column holds", "House"),
    Role.DIVISION: pgettext_lazy("what a column holds", "Division"),
    Role.IGNORE: pgettext_lazy("what a column holds", "Ignore"),
}
_NOTES_ON_READING = {
    Role.NAME: gettext_lazy("Read names from %(column)s."),
    Role.FIRST_NAME: gettext_lazy("Read first names from %(column)s."),
    Role.FAMILY_NAME: gettext_lazy("Read family names from %(column)s."),
    Role.PREFERRED_NAME: gettext_lazy("Read preferred names from %(column)s."),
    Role.PREFERRED_FAMILY_NAME: gettext_lazy("Read preferred family names from %(column)s."),
    Role.EMAIL: gettext_lazy("Read emails from %(column)s."),
    Role.HOUSE: gettext_lazy("Read houses from %(column)s."),
    Role.DIVISION: gettext_lazy("Read divisions from %(column)s."),
}
NAME_ROLES = (
    Role.NAME,
    Role.FIRST_NAME,
    Role.FAMILY_NAME,
    Role.PREFERRED_NAME,
    Role.PREFERRED_FAMILY_NAME,
)
GROUPING_ROLES = (Role.DIVISION, Role.HOUSE)
# A column headed "House" can hold addresses, which would be published. Those differ from row to row.
_FEW_GROUPINGS = 6
#: Two clear headings, such as "Name" and "Email", give a row this strength.
SURELY_A_HEADER = 4
# These head a column of names, but also turn up as titles, and as values in a column of roles.
_PEOPLE = (
    "player players member members person people participant participants attendee attendees entrant "
    "entrants student students pupil pupils child children who spieler"
)
# Spanish and French have a module of their own. The organiser chooses the columns of a header that is not recognised.
_WORDS = {
    Role.NAME: f"{_PEOPLE} name names fullname fullnames displayname nameemail nameandemail firstandlastname "
    "firstlastname firstnamelastname nameandsurname naam nome",
    Role.FIRST_NAME: "first firstname firstnames namefirst fname given givenname givennames forename forenames "
    "christianname vorname voornaam",
    Role.FAMILY_NAME: "last lastname lastnames namelast lname surname surnames family familyname secondname "
    "nachname familienname achternaam cognome",
    Role.PREFERRED_NAME: "preferredname preferredforename preferredfirstname chosenname knownas goesby",
    Role.PREFERRED_FAMILY_NAME: "preferredsurname preferredlastname preferredfamilyname",
    Role.EMAIL: "email emails mail emailaddress emailaddresses emailaddr mailaddress emailid primaryemail "
    "emailadresse emailadres",
    Role.IGNORE: "id no nr number phone telephone mobile role team club table seat seed rank date timestamp "
    "joined paid notes status class year yeargroup form reg reggroup house division group grade school teacher age dob "
    "gender sex upn pos position rk points score played wins rating",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_ROLES_BY_MEANING = {
    Meaning.PERSON: Role.NAME,
    Meaning.WHOLE_NAME: Role.NAME,
    Meaning.FAMILY_THEN_FIRST_NAME: Role.NAME,
    Meaning.FIRST_OR_WHOLE_NAME: Role.NAME,
    Meaning.FAMILY_OR_WHOLE_NAME: Role.NAME,
    Meaning.FIRST_NAME: Role.FIRST_NAME,
    Meaning.FAMILY_NAME: Role.FAMILY_NAME,
    Meaning.SECOND_FAMILY_NAME: Role.FAMILY_NAME,
    Meaning.PREFERRED_NAME: Role.PREFERRED_NAME,
    Meaning.PREFERRED_FAMILY_NAME: Role.PREFERRED_FAMILY_NAME,
    Meaning.EMAIL: Role.EMAIL,
    # These two have their roles only if their cells fit.
    Meaning.DIVISION: Role.IGNORE,
    Meaning.HOUSE: Role.IGNORE,
    Meaning.OTHER: Role.IGNORE,
}
_GROUPING_MEANINGS = {Role.DIVISION: Meaning.DIVISION, Role.HOUSE: Meaning.HOUSE}
_ANY_FAMILY_HEADING = _WORDS[Role.FAMILY_NAME].replace(" ", "|")
_ANY_FIRST_HEADING = _WORDS[Role.FIRST_NAME].replace(" ", "|")
# Finds "Last name First name", or "Surname and forename", in a heading's key.
_FAMILY_THEN_FIRST = re.compile(f"({_ANY_FAMILY_HEADING})(and)?({_ANY_FIRST_HEADING})")
_A_CHILD = "player|participant|student|pupil|learner|child|kid|son(or)?daughter|son|daughter"
# Finds whose name a heading asks for, as in "Pupil's legal name" and "Name of your child".
# It leaves the s of "Player surname" to the surname.
_WHOSE = re.compile(
    rf"^(whatis)?(your)?(({_A_CHILD}|member|attendee|contact)(s(?!urname))?\d?)?(legal)?|of(your|the)?({_A_CHILD})s?$"
)
_ONE_OF_THE_CHILDREN = re.compile(r"(your)?child\d?|learners?|son(or)?daughter")
_IGNORED_IN_KEY = re.compile(r"[^\w#@]|_")
# Finds an empty heading, one that mentions mail, or "Contact".
_POSSIBLE_EMAIL_HEADING = re.compile(r"^$|mail|correo|courriel|\bm[ée]l\b|^contacto?$", re.IGNORECASE)
_PART_OF_EMAIL = re.compile(r"\w@\w")

# The next three patterns are tried on text that has lost its accents.
# Matches "Total", "Subtotal: 12", "Count 12 players" and a gradebook's "Points Possible 10".
_TOTAL = re.compile(
    r"(grand |sub-?)?(totals?|count|points possible)( (players|members))?[\W\d]*(players|members)?"
    r"|(total(es)?|totaux|sous-total|total general|effectif( total)?)( d[e'’]s?)?[\W\d]*"
    r"(alumn[oa]s|estudiantes|participantes|jugadores|eleves|enfants|joueurs|membres|inscrits)?[\W\d]*"
    r"|nombre d(e |['’])(eleves|enfants|joueurs|membres|inscrits)\W*\d+",
    re.IGNORECASE,
)
# Matches a label that ends in a colon, a comment, a ruled line, "12 players", "Page 1 of 2", "Table 1"
# and "Exported on ...".
_CAPTION = re.compile(
    r".*:|(#|//) .*|[-=_*`]{3}[\W_]*|\d+ (players|members|people|rows|records)|page \d+( of \d+)?|table \d+"
    r"|(exported|generated|printed|created|(last )?updated|source|notes?)(:| on | by | at | from | \d).*"
    r"|\d+ (alumn[oa]s|estudiantes|participantes|jugadores|registros|eleves|enfants|joueurs|membres|inscrits)"
    r"|pag(ina|\.) \d+( de \d+)?|page \d+ ?(sur|/) ?\d+|(mesa|tabla|tableau) \d+"
    r"|(exportado|generado|impreso|actualizado|fuente|nota)(:| el | por | \d).*"
    r"|(exporte|genere|imprime|edite|mis a jour|remarque)e?( ?:| le | par | \d).*",
    re.IGNORECASE,
)
# Finds what a title has and a name seldom does: a word such as "roster", a season with its year, a date or a colon.
_TITLE = re.compile(
    r"\b(roster|members(hip)?|players|names|attendees|attendance|participants|sign[- ]?ups?|club|league"
    r"|school|primary|academy|college|register|pupils|students|(class|year|grade) \d\w*"
    r"|tournament|report|export|list of|(mon|tues|wednes|thurs|fri|satur|sun)day (night|evening)s?)\b"
    r"|\b(spring|summer|autumn|fall|winter|season) \d|\d[-/.]\d+[-/.]\d|: "
    r"|\b(list(a|ado) de|alumn[oa]s|alumnado|estudiantes|participantes|jugadores|colegio|escuela|ceip|primaria"
    r"|secundaria|torneo|liga de|(curso|ciclo|temporada)( escolar)? \d\w*)\b"
    r"|\b(liste d(es?|u)?|eleves|joueurs|membres|ecole|lycee|centre de services|tournoi|ligue|classe de"
    r"|annee scolaire|saison \d+)\b",
    re.IGNORECASE,
)
_ADDRESS = re.compile(
    r"\d+\w?(,? \w|$)|.+ (cottage|farm|road|street|lane)$"
    r"|c/|(calle|avenida|avda|av|plaza|paseo|camino|rue|avenue|boulevard|chemin|impasse|all[ée]e)\.? ",
    re.IGNORECASE,
)
_IN_BRACKETS = re.compile(r"\(.*\)|\[.*\]")


def without_brackets(text: str) -> str:
    return _IN_BRACKETS.sub("", text)


def role_of(heading: str) -> Role | None:
    for key in _key(heading), _key(without_brackets(heading)):
        if role := _ROLES.get(key):
            return role
        if _ONE_OF_THE_CHILDREN.fullmatch(key):
            return Role.NAME
        without_owner = _WHOSE.sub("", key)
        role = Role.NAME if _FAMILY_THEN_FIRST.fullmatch(without_owner) else _ROLES.get(without_owner)
        # "Player's name" is a name, but "Contact name" may be somebody else's.
        if role and (role is Role.EMAIL or not key.startswith("contact")):
            return role
    meaning = meaning_in(heading)
    return _ROLES_BY_MEANING[meaning] if meaning else None


def meaning_in(heading: str) -> Meaning | None:
    """Return what a Spanish or French heading means, with or without its note in brackets."""
    meaning = meaning_of(heading)
    if meaning is None and _IN_BRACKETS.search(heading):
        return meaning_of(without_brackets(heading))
    return meaning


def says_family_name_first(heading: str) -> bool:
    in_english = _FAMILY_THEN_FIRST.search(_key(heading)) is not None
    return in_english or meaning_in(heading) is Meaning.FAMILY_THEN_FIRST_NAME


def _key(heading: str) -> str:
    """A heading without case, accents, spaces or punctuation. "#" stays, so that "Player #" is not "Player"."""
    plain = unicodedata.normalize("NFKD", heading.lstrip("#")).casefold()
    return _IGNORED_IN_KEY.sub("", plain)


def strength(row: RosterRow) -> int:
    """How much a row looks like a header, or 0 for not at all.

    A heading for names or emails scores 2. A vague one, such as "Member", scores 1.
    """
    words = [text for text in row.cells.values() if has_letters(text)]
    known = [text for text in words if role_of(text)]
    wanted = [text for text in known if role_of(text) is not Role.IGNORE]
    if not wanted or "@" in row.text:
        return 0
    vague = [text for text in wanted if _key(text) in _PEOPLE.split() or meaning_of(text) is Meaning.PERSON]
    # A row such as "Ann, Member, Paid" is a person: its only heading for names is vague, and it starts with a name.
    if len(vague) == len(wanted) and words[0] not in known:
        return 0
    return 2 * len(wanted) - len(vague)


def find_header(rows: Sequence[RosterRow]) -> RosterRow | None:
    top = rows[:TOP_ROWS]
    best = max(top[: _end_of_first_table(top)], key=lambda row: (strength(row), len(row.cells)), default=None)
    return best if best and strength(best) else None


def _end_of_first_table(rows: Sequence[RosterRow]) -> int:
    """Return the index of the row after the first table's gap, so that a later table's header is not taken."""
    rows_under_header = None
    for index, (before, row) in enumerate(pairwise(rows), 1):
        if strength(before) and len(before.cells) > 1 and ":" not in before.text:
            rows_under_header = 0
        if row.number > before.number + 1:
            if rows_under_header is not None and rows_under_header > 1:
                return index
            rows_under_header = None
        elif rows_under_header is not None:
            rows_under_header += 1
    return len(rows)


class Guess(NamedTuple):
    roles: dict[int, Role]
    #: What the header leaves open. The roles are then only the likeliest reading.
    questions: list[str]


def guess_roles(header: RosterRow, body: Sequence[RosterRow]) -> Guess:
    with_words = {column for row in body for column in words_of(row)}
    with_emails = {
        column for row in body for column, text in row.cells.items() if _PART_OF_EMAIL.search(text)
    }
    filled = with_words | with_emails
    headed = _columns_by_heading(header, body)
    if headed[Role.FIRST_NAME]:
        # A column headed "Member" may only say yes or no.
        headed[Role.NAME] = [column for column in headed[Role.NAME] if column in filled]
    if not headed[Role.EMAIL]:
        others = sorted(with_emails.difference(headed[Role.NAME]))
        headed[Role.EMAIL] = [
            each for each in others if _POSSIBLE_EMAIL_HEADING.search(header.cells.get(each, ""))
        ]
    candidates = {
        role: [column for column in headed[role] if column in filled] or headed[role][:1]
        for role in (*NAME_ROLES, Role.EMAIL)
    }
    second_family_name = _take_second_family_name(candidates[Role.FAMILY_NAME], header)
    guess = Guess({columns[0]: role for role, columns in candidates.items() if columns}, [])
    if second_family_name is not None:
        guess.roles[second_family_name] = Role.FAMILY_NAME
    guess.roles.update(_grouping_columns(header, body))

    def labels(columns: list[int]) -> dict[str, str]:
        return {"columns": listed([column_label(column, header) for column in sorted(columns)])}

    if len(candidates[Role.EMAIL]) > 1:
        question = _("more than one column could hold the emails: %(columns)s. Choose one.")
        guess.questions.append(question % labels(candidates[Role.EMAIL]))
    if rivals := _rival_columns(candidates, header, body):
        question = _("more than one column could hold the names of the players: %(columns)s. Choose one.")
        guess.questions.append(question % labels(rivals))
        # A wrong guess would publish the parents, so none of these is preselected.
        return guess._replace(
            roles={column: role for column, role in guess.roles.items() if role == Role.EMAIL}
        )
    _require_names(guess, header, body, filled)
    return guess


def _take_second_family_name(columns: list[int], header: RosterRow) -> int | None:
    """Remove and return the column of "Segundo apellido", which is joined to the first and is not its rival."""
    seconds = [each for each in columns if meaning_in(header.cells[each]) is Meaning.SECOND_FAMILY_NAME]
    if len(columns) != 2 or len(seconds) != 1:
        return None
    columns.remove(seconds[0])
    return seconds[0]


def _grouping_columns(header: RosterRow, body: Sequence[RosterRow]) -> dict[int, Role]:
    """Return the first column that is headed for houses, and the first for divisions, if they hold what those do."""
    found = {}
    for role in GROUPING_ROLES:
        column = next((each for each, text in header.cells.items() if _heads_a_grouping(text, role)), None)
        values = [row.cells[column] for row in body if column in row.cells]
        is_an_address = role is Role.HOUSE and any(_ADDRESS.match(text) for text in values)
        are_shared = len(set(values)) <= max(_FEW_GROUPINGS, len(values) // 2)
        if column is not None and values and are_shared and not is_an_address:
            found[column] = role
    return found


def _heads_a_grouping(heading: str, role: Role) -> bool:
    return _key(heading) in (role, f"{role}s") or meaning_of(heading) is _GROUPING_MEANINGS[role]


def _columns_by_heading(header: RosterRow, body: Sequence[RosterRow]) -> dict[Role, list[int]]:
    roles = {column: role_of(text) for column, text in header.cells.items()}
    headed = {role: [column for column in roles if roles[column] is role] for role in Role}
    # "Pupil" can also head a year or a number, and a child's own email is not the one to keep.
    has_other_names = bool(headed[Role.FIRST_NAME]) or len(headed[Role.NAME]) > 1
    if has_other_names:
        headed[Role.NAME] = [column for column in headed[Role.NAME] if not _has_only_codes(column, body)]
    _settle_parts_of_names(headed, header, body)
    parents_emails = [column for column in headed[Role.EMAIL] if not _is_about_a_child(header.cells[column])]
    headed[Role.EMAIL] = parents_emails or headed[Role.EMAIL]

    if not headed[Role.FAMILY_NAME]:
        headed[Role.FAMILY_NAME] = headed.pop(Role.PREFERRED_FAMILY_NAME)
    if not headed[Role.FIRST_NAME]:
        # A preferred name cannot be put into a whole name, whose first name is not marked.
        preferred = headed.pop(Role.PREFERRED_NAME)
        headed[Role.FIRST_NAME] = [] if headed[Role.NAME] else preferred
    return {role: headed.get(role, []) for role in Role}


def _settle_parts_of_names(
    headed: dict[Role, list[int]], header: RosterRow, body: Sequence[RosterRow]
) -> None:
    """Make "Nom" the family name if it is beside "Prénom", and "Nombre" the first name if it is beside "Apellidos"."""
    for meaning, part, other_part in (
        (Meaning.FAMILY_OR_WHOLE_NAME, Role.FAMILY_NAME, Role.FIRST_NAME),
        (Meaning.FIRST_OR_WHOLE_NAME, Role.FIRST_NAME, Role.FAMILY_NAME),
    ):
        if headed[part] or not headed[other_part]:
            continue
        other = headed[other_part][0]
        for column in [each for each in headed[Role.NAME] if meaning_in(header.cells[each]) is meaning]:
            # On a form, a bare "Nom" beside "Prénom de l'enfant" may be that of the parent who filled it in.
            may_be_a_parents = _is_about_a_child(header.cells[other]) and not _is_about_a_child(
                header.cells[column]
            )
            if not may_be_a_parents and not _mostly_includes(column, other, body):
                headed[Role.NAME].remove(column)
                headed[part].append(column)


def _mostly_includes(whole: int, part: int, body: Sequence[RosterRow]) -> bool:
    pairs = [(row.cells[whole], row.cells[part]) for row in body if {whole, part} <= row.cells.keys()]
    including = [name for name, its_part in pairs if words_besides(name, its_part) is not None]
    return 2 * len(including) > len(pairs)


def _is_about_a_child(heading: str) -> bool:
    return re.search(rf"\b({_A_CHILD})", heading, re.IGNORECASE) is not None or mentions_a_child(heading)


def _has_only_codes(column: int, body: Sequence[RosterRow]) -> bool:
    values = [row.cells[column] for row in body if column in row.cells]
    return bool(values) and all(any(map(str.isdigit, text)) for text in values)


def _rival_columns(
    candidates: dict[Role, list[int]], header: RosterRow, body: Sequence[RosterRow]
) -> list[int]:
    """Return the columns of names that could be about different people, such as a parent and a child."""
    for role in NAME_ROLES:
        if len(candidates[role]) > 1:
            return candidates[role]
    if not candidates[Role.NAME] or not candidates[Role.FIRST_NAME]:
        return []
    [whole], [first] = candidates[Role.NAME], candidates[Role.FIRST_NAME]
    # Beside only "First name", a column headed "Name" holds the family names, as it does in German.
    has_one_owner = _is_about_a_child(header.cells[whole]) == _is_about_a_child(header.cells[first])
    if has_one_owner and not candidates[Role.FAMILY_NAME]:
        return []
    pairs = [(row.cells[whole], row.cells[first]) for row in body if {whole, first} <= row.cells.keys()]
    strangers = [name for name, part in pairs if words_besides(name, part) is None]
    return [whole, first] if 2 * len(strangers) > len(pairs) else []


def _require_names(guess: Guess, header: RosterRow, body: Sequence[RosterRow], filled: set[int]) -> None:
    """If no column that is headed for names has any, offer one that seems to, and ask."""
    named = [column for column, role in guess.roles.items() if role in (Role.NAME, Role.FIRST_NAME)]
    others = sorted({column for row in body for column in words_of(row)}.difference(guess.roles))
    if named and (filled.intersection(named) or not others):
        return
    if named:
        question = _("there is nothing in the name column, %(column)s. Choose what each column holds.")
        guess.questions.append(question % {"column": column_label(named[0], header)})
    else:
        question = _(
            "the header %(text)s has no column for whole names or first names. Choose what each column holds."
        )
        guess.questions.append(question % {"text": quoted(", ".join(header.cells.values()))})
    if len(others) > 1:
        # One of several columns of single words could be the family names.
        others = [column for column in others if all(" " in row.cells.get(column, " ") for row in body)]
    if others:
        for column in named:
            del guess.roles[column]
        guess.roles[others[0]] = Role.NAME


def roles_in_a_list(rows: Sequence[RosterRow]) -> dict[int, Role]:
    """With no header, one column of words holds the names. Of several, nothing can be said."""
    with_emails = {column for row in rows for column, text in row.cells.items() if is_email(text)}
    with_words = {column for row in rows for column in words_of(row)}
    roles = dict.fromkeys(with_emails, Role.EMAIL)
    if len(with_words) > 1:
        return roles
    return roles | dict.fromkeys(with_words or {0}, Role.NAME)


def title_of_list(rows: Sequence[RosterRow]) -> list[RosterRow]:
    """The rows above a list that has no header."""

    def is_title(row: RosterRow) -> bool:
        first = next(iter(row.cells.values()))
        return is_caption(row) or (sounds_like_title(first) and "@" not in row.text)

    return list(takewhile(is_title, rows[:-1]))


def person_above(header: RosterRow, above: Sequence[RosterRow]) -> RosterRow | None:
    """Sorting a sheet can leave its header among the people, and those above it must not be lost."""
    plain = [row for row in above if not (":" in row.text or sounds_like_title(row.text) or strength(row))]
    email_columns = [column for column, text in header.cells.items() if _POSSIBLE_EMAIL_HEADING.search(text)]
    suspects = [row for row in plain if any(is_email(row.cells.get(column, "")) for column in email_columns)]
    if len(plain) == len(above) and not suspects:
        alike = [row for row in plain if row.cells.keys() == header.cells.keys()]
        # In a single column, one line above the header is what a title looks like.
        suspects = alike if len(alike) > 1 or len(header.cells) > 1 else []
    return suspects[0] if suspects else None


def is_caption(row: RosterRow) -> bool:
    """Whether a row is surely a remark about the list rather than a person, wherever it stands."""
    text = without_accents(row.text)
    if _TOTAL.fullmatch(text):
        return True
    return len(row.cells) == 1 and _CAPTION.fullmatch(text) is not None


def sounds_like_title(text: str) -> bool:
    if "@" in text:
        return False
    # Words in brackets are ignored, because they tell namesakes apart, as in "Ann (chess club)".
    return _TITLE.search(without_accents(without_brackets(text))) is not None
