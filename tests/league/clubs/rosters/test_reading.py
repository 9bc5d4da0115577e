import io
import json
import subprocess
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from games.errors import GarbageError
from league.clubs.names import Name, NameStyle, Order
from league.clubs.rosters.guessing import Role
from league.clubs.rosters.layout import Choices
from league.clubs.rosters.reading import read_file, read_text
from league.clubs.rosters.rows import MAX_BYTES, MAX_ROWS
from league.clubs.short_names import shortened

ANN, JOSE = ("Ann Lee", "ann@example.org"), ("José Núñez", "")
CLEAN = "Name,Email\nAnn Lee,ann@example.org\nJosé Núñez,\n"
SHEET = "xl/worksheets/sheet1.xml"


def pairs(roster):
    return [(person.name, person.email) for person in roster.people]


def names(roster):
    return [person.name for person in roster.people]


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def edited(book, old, new):
    file = io.BytesIO()
    with ZipFile(io.BytesIO(saved(book))) as source, ZipFile(file, "w", ZIP_DEFLATED) as target:
        assert old in source.read(SHEET)
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new) if name == SHEET else source.read(name))
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_separators_and_line_endings(encoding, separator, ending):
    data = CLEAN.replace(",", separator).replace("\n", ending).encode(encoding)
    assert [person[:3] for person in read_file(data).people] == [
        (Name(ANN[0]), ANN[1], 2),
        (Name(JOSE[0]), "", 3),
    ]


@pytest.mark.parametrize("header", ["Name", "Name,Email"])
@pytest.mark.parametrize(
    ("encoding", "people"),
    [
        ("cp1251", "Игорь Волков,Юлия Попова,Пётр Козлов"),
        ("cp1250", "Michał Zieliński,Małgorzata Dąbek,Józef Woźniak"),
        ("cp1250", "Jiří Novák,Tomáš Dvořák,Eliška Černá"),
        ("gbk", "赵敏,黄强,周杰,吴丽"),
        ("cp932", "山田太郎,佐藤花子,鈴木一郎"),
        ("cp949", "김민준,이서연,박지훈"),
        ("cp1253", "Γιώργος Παπαδόπουλος,Μαρία Νικολάου"),
        ("cp1254", "Ayşe Yılmaz,Çağla Öztürk,İbrahim Doğan"),  # noqa: RUF001
        ("cp1255", "דוד כהן,שרה לוי,משה פרץ"),
        ("cp1256", "محمد علي,فاطمة حسن,أحمد يوسف"),
        ("cp1257", "Jonas Žukauskas,Rūta Petraitė,Eglė Kazlauskaitė"),
        ("cp1252", "Zoë Smith,Ann Lee"),
        ("cp1252", "Begoña Ruiz,Ann Lee"),
        ("cp1252", "Inês Simões,Niccolò Rossi,Ann Lee"),
    ],
)
def test_short_lists_as_excel_saves_them_around_the_world(encoding, people, header):
    lines = [header, *people.split(",")]
    assert names(read_file("\r\n".join(lines).encode(encoding))) == lines[1:]


@pytest.mark.slow
def test_an_accent_at_the_end_of_a_long_file_decides_its_encoding():
    text = "Name\n" + "Alexandra Lee\n" * 19_000 + "Zoë Müller"
    assert [names(read_file(text.encode(encoding)))[-1] for encoding in ("utf-8", "cp1252")] == [
        "Zoë Müller"
    ] * 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["José", "Zoë", "Ö", "Müller", "Ñuño Ibáñez", "Þór Íñigo", "Al O’Neil"])
def test_a_file_of_one_short_name(name, encoding):
    assert names(read_file(name.encode(encoding))) == [name]


