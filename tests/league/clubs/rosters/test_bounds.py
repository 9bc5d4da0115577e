"""Where a list begins and ends, and which of its columns holds the players."""

import datetime as dt

import pytest

from games.errors import GarbageError
from league.clubs.rosters.files import open_text
from league.clubs.rosters.layout import Choices
from league.clubs.rosters.reading import read_file, read_sheet, read_text
from tests.league.clubs.rosters.test_reading import names, pairs, saved, workbook

PEOPLE = ["Una Pellew", "Rafe Dunmore", "Cass Ibarra"]
TABLE = "Name,Played,Points\nUna Pellew,2,14\nRafe Dunmore,2,10\nCass Ibarra,2,6\n"
LIST = "Una Pellew\nRafe Dunmore\nCass Ibarra\n"


@pytest.mark.parametrize(
    ("text", "unticked"),
    [
        (TABLE + "\nKitty,60,60\nRaffle Fund,10,10", ["Kitty", "Raffle Fund"]),
        (TABLE + "\n\nKitty,60,60\nFloat,10,10", ["Kitty", "Float"]),
        (TABLE + "\nDate,7/2/2026,7/3/2026\nKitty,60,60", ["Date", "Kitty"]),
        (TABLE + "\nVenue,Scout Hut\nCaretaker,Mr Bell", ["Venue", "Caretaker"]),
        (TABLE + "\nUna Pellew,1,7\nRafe Dunmore,2,5", ["Una Pellew", "Rafe Dunmore"]),
        (TABLE + "\nCoaches\nTom Bell,,\nAnn Lee,,", ["Coaches", "Tom Bell", "Ann Lee"]),
        (TABLE + "Waiting list:\nTom Bell,,", ["Waiting list:", "Tom Bell"]),
        (TABLE + "\nName,Email\nTom Bell,tom@example.org", ["Tom Bell"]),
        (TABLE + "\nParent helpers\nTom Bell,,", ["Parent helpers", "Tom Bell"]),
        (TABLE + "\nCoaches\nName,Played,Points\nTom Bell,,", ["Coaches", "Tom Bell"]),
        (TABLE + "\nMales,1\nEnd of list", ["Males", "End of list"]),
        (TABLE + "\nRiverside Card Association", ["Riverside Card Association"]),
        ("Name,Email\nChild's full name,Parent email\n" + LIST, []),
        (
            LIST.replace("Cass", "Absent\nTom Bell\n\n4B - Mrs Patel\nCass"),
            ["Absent", "Tom Bell", "4B - Mrs Patel"],
        ),
        ("Name\nJoe Bloggs (example)\n" + LIST + "TBC", ["Joe Bloggs (example)", "TBC"]),
        (TABLE + "Average,2,10", ["Average"]),
        (TABLE + "Points are for the best two games", ["Points are for the best two games"]),
        (TABLE + "\nSee www.example.org", ["See www.example.org"]),
        (TABLE + "\nQuestions to sam@example.org or the office", []),
        (LIST + "\nStaff:\nTom Bell", ["Staff:", "Tom Bell"]),
        (LIST + "\nBring a pack of cards for the final", ["Bring a pack of cards for the final"]),
        ("Name,Class\n(as on the register),(optional)\n" + LIST, ["(as on the register)"]),
        ("Name,Email\nEnter full name,Parent's address\n" + LIST, []),
        ("Name,Email\ne.g. Jane Doe,jane@example.org\n" + LIST, ["e.g. Jane Doe"]),
        ("Name,Score\nText,Number\nRequired,Optional\n" + LIST, ["Text", "Required"]),
        ("Name,Quiz 1\nMax points,10\n" + LIST, ["Max points"]),
        ("Name,Class\nPupil,\n" + LIST, []),
        ("St Petroc's Primary\nYear 4\nPupil\n" + LIST, []),
        ("Reg,Pupil\n" + "".join(f"4B,{name}\n" for name in PEOPLE), []),
        (
            "Name,Points,,Prize,Cost\nUna Pellew,1,,Cup,5\nRafe Dunmore,2,,Medal,2\nCass Ibarra,3,,Pin,1\n,,,Sweets,3",
            [],
        ),
        (
            "Name,Class\nClass 4B\nUna Pellew,4B\nRafe Dunmore,4B\n\n\nClass 5A\nCass Ibarra,5A",
            ["Class 4B", "Class 5A"],
        ),
    ],
)
def test_what_lies_outside_the_list_is_not_read_as_players(text, unticked):
    roster = read_text(text)
    assert (names(roster), [person.name for person in roster.outside]) == (PEOPLE, unticked)


@pytest.mark.parametrize(
    "text",
    [
        TABLE.replace("\nCass", "\n\nCass"),
        TABLE.replace("\n", "\n\n\n"),
        TABLE.replace("\nCass", "\n\n\nName,Played,Points\nCass"),
        TABLE.replace("\nCass Ibarra,2,6", "\n\nCass Ibarra,-,-"),
        TABLE.replace("\nCass Ibarra,2,6", "\n\n\n\nCass Ibarra,abs,6"),
        TABLE.replace("\nCass", "\n\nYear 5 - Mr Brown\nCass"),
        LIST.replace("\nCass", "\n\nElm Primary School\nCass"),
        LIST.replace("\nCass", "\n\nNew this term\nCass"),
        LIST.replace("\nCass", "\n\n\n\nCass"),
        LIST.replace("\nCass", "\n\n\nJuniors\nCass"),
        "Juniors\nUna Pellew\n\nSeniors\nRafe Dunmore\nCass Ibarra",
    ],
)
def test_a_gap_between_people_loses_nobody(text):
    assert names(read_text(text)) == PEOPLE


