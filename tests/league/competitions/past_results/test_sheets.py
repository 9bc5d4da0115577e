"""Reading a sheet of results, as people really keep one."""

import datetime as dt
import io

import pytest
from openpyxl import Workbook

from games.errors import GarbageError
from league.clubs.rosters.files import open_file, open_text
from league.clubs.rosters.layout import Choices
from league.competitions.past_results.dates import DateChoices
from league.competitions.past_results.sheets import names_in, read_results
from league.core.errors import QuestionError

FIRST, SECOND = dt.date(2025, 1, 7), dt.date(2025, 1, 14)
EXPECTED = {"Ann Lee": {FIRST: 34}, "Ben Okoro": {FIRST: 0, SECOND: 40}}


def read(sheet, **choices):
    opened = open_text(sheet) if isinstance(sheet, str) else open_file(sheet, None)
    return read_results(names_in(opened, Choices()), DateChoices(**choices))


def scores(sheet, **choices):
    results = read(sheet, **choices)
    return {person.name: results.scores[person.row] for person in results.people}


def headed(first, second):
    return f'Name,"{first}","{second}"\nAnn Lee,34,\nBen Okoro,0,40'


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,7 Jan 2025,14 Jan 2025\nAnn Lee,34,-\nBen Okoro,0,40",
        "Spring 2025\n\nName;7 Jan 2025;14 Jan 2025;Total\nAnn Lee;34,0;–;34\nBen Okoro;0;40,00;40\nTotal;34;40;74",
        "Pos,Name,Age,7 Jan 2025,14 Jan 2025,Average\n1,Ann Lee,9,34,abs,34\n2,Ben Okoro,10,0,40,20",
        ",7 Jan 2025,14 Jan 2025\nAnn Lee,34,\nBen Okoro,0,40",
        "Name,Week 1,Week 2\n,7 Jan 2025,14 Jan 2025\nAnn Lee,34,\nBen Okoro,0,40",
        ",7 Jan 2025,14 Jan 2025\nName,Score,Score\nAnn Lee,34,\nBen Okoro,0,40",
        "First name,Surname,14 Jan 2025,7 Jan 2025,21 Jan 2025\nAnn,Lee,,34,\nBen,Okoro,40,0,",
        "Name,7 Jan 2025,14 Jan 2025,Total to 14 Jan 2025\nAnn Lee,34,,34\nBen Okoro,0,40,40",
        "Name,Date,Score\nAnn Lee,2025-01-07,34\nBen Okoro,2025-01-07,0\nAnn Lee,2025-01-14,-\nBen Okoro,2025-01-14,40",
        "Date,Name,Score\n7 Jan 2025,Ann Lee,34\n,Ben Okoro,0\n14 Jan 2025,Ben Okoro,40",
        "Night,Date,Player,Points\n1,7 Jan 2025,Ann Lee,34\n1,7 Jan 2025,Ben Okoro,0\n\n"
        "2,14 Jan 2025,ann lee,\n2,14 Jan 2025,Ben Okoro,40",
    ],
)
def test_every_layout_gives_the_same_scores(sheet):
    assert scores(sheet) == EXPECTED
    assert all("Total" in caution for caution in read(sheet).cautions)


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%d/%m/%Y",
        "%m/%d/%y",
        "%d.%m.%Y",
        "%d-%b-%y",
        "%B %d, %Y",
        "Tue %dth %B %Y",
        "Week 1 %b %d %Y",
    ],
)
def test_dates_are_read_as_people_write_them(form):
    assert scores(headed(FIRST.strftime(form), SECOND.strftime(form))) == EXPECTED


def test_a_workbook_has_real_dates_and_numbers():
    book, file = Workbook(), io.BytesIO()
    for row in (
        ["Name", FIRST, dt.datetime.combine(SECOND, dt.time(19, 30))],
        ["Ann Lee", 34.0],
        ["Ben Okoro", 0, 40],
    ):
        book.active.append(row)
    book.save(file)
    assert scores(file.getvalue()) == EXPECTED