@pytest.mark.parametrize(
    "text",
    [
        "sep=|\nName|Email\nAnn Lee|ann@example.org\nJosé Núñez|",
        "Red Lion, Tuesdays\n\nName;Email\nAnn Lee;ann@example.org\n;\nJosé Núñez;",
        "Players\nName,Email\nAnn Lee,ann@example.org\nJosé Núñez",
        "Contact:,sam@example.org\nName,Email\nAnn Lee,ann@example.org\nJosé Núñez",
        ",,,\n, E-MAIL Address ,,Player's name\n,ann@example.org,,Ann Lee\n,n/a,,José Núñez",
        "First Name,last_name,Email\nAnn,Lee,ann@example.org\nJosé,Núñez,",
        "Surname,Forename,Member,Mail\nLee,Ann,yes,ann@example.org\nNúñez,José,no,-",
        "Name;Vorname;E-Mail\nLee;Ann;ann@example.org\nNúñez;José;",
        "Name,First name,Email\nAnn Lee,Ann,ann@example.org\nJosé Núñez,José,",
        "#,Player,Role,Team name,Email\n1,Ann Lee,Player,Owls,ann@example.org\n2,José Núñez,Member,Owls,\n3,,,,",
        'Name,Notes,Email\nAnn Lee,"one,\n""two""",ann@example.org\nJosé Núñez,,',
        "Name,Parent's email\nAnn Lee,mailto:ann@example.org\nJosé Núñez,",
        "Name,Email\nAnn Lee,ann@example.org\nNAME,EMAIL\nJosé Núñez,\nTotal,2",
        'Name, Email\n"Ann\xa0 Lee" , ann@example.org\n\u200bJose\u0301 Nu\u0301n\u0303ez,',
        "Name    Email\nAnn Lee    ann@example.org\nJosé Núñez",
        "Ann Lee,ann@example.org\nJosé Núñez",
        "ann@example.org\tAnn Lee\t555 0100\n\tJosé Núñez\t",
        "Ann Lee <ann@example.org>,\nJosé Núñez",
        '"Ann Lee" <ann@example.org>\nJosé Núñez',
        "1. Ann Lee - ann@example.org\n2) José Núñez\n3.",
        "Tonight:\n•\tAnn Lee (ann@example.org)\n- José Núñez",
        "Players\n1 Ann Lee, ann@example.org\n2 José Núñez",
        "Name,Type,Fee,\nAnn Lee,Member,Paid,ann@example.org\nJosé Núñez,Player,Paid,",
        "Tuesday club roster\n\nAnn Lee ann@example.org\nJosé Núñez",
    ],
)
def test_untidy_text_reads_as_clean(text):
    assert pairs(read_text(text)) == [ANN, JOSE]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann\nAnn", ["Ann", "Ann"]),
        ("50 Cent\nAnn", ["50 Cent", "Ann"]),
        ("Player 1\nPlayer 2", ["Player 1", "Player 2"]),
        ("李明\nЮля", ["李明", "Юля"]),
        ("Name\nSmith, John", ["Smith, John"]),
        ('"Smith, John"\nAnn', ["Smith, John", "Ann"]),
        ('"Smith, John" <john@example.org>', ["Smith, John"]),
        ("Last name, First name\nSmith, John", ["John Smith"]),
        ("Sam Cole, Jr.\nAnn", ["Sam Cole, Jr.", "Ann"]),
        ('Ann (chess club)\nBo "Ace" Park', ["Ann (chess club)", 'Bo "Ace" Park']),
        ("Name\n=1+Ann\n" + "x" * 80, ["=1+Ann", "x" * 80]),
    ],
)
def test_unusual_names_are_kept(text, expected):
    assert names(read_text(text)) == expected


@pytest.mark.parametrize("name", ["Тиде Бумено", "冻告浇粪冻告浇粪", "Νίκος Παππάς"])
def test_utf_8_in_another_script_is_not_taken_for_windows_1252(name):
    assert names(read_file(f"Last name First name\n{name}\nOkonkwo Ada\n".encode())) == [name, "Okonkwo Ada"]


@pytest.mark.parametrize(
    ("text", "name", "shown"),
    [
        ("First name,Last name,Pupil\nAda,Okafor,Year 4", "Ada Okafor", "Ada O."),
        ("Name,Email,Child's email\nAda Okafor,a@example.org,b@example.org", "Ada Okafor", "Ada O."),
        ("Surname Forename\nSmith John Paul", "Smith John Paul", "John S."),
        ("Nom;Prénom\nMartin;Martin", "Martin Martin", "Martin M."),
        ("Nom;Prénom\nDupont;\nRoux;Émile", "Dupont", "D."),
        ("Name,First name,Last name\nAda Okafor,,Okafor", "Ada Okafor", "Ada O."),
        ("Name,First name\nAda Okafor,\nBo Park,Bo", "Ada Okafor", "Ada O."),
    ],
)
def test_columns_of_whole_names_and_of_parts_together(text, name, shown):
    person = read_text(text).people[0]
    assert (person.name, shortened(person.name_parts, NameStyle(Order.FIRST_NAME_FIRST)).text) == (
        name,
        shown,
    )


def test_an_email_is_not_taken_for_a_list_number():
    assert pairs(read_text("1.ann@example.org\tAnn")) == [("Ann", "1.ann@example.org")]


