"""Rosters with Spanish and French headings. The files are model-written, after the layouts that schools use."""

import pytest
from django.utils import translation

from games.errors import GarbageError
from league.clubs.names import NameStyle, Order
from league.clubs.rosters.guessing import Role
from league.clubs.rosters.reading import read_file, read_text
from league.clubs.rosters.rows import without_accents
from league.clubs.short_names import shortened
from tests.league.clubs.rosters.test_reading import names, pairs

SPAIN = """CEIP Antonio Machado;;;;;;;
Listado de alumnos - Curso 2026/2027;;;;;;;
;;;;;;;
Nº;NIA;Primer apellido;Segundo apellido;Nombre;Unidad;Nombre Primer tutor;Correo electrónico
1;1048;García;López;Sofía;4º A;Carmen;carmen@example.org
2;1049;Muñoz;Ibáñez;Íñigo;4º A;José;no tiene
3;1050;Petrova;;Nina;4º B;Olga;
Total alumnos: 3;;;;;;;
"""
MEXICO = """No.,CURP,APELLIDO PATERNO,APELLIDO MATERNO,NOMBRE(S),GRADO,GRUPO,NOMBRE DEL PADRE O TUTOR
1,HECX170101MDFRRM01,HERNÁNDEZ,CRUZ,XIMENA,4,A,LUIS HERNÁNDEZ
2,PERJ170202HDFXMS02,PEÑA,RAMÍREZ,JOSÉ ÁNGEL,4,A,ROSA RAMÍREZ
"""
FRANCE = """Nom élève;Nom d'usage élève;Prénom élève;Date naissance;Sexe;INE;Niveau;Nom responsable;Courriel responsable
LEFÈVRE;;Chloé;03/04/2017;F;170000001AA;CM1;LEFÈVRE;lefevre@example.org
MARTIN;N'DIAYE;Noël;12/11/2017;M;170000002BB;CM1;N'DIAYE;aucun
Effectif : 2;;;;;;;;
"""
QUEBEC = """École primaire des Érables
Année scolaire 2026-2027

Fiche;Nom, prénom;Groupe-repère;Code permanent;Parent 1
4410;Côté, Éloïse;401;COTE01531701;Côté, Marc
4411;Gagnon-Bélanger, Félix;401;GAGF02041702;Bélanger, Anne
Page 1 sur 1
"""
TWO_FAMILY_NAMES = NameStyle(Order.FIRST_NAME_FIRST, has_two_family_names=True)


def public_names(roster):
    return [shortened(person.name_parts, TWO_FAMILY_NAMES).text for person in roster.people]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
@pytest.mark.parametrize(
    ("text", "people", "shown"),
    [
        (
            SPAIN,
            [("Sofía García López", "carmen@example.org"), ("Íñigo Muñoz Ibáñez", ""), ("Nina Petrova", "")],
            ["Sofía G.", "Íñigo M.", "Nina P."],
        ),
        (MEXICO, [("XIMENA HERNÁNDEZ CRUZ", ""), ("JOSÉ ÁNGEL PEÑA RAMÍREZ", "")], ["XIMENA H.", "JOSÉ P."]),
        (FRANCE, [("Chloé LEFÈVRE", "lefevre@example.org"), ("Noël N'DIAYE", "")], ["Chloé L.", "Noël N."]),
        (QUEBEC, [("Côté, Éloïse", ""), ("Gagnon-Bélanger, Félix", "")], ["Éloïse C.", "Félix G."]),
    ],
    ids=["Spain", "Mexico", "France", "Quebec"],
)
def test_a_schools_file_is_read_with_no_questions(text, people, shown, encoding):
    roster = read_file(text.replace("\n", "\r\n").encode(encoding))
    assert (pairs(roster), public_names(roster)) == (people, shown)


@pytest.mark.parametrize("spelling", [str, str.upper, without_accents])
@pytest.mark.parametrize(
    "header",
    [
        "Prénom;Nom",
        "Prénom(s);Nom de famille",
        "Prénom de l’élève;Nom de l’élève",
        "Prénom;Nom de l'enfant",
        "Prénom 1;Nom de naissance",
        "Nombre;Apellidos",
        "Nombres;Apellido",
        "Nombre del niño/a;Apellidos del niño/a",
        "Primer nombre;1er apellido",
        "Nombre(s);A. Paterno",
    ],
)
def test_nom_and_nombre_are_one_part_beside_the_other(header, spelling):
    roster = read_text(f"{spelling(header)}\nInés;Roux")
    assert roster.layout.roles == {0: Role.FIRST_NAME, 1: Role.FAMILY_NAME}
    assert roster.people[0].name_parts == ("Inés Roux", "Inés", "Roux")


