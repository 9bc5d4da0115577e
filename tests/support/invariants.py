"""What must be true of a competition of people, whatever has been done to it."""

import csv
import html
import io
import re
from collections import Counter

import pytest
from django.apps import apps
from django.db import transaction

from league.clubs.models import AuditEntry, Player
from league.competitions.models import Competition, Report, Round, Seat, Table
from league.competitions.scoring.endings import record_play_off, stop_game
from league.competitions.seating.tables import tables_in_play, tables_of, unfinished_tables
from league.competitions.setup.finishing import finish_season
from league.competitions.sheets.advancing import decide
from league.competitions.sheets.loading import seats_of, sheet_of
from league.competitions.sheets.outcomes import SeatResult, results_at_a_night, results_in_a_bracket
from league.competitions.standings.competitions import standings
from tests.support.moving import copy_of, what_visitors_read


def everything_stored():
    models = [*apps.get_app_config("competitions").get_models(include_auto_created=True), Player, AuditEntry]
    return [list(model.objects.order_by("pk").values()) for model in models]


def results_stored():
    return [list(model.objects.order_by("pk").values()) for model in (Seat, Round)]


def check_reports_are_of_games_in_play():
    for report in Report.objects.all():
        assert report.table.is_playing
        assert any(report.reporter in seat.entry.players for seat in seats_of(report.table))


def check_nobody_is_at_two_tables(competition):
    """A round robin opens every sitting at once, so there it is one table in each sitting."""
    together = "table__sitting" if competition.format == "round_robin" else "table__sitting__night"
    seats = Seat.objects.filter(entry__competition=competition, table__status="playing", outcome="playing")
    counts = Counter(seats.values_list(together, "entry"))
    assert max(counts.values(), default=1) == 1


def check_totals_follow_from_the_rounds(competition):
    placing = results_at_a_night if competition.format == "season" else results_in_a_bracket
    for table in tables_of(competition):
        seats = seats_of(table)
        if not table.has_game:
            assert not table.rounds.exists()
            continue
        sheet = sheet_of(table, seats)
        saved = [SeatResult(*(getattr(seat, name) for name in SeatResult._fields)) for seat in seats]
        assert saved == placing(table, seats, sheet)
        assert (table.rounds_played, table.rounds.count()) == (sheet.rounds, len(sheet.rows))
        assert table.is_unfinished != sheet.over
        for seat in seats:
            assert not (seat.is_absent and (seat.points or seat.share or seat.won))
            if table.sends_through(seat.entry_id) and not table.order_is_kept:
                assert seat.outcome not in ("absent", "left")


def check_nobody_gains_by_leaving(competition):
    if competition.format == "season":
        return
    for row in standings(competition):
        assert not (row.entry.has_withdrawn and (row.is_champion or row.is_on_podium))


def check_pages_api_and_exports_agree(competition, client):
    rows = client.get(f"/api/v1/competitions/{competition.pk}/standings/").json()["results"]
    by_api = [(str(row["rank"]), row["name"], str(row["played"]), str(row["wins"])) for row in rows]

    page = client.get(competition.get_absolute_url()).text
    table = re.search(r'id="standings".*?<tbody>(.*?)</tbody>', page, re.S)
    # A row's notes are on a second line of the table, which is read as part of it.
    cells = [
        re.findall(r"<t[dh].*?</t[dh]>", row, re.S)
        for row in (table[1] if table else "").split("<tr data-")[1:]
    ]
    assert [
        (_text(row[0]), _text(row[1].split("</a>")[0]), _text(row[2]), _text(row[3])) for row in cells
    ] == by_api

    text = client.get(f"/competitions/{competition.pk}/export/standings.csv").content.decode("utf-8-sig")
    lines = list(csv.DictReader(io.StringIO(text)))
    assert [
        (line["Rank"], line["Name"], line.get("Games") or line["Played"], line["Wins"]) for line in lines
    ] == by_api

    for row, on_page, line in zip(rows, cells, lines, strict=True):
        assert all(note in _text(on_page[-1]) and note in line["Note"] for note in row["notes"])
        if "Score" in line:
            assert float(_text(on_page[4])) == float(line["Score"]) == round(row["score"], 1)
        history = client.get(f"/api/v1/players/{row['player']}/history/").json()["results"]
        assert sum(game["points"] for game in history) == row["tournament_points"]
        assert sum(game["league_points"] for game in history) == pytest.approx(row["league_points"])


def _text(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup)).strip()


def check_it_moves_whole(club, owner):
    """Its standings, honours, histories and sheets read the same after an export and an import."""
    with transaction.atomic():
        club.refresh_from_db()
        assert what_visitors_read(copy_of(club, owner)) == what_visitors_read(club)
        transaction.set_rollback(True)


def check_it_can_be_finished(competition, owner):
    with transaction.atomic():
        competition = Competition.objects.get(pk=competition.pk)
        if competition.format == "season":
            _finish_season(competition, owner)
        else:
            _finish_bracket(competition, owner)
        competition.refresh_from_db()
        assert competition.is_finished
        transaction.set_rollback(True)


def _finish_season(season, owner):
    for table in unfinished_tables(season):
        stop_game(owner, table)
    if not season.is_finished:
        finish_season(owner, season)


def _finish_bracket(bracket, owner):
    for _ in range(100):
        if table := tables_in_play(bracket).first():
            stop_game(owner, table)
        elif (
            table := tables_of(bracket)
            .filter(status=Table.Status.FINISHED, advancing__gt=0, through__isnull=True)
            .first()
        ):
            decision = decide(table, seats_of(table))
            record_play_off(owner, table, [seat.number for seat in decision.level[: decision.places]])
        else:
            return