def test_rows_and_notes():
    roster = read_text('Red Lion\n\nName,Notes,Email\nAnn,"a\nb",ann@example.org\n\nAnn,,')
    assert [person.row for person in roster.people] == [4, 6]
    assert roster.notes == [
        "Passed over as a title: row 1 (“Red Lion”).",
        "Row 3 is the header.",
        "Read names from column A (“Name”).",
        "Read emails from column C (“Email”).",
        "Did not read column B (“Notes”).",
        "Check the public name: row 4 (“Ann”), row 6 (“Ann”).",
        "On more than one row, and kept each time: “Ann”.",
    ]


def test_a_first_line_that_stands_apart_is_pointed_out():
    assert "if it is a title: row 1 (“Red Lion”)." in read_text("Red Lion\n\nAnn Lee\nBo Park").notes[-1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n,,\n", "no names"),
        ("Name,Email\n", "no names under the header in row 1"),
        ("Ann\nSmith, John", "Row 2: with no header"),
        ("Ann\tann@example.org\nSmith, John", "Row 2: with no header"),
        ("Ann,Member\nBo,Guest", "Row 1: with no header"),
        ("Name,Player\nAnn,Bo", "Row 1: more than one column could hold the names"),
        ("Name,Email,E-mail\nAnn,a@example.org,b@example.org", "Row 1: more than one .* emails"),
        ("Surname,Email\nLee,ann@example.org", "Row 1: .* no column for whole names"),
        ('Name,Notes\nAnn,"late\nBo,\nCy,"paid"', "Row 2: a double quote"),
        ('Ann\n"Bo', "Row 2: a double quote"),
        ('"Ann\nBo"', "Row 1: .* several lines"),
        ("Name,Email\n,ann@example.org", "Row 2: .* has no name"),
        ("Ann\nbo@example.org", "Row 2: .* has no name"),
        ("Name,Notes\n,Ann", "Row 1: .* nothing in the name column"),
        ("Name,Notes\n,Ann\nBo,", "Row 2: .* nothing in the name column"),
        ("Name,Email\nAnn,ann@example", "Row 2: cannot read an email"),
        ("Name,Email\nAnn,ann.example.org", "Row 2: cannot read an email"),
        ("Name,Email\nAnn,ann lee@example.org", "Row 2: cannot read an email"),
        ("Ann <a@example.org>, Bo <b@example.org>", "Row 1: .* several emails"),
        ("Name,Phone\nSmith, John,555", "Row 2: “555” is past the last column"),
        ("Name,Phone\nAnn;555", "Row 2: .* several cells"),
        ("Ann,ann@example.org\nName,Email\nZoe,", "Row 1: .* above the header in row 2"),
        ("Ann\nBo\nName\nZoe", "Row 1: .* above the header in row 3"),
        ("First,Last\nAnn,Lee\nLast,First\nPark,Bo", "Row 3: .* looks like a header"),
        ("Name\n" + "x" * 81, "Row 2: .* longer than 80"),
        ("Ann\x07Lee", "Row 1: .* control character"),
        ("Ann\nJosÃ©", "Row 2: .* garbled"),
        ("Name\n#REF!", "Row 2: .* formula"),
        ("Ann <ann.example.org>", "Row 1: .* not an email"),
        ("Players\t\nAnn\tLee\nBo\tPark", "Row 1: .* only heading"),
        ("Ann\n42", "Row 2: .* no letters"),
        ('{"players": ["Ann"]}', "JSON"),
    ],
)
def test_what_is_ambiguous_is_refused(text, message):
    with pytest.raises(GarbageError, match=message):
        read_text(text)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no names"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"\.xls"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither xlsx nor text"),
        (b"%PDF-1.7\n", "neither xlsx nor text"),
        (b"{\\rtf1 Ann}", "RTF"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_other_files_are_refused(data, message):
    with pytest.raises(GarbageError, match=message):
        read_file(data)


@pytest.mark.slow
def test_limits_on_text():
    assert len(read_text("Name\n" + "Ann\n" * MAX_ROWS).people) == MAX_ROWS
    for rows in MAX_ROWS + 1, 10 * MAX_ROWS:
        with pytest.raises(GarbageError, match="20,000 rows"):
            read_text("Ann\n" * rows)
    with pytest.raises(GarbageError, match="5 MB"):
        read_file(b"x" * (5 * 2**20 + 1))
    with pytest.raises(GarbageError, match="5 MB"):
        read_text("é" * (MAX_BYTES // 2 + 1))


def test_a_workbook_with_a_title_gaps_and_spare_sheets():
    book = workbook(["Red Lion"], [], [None, "Name", "Email", "Paid"], [None, *ANN, 5], [], [None, *JOSE])
    book.active["B1048576"].font = Font(bold=True)
    book.create_sheet("Empty", 0)
    book.create_sheet("Read me").append(["Ask Sam before editing"])
    hidden = book.create_sheet("Lists")
    hidden.append(["Yes"])
    hidden.sheet_state = "hidden"
    roster = read_file(saved(book))
    assert (pairs(roster), [person.row for person in roster.people]) == ([ANN, JOSE], [4, 6])
    assert roster.notes[:2] == [
        "Read the sheet “Sheet”.",
        "Did not read sheets that are empty, hidden or only notes: “Empty”, “Read me”, “Lists”.",
    ]


@pytest.mark.parametrize("size", [b"A1:A1", b"A1:XFD1048576"])
def test_the_declared_size_of_a_sheet_is_ignored(size):
    assert pairs(read_file(edited(workbook(ANN, JOSE), b"A1:B2", size))) == [ANN, JOSE]


def test_a_workbook_from_apple_numbers():
    book = workbook(["This document was exported from Numbers."], ["Sheet 1", "Table 1"])
    book.active.title = "Export Summary"
    sheet = book.create_sheet("Sheet 1")
    for row in (["Table 1"], ANN, JOSE):
        sheet.append(row)
    assert pairs(read_file(saved(book))) == [ANN, JOSE]


def test_a_strict_workbook_is_named_as_such():
    ordinary = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    with pytest.raises(GarbageError, match="Strict Open XML"):
        read_file(edited(workbook(ANN), ordinary, b"http://purl.oclc.org/ooxml/spreadsheetml/main"))


@pytest.mark.parametrize(
    ("text", "choices", "expected"),
    [
        ("Smith, John", Choices(columns=[Role.FAMILY_NAME, Role.FIRST_NAME]), ["John Smith"]),
        ("Name,Player\nAnn,Bo", Choices(columns=[Role.IGNORE, Role.NAME]), ["Bo"]),
        ("Имя\nЮля", Choices(header_row=1, columns=[Role.NAME]), ["Юля"]),
        ("Ann\nBo\nName\nZoe", Choices(header_row=0, skip=[3]), ["Ann", "Bo", "Zoe"]),
        ("Ann,Lee", Choices(columns=[Role.NAME, Role.NAME]), ["Ann Lee"]),
    ],
)
def test_choices_settle_what_is_ambiguous(text, choices, expected):
    assert names(read_text(text, choices)) == expected


def test_several_filled_sheets_need_a_choice():
    book = workbook(ANN)
    book.create_sheet("Juniors").append(JOSE)
    with pytest.raises(GarbageError, match="several filled sheets: “Sheet”, “Juniors”"):
        read_file(saved(book))
    assert pairs(read_file(saved(book), Choices(sheet="Juniors"))) == [JOSE]


def test_a_formula_is_read_by_its_result():
    book = workbook(["Name"], ["Bo"], ["=Z9"])
    with pytest.raises(GarbageError, match=r"Row 3: .* formula with no result"):
        read_file(saved(book))
    data = edited(book, b'"A3"><f>Z9</f><v />', b'"A3" t="str"><f>Z9</f><v>Ann</v>')
    assert names(read_file(data)) == ["Bo", "Ann"]


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        (b" " * MAX_BYTES, "Unpacked, the workbook is larger than 5 MB"),
        (b'<row r="9999999999"/>', "too many empty cells"),
        (b"<row>", "damaged"),
    ],
    ids=["large", "endless", "damaged"],
)
def test_limits_on_workbooks(extra, message):
    with pytest.raises(GarbageError, match=message):
        read_file(edited(workbook(ANN), b"</sheetData>", extra + b"</sheetData>"))


@pytest.mark.slow
def test_a_full_workbook_fits():
    rows = [(f"Alexandra Lee {number}", f"alexandra.lee{number}@example.org") for number in range(MAX_ROWS)]
    assert pairs(read_file(saved(workbook(["Name", "Email"], *rows)))) == rows


@pytest.mark.slow
def test_the_command():
    def run(text, *options):
        command = [sys.executable, "-c", "from league.cli import main; main()", "read_roster", "-", *options]
        return subprocess.run(command, input=text, capture_output=True, encoding="utf-8")

    players = json.loads(run(CLEAN, "--json").stdout)["players"]
    assert [tuple(player.values()) for player in players] == [(*ANN, "A. L."), (*JOSE, "J. N.")]
    assert "Sofía G." in run("Sofía García López", "--no-family-name-first", "--two-family-names").stdout
    assert "    2  Ann Lee     ann@example.org  Ann L.\n" in run(CLEAN, "--no-family-name-first").stdout
    assert "John S." in run("Smith, John", "--columns", "family_name,first_name").stdout
    refused = run("Smith, John")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert refused.stderr.startswith("Error: Row 1: ")