def test_dates_that_could_be_read_two_ways_are_asked_about():
    sheet = headed("01/02/2025", "01/03/2025")
    with pytest.raises(QuestionError, match="“01/02/2025” could be 1 February or 2 January") as asked:
        read(sheet)
    assert asked.value.field == "day_first"
    assert list(scores(sheet, day_first=True)["Ben Okoro"]) == [dt.date(2025, 2, 1), dt.date(2025, 3, 1)]
    assert list(scores(sheet, day_first=False)["Ben Okoro"]) == [dt.date(2025, 1, 2), dt.date(2025, 1, 3)]


def test_a_missing_year_is_asked_for_and_goes_on_at_new_year():
    sheet = headed("17 Dec", "7 Jan 19:30")
    with pytest.raises(QuestionError, match="has no year"):
        read(sheet)
    assert list(scores(sheet, year=2024)["Ben Okoro"]) == [dt.date(2024, 12, 17), FIRST]


def test_a_total_that_disagrees_is_pointed_out_and_the_nights_stand():
    sheet = "Name,7 Jan 2025,14 Jan 2025,Total\nAnn Lee,34,,43\nBen Okoro,0,40,40"
    [caution] = read(sheet).cautions
    assert "row 2 (Ann Lee) has 43, not 34" in caution and "Ben" not in caution
    assert scores(sheet) == EXPECTED


def test_a_column_of_numbers_that_may_be_a_night_is_pointed_out():
    [caution] = read("Name,7 Jan 2025,Gala\nAnn Lee,34,5").cautions
    assert "column C (“Gala”)" in caution


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Name,7 Jan 2025\nAnn,12.5", "Row 2: “12.5” in column B .* is not a score"),
        ("Name,7 Jan 2025\nAnn,1.000", "not a score"),
        ("Name,7 Jan 2025\nAnn,-3", "not a score"),
        ("Name,7 Jan 2025\nAnn,3O", "not a score"),
        ("Name,7 Jan 2025\nAnn,", "no scores"),
        ("Name,Week 1,Week 2\nAnn,3,4", "No night's date was found"),
        ("Name,7 Jan 2025,14 Jnauary 2025\nAnn,3,4", "column C .* no date that can be read"),
        ("Name,7 Jan 2025,45671\nAnn,3,4", "no date that can be read"),
        ("Name,7 Jan 2025,,21 Jan 2025\nAnn,3,4,5", "column C has numbers"),
        ("Name,7 Jan 2025,2025-01-07\nAnn,3,4", "have the same date"),
        ("Name,31 Feb 2025\nAnn,3", "not a date in the calendar"),
        ("Name,13/01/2025,01/20/2025\nAnn,3,4", "Write all the dates one way"),
        ("Name,7 Jan 2025,14 Jan 2015\nAnn,3,4", "over a year between"),
        (
            "Name,7 Jan 2025\nAnn,3\nBen,4\n\nName,4 Feb 2025\nAnn,5\nBen,6",
            "Row 5: this is a second row of dates",
        ),
        ("Name,Date,Score\nAnn,7 Jan 2025,3\nAnn,2025-01-07,4", "Row 3: “Ann” already has a score"),
        ("Name,Date,Score\nAnn,7 Jan 2025,3\nCat,7 Jan 2025,3\nBen,,4", "Row 4: the date is missing"),
        ("Name,Date,Score\nAnn,2025-01-07,3\n,2025-01-14,4", "Row 3: .* no name"),
        (
            "Name,House,Date,Score\nAnn,Red,2025-01-07,3\nAnn,Blue,2025-01-14,4",
            "in “Blue” here, but in “Red”",
        ),
    ],
)
def test_a_doubt_about_any_score_is_refused_with_its_cause(sheet, cause):
    with pytest.raises(GarbageError, match=cause):
        read(sheet)