@pytest.mark.parametrize("shape", ["{}", "{},2,6"])
def test_names_that_look_like_remarks_are_people(shape):
    odd = [
        "Emily House",
        "Max Fee",
        "Tom Mean",
        "Prize Okoro",
        "Anna Club",
        "Xiadani Staffa",
        "Nguyen The Anh",
    ]
    odd.append("Maria da Conceição Alves de Souza Lima dos Santos")
    lines = [shape.format(name) for name in ["Name", *PEOPLE, *odd]]
    lines[0] = lines[0].replace("2,6", "Played,Points")
    lines.insert(4, "")
    assert names(read_text("\n".join(lines))) == PEOPLE + odd


@pytest.mark.parametrize("text", ["Amy\nBen\n\nAmy\nBen\nCara", "Amy Fox\nBen Smith is new\nEve Hart Year 4"])
def test_repeated_first_names_and_names_with_notes_are_people(text):
    assert names(read_text(text)) == [line for line in text.splitlines() if line]


def test_a_workbook_with_a_second_block():
    nights = ["Date", dt.datetime(2026, 2, 7, tzinfo=dt.UTC).date(), None, dt.date(2026, 3, 7)]
    table = [["Player Name", "Played", "Wins", "Points"], *([name, 2, 1, 9] for name in PEOPLE)]
    book = workbook([], *table, [], [], nights, ["Kitty", 60, None, 60], ["Una Pellew", 1, 7, 1])
    roster = read_file(saved(book))
    assert (names(roster), [person.name for person in roster.outside]) == (
        PEOPLE,
        ["Date", "Kitty", "Una Pellew"],
    )


def test_a_results_service_s_footer():
    rows = [[rank, None, name, 1500] for rank, name in enumerate(PEOPLE, 1)]
    footer = [["More at https://results.example.org/e41"], ["Results service"]]
    book = workbook(["Junior Rapid"], [], ["Rk.", None, "Name", "Rtg"], *rows, [], *footer)
    assert names(read_file(saved(book))) == PEOPLE


@pytest.mark.parametrize(
    "text",
    [
        "Name,Pupil name\nJane Holloway,Ben Holloway",
        "Child's name,Your name\nBen Holloway,Jane Holloway",
        "Timestamp,Your name,Name of child\n1,Jane Holloway,Ben Holloway",
        "Name,Learner name\nJane Holloway,Ben Holloway",
        "Name,Child 1\nJane Holloway,Ben Holloway",
        "Name,Son/daughter\nJane Holloway,Ben Holloway",
        "First name,Last name,What is your child's name?\nJane,Holloway,Ben Holloway",
        "Name,Children\nJane Holloway,Ben and Jo",
        "First name,Last name,Child's name\nJane,Holloway,Ben Holloway",
        "Name,Child's first name\nJane Holloway,Ben",
        "First name,Surname,Pupil first name,Pupil surname\nJane,Holloway,Ben,Holloway",
    ],
)
def test_of_two_columns_that_could_be_the_player_neither_is_preselected(text):
    roster = read_sheet(open_text(text), Choices())
    assert (roster.people, roster.unreadable) == ([], [])
    with pytest.raises(GarbageError, match="more than one column could hold the names of the players"):
        read_text(text)


@pytest.mark.parametrize(
    "text",
    [
        "School\nLegal Surname,Legal Forename,Preferred name,Reg\nHolloway,Benjamin,Ben,5A\nIqbal,Sana,,5A",
        "Surname,Forename,Known as\nHolloway,Ben,n/a\nIqbal,Sana,Same",
        "Legal Surname,Preferred Forename\nHolloway,Ben\nIqbal,Sana",
        "Preferred Surname,Preferred Forename\nHolloway,Ben\nIqbal,Sana",
        "Legal Surname,Preferred Surname,Forename,Known as\nSmith,Holloway,Benjamin,Ben Holloway\nIqbal,,Sana,",
        "Pupil's legal name,Parent name\nBen Holloway,Jane Holloway\nSana Iqbal,Omar Iqbal",
        "Pupil,First name,Surname\nBen Holloway,Ben,Holloway\nSana Iqbal,Sana,Iqbal",
    ],
)
def test_a_school_s_headings(text):
    assert names(read_text(text)) == ["Ben Holloway", "Sana Iqbal"]


@pytest.mark.parametrize(
    "cell",
    [
        "mum@example.org; dad@example.org",
        "mum@example.org, dad@example.org",
        "mum@example.org/dad@example.org",
        "mum@example.org\ndad@example.org",
        "mum@example.org and dad@example.org",
        "mum@example.org (mum), dad@example.org (dad)",
        "Mum: mum@example.org",
    ],
)
def test_of_two_parents_emails_the_first_is_kept(cell):
    assert pairs(read_text(f'Name,Email\nAnn Lee,"{cell}"')) == [("Ann Lee", "mum@example.org")]


@pytest.mark.parametrize(
    "text", ["Ann Lee\tmum@example.org\tdad@example.org", "Ann Lee\tmum@example.org; dad@example.org"]
)
def test_two_parents_emails_with_no_header(text):
    assert pairs(read_text(text)) == [("Ann Lee", "mum@example.org")]