@pytest.mark.parametrize(
    ("heading", "order"),
    [
        ("Nom", None),
        ("Nombre", None),
        ("Élève", None),
        ("Alumno/a", None),
        ("Nombre completo del alumno", None),
        ("Nombre y apellidos", None),
        ("Prénom et nom", None),
        ("Apellidos y nombre", Order.FAMILY_NAME_FIRST),
        ("APELLIDOS, NOMBRE(S)", Order.FAMILY_NAME_FIRST),
        ("Nom et prénom de l'élève", Order.FAMILY_NAME_FIRST),
        ("NOM Prénom", Order.FAMILY_NAME_FIRST),
    ],
)
def test_a_heading_for_whole_names_may_give_their_order(heading, order):
    roster = read_text(f"N°;{heading};Teléfono\n1;Roux Inés;600 000 000")
    assert (roster.layout.roles, roster.layout.order) == ({1: Role.NAME}, order)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Nom;Prénom\nInès Roux;Inès", "Inès Roux"),
        ("Nombre;Apellidos\nInés Roux;Roux", "Inés Roux"),
        ("Nom;Prénom;Nombre\nRoux;Inès;3", "Inès Roux"),
        ("Nombre;Apellido 2;Apellido 1\nAna;Ruiz;Paz", "Ana Paz Ruiz"),
        ("Nombre;1.º apellido;2.º apellido\nAna;Paz;Ruiz", "Ana Paz Ruiz"),
        ("Nombre;Apellidos;Apodo\nJosé;Paz;Pepe", "Pepe Paz"),
        (
            "Nom du parent;Prénom du parent;Nom de l'enfant;Prénom de l'enfant\nBlanc;Luc;Roux;Inès",
            "Inès Roux",
        ),
        ("Nombre de la madre;Alumna\nEva Ruiz;Ana Paz", "Ana Paz"),
    ],
)
def test_the_right_columns_make_the_name(text, name):
    assert names(read_text(text)) == [name]


@pytest.mark.parametrize(
    "text",
    [
        "Nom;Prénom;Nom de l'enfant;Prénom de l'enfant\nBlanc;Luc;Roux;Inès",
        "Nom;Prénom de l'enfant\nLuc Blanc;Inès",
        "Nombre;Nombre del alumno\nEva Ruiz;Ana Paz",
    ],
)
def test_a_name_that_may_be_a_parents_is_asked_about(text):
    with pytest.raises(GarbageError, match="more than one column could hold the names"):
        read_text(text)


def test_a_parents_email_is_read_only_if_there_is_no_other():
    row = "\nAna Paz;eva@example.org;ana@example.org"
    assert pairs(read_text("Nombre;Correo de la madre;Correo" + row)) == [("Ana Paz", "ana@example.org")]
    with pytest.raises(GarbageError, match="could hold the emails"):
        read_text("Nombre;Correo de la madre;Correo del padre" + row)


@pytest.mark.parametrize("header", ["Nombre;Categoría;Casa", "NOM;CATEGORIE;MAISON"])
def test_divisions_and_houses_are_read_but_addresses_are_not(header):
    [person] = read_text(f"{header}\nAna Paz;Infantil;Roja").people
    assert (person.division, person.house) == ("Infantil", "Roja")
    assert read_text(f"{header}\nAna Paz;Infantil;Calle Mayor 5").people[0].house == ""


def test_names_that_look_like_headings_or_sentences_are_kept():
    people = [
        "Nina",
        "Nino",
        "Mel",
        "Nia",
        "Pere",
        "Marie Parent",
        "María de los Ángeles de la Cruz y del Río",
    ]
    assert names(read_text("\n".join(people))) == people


@pytest.mark.parametrize(
    "text",
    [
        "Nombre\n4.º A\nAna Paz\n\n5º B\nLuc Roux\nPromedio\n\nLista de espera\nEva Ruiz",
        "Élève\nCM1-CM2\nAna Paz\n\n6ème B\nLuc Roux\n2 élèves\nÉdité le 3 janvier\n\nAccompagnateurs\nEva Ruiz",
    ],
)
def test_labels_and_footers_are_not_players(text):
    assert names(read_text(text)) == ["Ana Paz", "Luc Roux"]


@pytest.mark.parametrize(
    ("language", "message"),
    [
        ("es", "Fila 2: no se puede leer un correo en «ana@». Escríbelo como ana@example.org, o quítalo."),
        (
            "fr",
            "Ligne 2\xa0: impossible de lire un e-mail dans «\xa0ana@\xa0». "
            "Écris-le comme anne@example.org, ou enlève-le.",
        ),
    ],
)
def test_a_rows_problem_is_in_the_readers_language(language, message):
    with translation.override(language), pytest.raises(GarbageError) as refusal:
        read_text("Name,Email\nAna,ana@")
    assert str(refusal.value) == message


def test_a_first_name_that_is_also_a_spanish_footer_is_read():
    roster = read_text("Name\nAda Okafor\nFin\nSuma\nBao Li")
    assert [person.name for person in roster.people] == ["Ada Okafor", "Fin", "Suma", "Bao Li"]
