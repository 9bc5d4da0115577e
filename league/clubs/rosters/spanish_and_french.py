"""What a heading in Spanish or French means. Both are always known, whatever language the site is being read in.

A heading is reduced to its telling words, so that "Nombre(s) del alumno/a" is "nombre" and a word for a child.
"""

import re
from enum import Enum, auto

from league.clubs.rosters.rows import without_accents


class Meaning(Enum):
    #: A word such as "Élève" heads a column of names, but is also a value in a column of roles.
    PERSON = auto()
    WHOLE_NAME = auto()
    FAMILY_THEN_FIRST_NAME = auto()
    #: "Nombre" is the first name beside "Apellidos", and otherwise the whole name.
    FIRST_OR_WHOLE_NAME = auto()
    #: "Nom" is the family name beside "Prénom", and otherwise the whole name.
    FAMILY_OR_WHOLE_NAME = auto()
    FIRST_NAME = auto()
    FAMILY_NAME = auto()
    SECOND_FAMILY_NAME = auto()
    PREFERRED_NAME = auto()
    PREFERRED_FAMILY_NAME = auto()
    EMAIL = auto()
    DIVISION = auto()
    HOUSE = auto()
    #: It is a usual heading, over something that a roster does not keep.
    OTHER = auto()


# Finds an ending for the plural or another gender, as in "Nombre(s)", "Alumno/a" and "Adhérent·e".
_OTHER_ENDING = re.compile(r"(?<=\w) ?\((s|e|a|as|es)\)|(?<=\w\w)[/·](s|e|a|as|es|se|euse)\b")
_WORD = re.compile(r"\d+|[^\W\d_]+|[#@]")
_LINKING_WORD = re.compile(r"de|del|el|la|los|las|su|tu|y|o|d|du|des|l|le|les|votre|ton|et|ou")
# This much of a cell is enough to tell that it is no heading.
_LONGEST_HEADING = 80

_PERSON = (
    r"alumn[oa]s?|alumnado|estudiantes?|jugador(a|es|as)?|participantes?|soci[oa]s?|miembros?|hij[oa]s?"
    r"|eleves?|enfants?|joueurs?|joueuses?|membres?|adherente?s?|licenciee?s?|etudiante?s?"
)
# Alone and without its accent, "niña" is the name Nina.
_CHILD = re.compile(rf"{_PERSON}|nin[oa]s?|menor|participants?")
_ADULT = re.compile(
    r"padres?|madres?|mama|papa|tutor(a|es)?|responsables?|representante|acudiente|apoderad[oa]|contacto"
    r"|docente|profesora?|maestr[oa]|parents?|pere|mere|maman|tuteur|tutrice|resp|representant|contact"
    r"|enseignante?|professeure?|titulaire"
)
_NAME_OR_EMAIL = re.compile(r"nombres?|apellidos?|noms?|prenoms?|correo|courriel|mel|email|mail")

_APELLIDO = r"(apellido|apell|ape|ap|a)"
_APELLIDOS = r"(apellidos?|apellido paterno (apellido )?materno)"
_NOM = r"noms?( famille)?"
_PATTERNS = {
    Meaning.WHOLE_NAME: rf"nombres? completos?|nombres? {_APELLIDOS}|noms? complets?|prenoms? {_NOM}|identite",
    Meaning.FAMILY_THEN_FIRST_NAME: rf"(nombre completo )?{_APELLIDOS} nombres?|(nom complet )?{_NOM} prenoms?",
    Meaning.FIRST_OR_WHOLE_NAME: r"nombres?",
    Meaning.FAMILY_OR_WHOLE_NAME: r"noms?",
    Meaning.FIRST_NAME: r"(primer|1 er) nombre|nombre (1|pila)|prenoms?( 1)?|(premier|1 er) prenom",
    Meaning.FAMILY_NAME: rf"apellidos?( 1| primero)?|(primer|1|1 er) apellido|({_APELLIDO} )?paterno"
    r"|noms? (famille|naissance|patronymique)",
    Meaning.SECOND_FAMILY_NAME: rf"apellido (2|segundo)|(segundo|2|2 do) apellido|({_APELLIDO} )?materno",
    Meaning.PREFERRED_NAME: r"apodo|sobrenombre|nombre (preferido|social|habitual)"
    r"|surnom|prenom (usage|usuel|prefere|choisi)",
    Meaning.PREFERRED_FAMILY_NAME: r"apellidos? preferidos?|nom (usage|usuel)",
    Meaning.EMAIL: r"(direccion )?correos?( e| electronicos?)?|(direccion |adresse )?(e )?e?mail|courriels?"
    r"|adresse (courriel|mel|electronique)|courrier electronique",
    Meaning.DIVISION: r"categorias?|divisiones|categorie",
    Meaning.HOUSE: r"casas?|maisons?",
    Meaning.OTHER: r"n|nro|num|numero|(n|no|num|numero) (lista|orden|ordre|fiche)|orden|ordre"
    r"|dni( pasaporte)?|curp|matricula|expediente|codigo|identifiant|fiche|matricule|code (permanent|postal)"
    r"|(telefono|telephone|tel|tfno|tlf|movil|celular|portable|cellulaire)( \d)?"
    r"|curso|clase|grado|grupo|unidad|nivel|turno|classe|libelle classe|niveau|cycle|groupe( repere)?|foyer"
    r"|edad|(fecha|f) (nacimiento|nac)|date naissance|nee?|sexo|genero|sexe|genre|marca temporal|horodateur"
    r"|direccion|domicilio|localidad|adresse( \d)?|commune|colegio|escuela|ecole|etablissement|equipo|equipe"
    r"|segundo nombre|nombre 2|prenom [23]|(deuxieme|troisieme) prenom"
    r"|observaciones|notas|comentarios|remarques|commentaires|pagado|cuota|cotisation|fecha"
    r"|pseudo(nyme)?|puesto|posicion|puntos|puntuacion|rang|classement",
}
_MEANINGS = [(re.compile(pattern), meaning) for meaning, pattern in _PATTERNS.items()]
# These head pupils' numbers. Without their capitals they are first names.
_CODES = ("NIA", "NIE", "INE", "RUT", "RUN")


def meaning_of(heading: str) -> Meaning | None:
    if heading in _CODES:
        return Meaning.OTHER
    words = _telling_words(heading)
    if any(map(_ADULT.fullmatch, words)) and any(map(_NAME_OR_EMAIL.fullmatch, words)):
        return Meaning.OTHER
    subject = " ".join(word for word in words if not _CHILD.fullmatch(word))
    if not subject:
        return Meaning.PERSON if any(re.fullmatch(_PERSON, word) for word in words) else None
    return next((meaning for pattern, meaning in _MEANINGS if pattern.fullmatch(subject)), None)


def mentions_a_child(heading: str) -> bool:
    return any(map(_CHILD.fullmatch, _telling_words(heading)))


def says_two_family_names(heading: str) -> bool:
    return meaning_of(heading) is Meaning.SECOND_FAMILY_NAME or "apellidos" in _telling_words(heading)


def _telling_words(heading: str) -> list[str]:
    text = _OTHER_ENDING.sub("", without_accents(heading[:_LONGEST_HEADING]).casefold())
    # "Nº" has become "no", and "2.º" has become "2.o", whose "o" is dropped with the linking words.
    return [word for word in _WORD.findall(text) if not _LINKING_WORD.fullmatch(word)]
