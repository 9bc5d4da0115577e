"""Finding the header row, and what each heading means."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum

from league.clubs.rosters.captions import IN_BRACKETS
from league.clubs.rosters.cells import has_letters
from league.clubs.rosters.rows import TOP_ROWS, RosterRow


class Kind(Enum):
    NAME = "names"
    FIRST = "first names"
    LAST = "last names"
    EMAIL = "emails"
    OTHER = "something else"


# These head a column of names, but also turn up as titles, and as values in a column of roles.
_PEOPLE = (
    "player players member members person people participant participants attendee attendees entrant "
    "entrants student students who spieler joueur jugador"
)
_WORDS = {
    Kind.NAME: f"{_PEOPLE} name names fullname fullnames displayname nameemail nameandemail firstandlastname "
    "firstlastname firstnamelastname lastnamefirstname lastfirst nameandsurname nom nomcomplet nombre "
    "nombrecompleto naam nome",
    Kind.FIRST: "first firstname firstnames namefirst fname given givenname givennames forename forenames "
    "christianname vorname prenom voornaam",
    Kind.LAST: "last lastname lastnames namelast lname surname surnames family familyname secondname "
    "nachname familienname nomdefamille apellido apellidos achternaam cognome",
    Kind.EMAIL: "email emails mail emailaddress emailaddresses emailaddr mailaddress emailid primaryemail "
    "emailadresse emailadres adresseemail courriel correo correoelectronico",
    Kind.OTHER: "id no nr number phone telephone mobile role team club table seat seed rank date timestamp "
    "joined paid notes status",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
# Matches the start of "Your name" or "Player's name". It leaves the s of "Player surname" to the surname.
_WHOSE = re.compile(r"^(whatisyour|your|(player|member|participant|attendee|student|contact)s?(?!urname))")
_IGNORED_IN_KEY = re.compile(r"[^\w#@]|_")


def kind_of(heading: str) -> Kind | None:
    for key in _key(heading), _key(IN_BRACKETS.sub("", heading)):
        if kind := _KINDS.get(key):
            return kind
        # "Player's name" is a name, but "Contact name" may be somebody else's.
        kind = _KINDS.get(_WHOSE.sub("", key))
        if kind and (kind is Kind.EMAIL or not key.startswith("contact")):
            return kind
    return None


def _key(heading: str) -> str:
    """A heading without case, accents, spaces or punctuation. "#" stays, so that "Player #" is not "Player"."""
    plain = unicodedata.normalize("NFKD", heading.lstrip("#")).casefold()
    return _IGNORED_IN_KEY.sub("", plain)


def strength(row: RosterRow) -> int:
    """How much a row looks like a header, or 0 for not at all.

    A heading for names or emails scores 2. A vague one, such as "Member", scores 1.
    """
    words = [text for text in row.cells.values() if has_letters(text)]
    known = [text for text in words if kind_of(text)]
    wanted = [text for text in known if kind_of(text) is not Kind.OTHER]
    if not wanted or "@" in row.text:
        return 0
    vague = [text for text in wanted if _key(text) in _PEOPLE.split()]
    # A row such as "Ann, Member, Paid" is a person: its only heading for names is vague, and it starts with a name.
    if len(vague) == len(wanted) and words[0] not in known:
        return 0
    return 2 * len(wanted) - len(vague)


def find_header(rows: Sequence[RosterRow]) -> RosterRow | None:
    best = max(rows[:TOP_ROWS], key=lambda row: (strength(row), len(row.cells)), default=None)
    return best if best and strength(best) else None
