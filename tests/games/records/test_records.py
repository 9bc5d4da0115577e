import json

import pytest
from hypothesis import given, settings

from games import PRESETS, IllegalRecordError, MalformedRecordError, RecordError, record_of, verify
from games.records.reading import MAX_BYTES
from games.records.writing import record_text
from tests.support.strategies import random_game, seeded, seeds, tables


def record(preset="tournament", players=2, seed="record"):
    return record_of(random_game(PRESETS[preset], players, seed), list("ABCDEF"[:players]))


@settings(seeded, max_examples=60)
@given(tables, seeds)
@pytest.mark.slow
def test_a_record_replays_to_the_same_result_with_or_without_its_seed(table, seed):
    game = random_game(*table, seed)
    written = record_of(game, ["Zoë"] * table[1])
    for each in (record_text(written), written | {"seed": None}):
        checked = verify(each)
        assert (checked.sheet.rows, checked.choices) == (game.sheet.rows, game.choices)


def test_a_name_that_looks_like_json_is_written_whole():
    name = '{"move": 1], "cleared": {"round": '
    assert json.loads(record_text(record() | {"players": [name, name]}))["players"] == [name, name]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_saved_again_by_another_program_still_checks(encoding):
    text = json.dumps(record() | {"players": ["Zoë", "B"]}, indent=2, sort_keys=True, ensure_ascii=False)
    assert verify(text.replace(": 1,", ": 1.0,").replace("\n", "\r\n").encode(encoding)).sheet.rounds == 10


@pytest.mark.parametrize(("preset", "players"), [("trash", 2), ("speed", 3), ("team", 4)])
@pytest.mark.slow
def test_changing_any_value_of_any_move_is_caught_at_that_move(preset, players):
    good = record(preset, players)
    for number, move in enumerate(good["deals"][0]["moves"][:40], 1):
        for key, value in move.items():
            for wrong in (None, True, 99, "XX", [], {}):
                move[key] = wrong
                with pytest.raises(RecordError, match=f"^Round 1, move {number}:"):
                    verify(good)
            move[key] = value


def test_taking_a_discard_that_does_not_fit_is_illegal():
    bad = record()
    moves = bad["deals"][2]["moves"]
    after = next(n for n, move in enumerate(moves) if move["action"] == "discard" and move["card"][0] in "QK")
    moves[after + 1] |= {"pile": "discard", "card": moves[after]["card"]}
    with pytest.raises(IllegalRecordError, match=f'Round 3, move {after + 2}: .*`pile` is "stock"'):
        verify(bad)


def swap_two_cards(bad):
    stock = bad["deals"][1]["stock"]
    stock[-1], stock[-2] = stock[-2], stock[-1]


def fifth_ace(bad):
    stock = bad["deals"][1]["stock"]
    stock[stock.index(next(card for card in stock if card != "AS"))] = "AS"


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (swap_two_cards, "Round 2, the deal: These are not the cards that the seed deals"),
        (fifth_ace, "Round 2, the deal: .*too many of AS"),
        (lambda bad: bad["deals"][1]["layouts"][0].pop(), "Round 2, the deal: The layouts must have"),
        (lambda bad: bad["deals"][1].update(starter=1), "Round 2, the deal: .*`starter` is 2, not 1"),
        (lambda bad: bad["deals"][1].update(cleared=[]), r"Round 2, after move \d+: .*`cleared`"),
        (lambda bad: bad["deals"][1]["moves"].pop(), r"Round 2, move \d+: The moves stop here"),
        (lambda bad: bad["deals"][1]["moves"].append({}), r"Round 2, move \d+: The deal ended"),
        (lambda bad: bad["deals"].pop(), "Round 10, the deal: The record stops here"),
        (lambda bad: bad["deals"].append({}), "Round 11, the deal: The game ended"),
        (lambda bad: bad["result"].update(points=[99, 0]), "The result: .*`points`"),
        (lambda bad: bad.update(version=3), "version 3"),
        (lambda bad: bad.update(players=["A"]), "2 to 6 players"),
        (lambda bad: bad["rules"].pop("wild"), "no value for wild"),
        (lambda bad: bad["rules"].update(wild=[]), "wild must be J or K"),
        (lambda bad: bad.pop("deals"), "`deals` is missing"),
    ],
)
def test_an_error_names_where_and_why(spoil, error):
    bad = record()
    spoil(bad)
    with pytest.raises(RecordError, match=error):
        verify(bad)


def test_a_truncated_file_names_the_round_and_move_that_it_reached():
    text = record_text(record())
    cut = text.index('{"move": 7,', text.index('{"round": 4,')) + 20
    with pytest.raises(MalformedRecordError, match="Round 4, move 7: The record is cut off"):
        verify(text[:cut])


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (b"", "empty"),
        (b"[]", "not a game record"),
        (b"\xff\xff\xff", "cannot be read"),
        pytest.param(b"[" * 100_000, "cannot be read", id="nested"),
        pytest.param(b" " * (MAX_BYTES + 1), "20 MB", id="huge"),
    ],
)
def test_other_files_are_refused(data, error):
    with pytest.raises(MalformedRecordError, match=error):
        verify(data)
