"""Seeded simulations against the reference figures of the rules."""

from statistics import fmean, stdev

import pytest

from games.bots.house import greedy, house_bot
from games.engine import play
from games.rules import PRESETS, Rules


def assert_near(sample, figure, error):
    """Within four standard errors, counting both the sample's and the figure's."""
    combined = (stdev(sample) ** 2 / len(sample) + error**2) ** 0.5
    assert fmean(sample) == pytest.approx(figure, abs=4 * combined)


def win_share(game, seat):
    places = game.sheet.places()
    return (places[seat] == 1) / places.count(1)


@pytest.mark.parametrize(
    ("preset", "players", "count", "rounds", "turns", "blocked", "wins"),
    [
        ("classic", 2, 600, (13.330, 0.005), (185.91, 0.09), (0, 0), (0.504, 0.002)),
        ("trash", 4, 4000, (1, 0), (18.637, 0.015), (0, 0), (0.290, 0.001)),
        ("tournament", 4, 600, (10, 0), (280.4, 0.3), (0.035, 0.001), (0.248, 0.002)),
    ],
)
def test_greedy_tables_match_the_figures(preset, players, count, rounds, turns, blocked, wins):
    games = [play(PRESETS[preset], [greedy] * players, f"figures/{number}") for number in range(count)]
    assert_near([game.sheet.rounds for game in games], *rounds)
    assert_near([game.turns for game in games], *turns)
    assert_near([len(game.sheet.rows) - game.sheet.rounds for game in games], *blocked)
    assert_near([win_share(game, 0) for game in games], *wins)


def test_a_quarter_of_deals_block_with_four_players_and_no_jacks():
    games = [play(Rules(removed="J", rounds=1), [greedy] * 4, f"blocks/{number}") for number in range(600)]
    assert_near([not game.sheet.rows[0].cleared for game in games], 0.25, 0.005)


def test_greedy_beats_random_play_78_times_in_100():
    wins = []
    for number in range(300):
        seat = number % 2
        bots = [house_bot("random", str(number))] * 2
        bots[seat] = greedy
        wins.append(win_share(play(PRESETS["classic"], bots, f"skill/{number}"), seat))
    assert_near(wins, 0.78, 0.005)
