"""Telling a row that is a remark from one that is a person. It knows English, Spanish and French words."""

import re

from league.clubs.first_names import CLEARLY_FIRST_NAMES, POSSIBLY_FIRST_NAMES
from league.clubs.names import sort_key, with_particles, words_in
from league.clubs.rosters.cells import has_letters
from league.clubs.rosters.guessing import role_of, sounds_like_title, without_brackets
from league.clubs.rosters.rows import RosterRow, without_accents

_LONGEST_NAME = 7  # words
_LONGEST_LABEL = 4
# Finds a web address, or a word that a sentence has and a name does not. A name would give it a capital.
_PROSE = re.compile(
    r"https?://|www\.|\b(the|for|is|are|was|at|this|your|with|from|must|should|only|here|name)\b"
    r"|\b(para|por|debe|deben|este|esta|aqu[ií]|pour|avec|dans|est|sont|doit|doivent|votre|ici)\b"
)
# Matches the start of a row that says how to fill the columns in, or what kind of value they hold.
_INSTRUCTION = re.compile(
    r"\W*(e\.?g\.? |(enter|please|required|optional|mandatory|importid)\b|(example|sample|text|string)\W*$|example:"
    r"|(p\. ?)?(ej|ex)\. |(ejemplo|exemple)(\s?:|\W*$)"
    r"|(escrib[ae]|obligatorio|opcional|veuillez|saisir|saisissez|obligatoire|facultatif)\b)",
    re.IGNORECASE,
)
# Finds a row that only holds a place.
_PLACEHOLDER = re.compile(
    r"\((example|sample|ejemplo|exemple)\)|^(tb[acd]|spare|bye|vacant|vacante)$", re.IGNORECASE
)
# Some of these are family names too, so a row is a remark only if it has no other word.
_WORDS_OF_ACCOUNTS_AND_FOOTERS = """
average balance cash class confidential cost costs count end entry expenses fee fees females float fund funds hall
head headcount hire income list males marks max maximum mean median money of official out paid points pot prize prizes
raffle refreshments report score sensitive subs summary tea total totals
cuota cuotas firma gastos hombres ingresos maximo media minimo mujeres premio premios promedio resumen saldo
bilan cotisation cotisations depenses effectif maximum minimum moyenne recettes signature solde somme"""
_FOOTER_WORDS = frozenset(_WORDS_OF_ACCOUNTS_AND_FOOTERS.split())
# The next two patterns are tried on text that has lost its accents.
# Matches a label over one group of the players, such as "Class 4B", "Year 5 - Mr Brown" or "Juniors".
_GROUP_LABEL = re.compile(
    r"(class|year|form|grade|group|team|division|section|under|room) (\d.*|\w{1,3})|\w+ (class|group|team|division)"
    r"|.+['’]s class|(red|blue|green|yellow) house|[a-z]?\d{1,2}[a-z]{0,2}( - .*)?"
    r"|juniors|seniors|adults|boys|girls|beginners|reserves|reception"
    r"|(clase|curso|grado|grupo|equipo|aula|classe|groupe|equipe) (\d.*|\w{1,3})"
    r"|\d ?(\.?[o°]|er|ro|do|to)( (de )?(grado|curso|primaria|eso))?( [a-h])?"
    r"|ninos|ninas|adultos|principiantes|(pre)?benjamines|alevines|infantiles"
    r"|(classe )?(cp|c[em][12])([ /-]+(c[em][12]|[a-h]))?|\d ?(re|ere|e|eme)( annee)?( [a-h\d])?"
    r"|filles|garcons|adultes|debutants|poussins|benjamins|minimes",
    re.IGNORECASE,
)
# Finds what a label over people who do not play has in it.
_OTHERS_LABEL = re.compile(
    r"\b(staff|coaches|teachers|helpers|volunteers|organi[sz]ers|committee|parents|contacts|leavers|waiting list)\b"
    r"|^(coach|teacher|absent|left|withdrawn|notes?|key|legend)\W*$"
    r"|\b(profesor(es|ado)|docentes|monitores|voluntarios|organizadores|padres|tutores|lista de espera)\b"
    r"|\b(enseignants|professeurs|animateurs|accompagnateurs|benevoles|organisateurs|liste d['’]attente)\b"
    r"|^(bajas|ausentes|leyenda|absents|responsables|legende)\W*$",
    re.IGNORECASE,
)


def is_remark(row: RosterRow, name: str) -> bool:
    """Say whether a row is about the list, and not a person. `name` is what it has in the columns of names."""
    text = name or row.text
    words = without_brackets(text).strip()
    if _PLACEHOLDER.search(text):
        return True
    if not has_letters(text) or _is_plainly_a_name(words) or _is_a_name_with_a_note(words):
        return False
    if _INSTRUCTION.match(text) or _is_a_sentence(words):
        return True
    if "@" in row.text:
        return False
    is_only_in_brackets = not words
    if is_only_in_brackets or role_of(words) or is_about_accounts(words):
        return True
    return labels_a_group(row) or labels_others(row) or (len(row.cells) == 1 and sounds_like_title(text))


def labels_a_group(row: RosterRow) -> bool:
    text = without_accents(without_brackets(row.text)).strip()
    return len(row.cells) == 1 and _GROUP_LABEL.fullmatch(text) is not None


def labels_others(row: RosterRow) -> bool:
    """Say whether a row is a label over people who do not play, such as "Parent helpers"."""
    text = without_brackets(row.text).strip()
    is_a_label = len(row.cells) == 1 and len(text.split()) <= _LONGEST_LABEL and not _is_plainly_a_name(text)
    return is_a_label and _OTHERS_LABEL.search(without_accents(text)) is not None


def is_about_accounts(name: str) -> bool:
    words = [sort_key(word) for word in words_in(name)]
    return bool(words) and _FOOTER_WORDS.issuperset(words) and not _is_plainly_a_name(name)


def has_a_first_name(name: str) -> bool:
    return any(sort_key(word) in POSSIBLY_FIRST_NAMES for word in words_in(name))


def _is_plainly_a_name(text: str) -> bool:
    """Say whether text is like "Emily House": two words with capitals, of which one is a common first name."""
    words = text.replace(",", " ").split()
    return len(words) == 2 and all(word[0].isupper() for word in words) and has_a_first_name(text)


def _is_a_name_with_a_note(text: str) -> bool:
    """Say whether text is like "Ben Smith is new" or "Eve Hart, Year 4"."""
    words = text.split()
    starts_with_a_name = _is_plainly_a_name(" ".join(words[:2])) and sort_key(words[0]) in CLEARLY_FIRST_NAMES
    return starts_with_a_name and len(words) <= _LONGEST_NAME


def _is_a_sentence(text: str) -> bool:
    # The small words of "María de los Ángeles de la Cruz y del Río" are not counted.
    words = [group[-1] for group in with_particles(text.split())]
    in_lower_case = [word for word in words if word.islower()]
    is_long_prose = len(words) > _LONGEST_NAME and 2 * len(in_lower_case) > len(words)
    return is_long_prose or _PROSE.search(text) is not None
