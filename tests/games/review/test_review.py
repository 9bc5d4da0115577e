import json
import subprocess
import sys

import pytest

from games import PRESETS, Game, Rules, RulesError, house_bot, resume
from games.bots.house import HouseBot
from games.decisions import decision_moments
from games.engine import play
from games.records.writing import record_of
from games.review.reviewing import review_chunk, review_plan
from games.series.chunks import play_chunk, unpack
from tests.support.bot_sources import JS_COUNTER, STARTER
from tests.support.servers import ROOT


def review(name, against="counter", players=2, rules=PRESETS["classic"], games=200):
    plan = review_plan(rules, players, games, "test")
    chunk, _ = play_chunk(plan, 0, [HouseBot(name)] + [HouseBot(against)] * (plan.bots - 1))
    return plan, chunk, review_chunk(plan, 0, chunk.packed, HouseBot(against))


@pytest.mark.slow
def test_the_reference_itself_scores_exactly_half():
    *_, result = review("counter")
    assert (result.share, result.error, result.differences, result.worst) == (0.5, 0, 0, [])


@pytest.mark.slow
def test_two_hundred_games_find_greedys_known_share_and_its_mistakes():
    plan, chunk, result = review("greedy", players=4)
    assert result.share == pytest.approx(0.44, abs=0.02)
    assert result.error < 0.008
    assert 3 <= len(result.worst) <= 5
    for decision in result.worst:
        choices = unpack(chunk.packed, 4)[decision.game].choices
        view = resume(plan.rules, 4, plan.game_seed(decision.game), choices[: decision.number]).view
        assert plan.seating(decision.game)[view.seat] == 0
        assert (decision.chosen, decision.better) == (house_bot("greedy")(view), house_bot("counter")(view))


@pytest.mark.slow
@pytest.mark.parametrize("preset", [name for name in PRESETS if name != "speed"])
def test_random_play_is_found_wanting_under_every_other_preset(preset):
    *_, result = review(
        "random", "greedy", players=4 if preset == "team" else 2, rules=PRESETS[preset], games=40
    )
    assert result.share < 0.5


def test_speed_is_refused_with_the_reason():
    with pytest.raises(RulesError, match="cannot judge Speed"):
        review_plan(PRESETS["speed"], 2, 200, "test")


def test_expert_plays_as_counter_at_two_and_differently_at_four():
    def differences(players):
        game, count = Game(Rules(), players, "expert"), 0
        while view := game.view:
            count += house_bot("expert")(view) != house_bot("counter")(view)
            game.move(house_bot("expert")(view))
        return count

    assert differences(2) == 0 < differences(4)


def test_a_decisions_moment_is_just_before_the_move_that_it_chose():
    game = play(Rules(), [house_bot("greedy")] * 2, "moments", listen=True)
    deals = record_of(game, "AB")["deals"]
    for deal, before in decision_moments(Rules(), 2, "moments", game.choices):
        move = deals[deal - 1]["moves"][before]
        assert move.get("pile") == "discard" or (move["action"] == "place" and move["card"][0] == "J")


def command(*arguments):
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", *map(str, arguments)], capture_output=True, text=True
    )
    return json.loads(done.stdout) if done.returncode == 0 else done.stderr


@pytest.mark.slow
def test_the_commands_take_a_file_and_report_its_fuel(tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(
        "asked = 0\ndef choose(view):\n    global asked\n    asked += 1\n"
        "    if asked % 7 == 0:\n        sum(range(50000))\n    return view['moves'][-1]\n"
    )
    as_greedy = command("play", "--bots", "greedy,counter", "--seed", 1, "--json")
    assert command("play", "--bots", f"{bot},counter", "--seed", 1, "--json")["deals"] == as_greedy["deals"]

    own, house = command("series", bot, "counter", "--games", 20, "--json")["fuel"]
    assert (own > 5_000_000, house) == (True, None)

    reviewed = command(
        "review", bot, "--against", "counter", "--players", 2, "--games", 100, "--seed", 1, "--json"
    )
    assert 0.45 < reviewed["share"] < 0.5 and 0 < reviewed["error"] < 0.01
    assert reviewed["worst"][0]["better"] in reviewed["worst"][0]["view"]["moves"]

    bot.write_text("def choose(view):\n    return 1 / 0\n")
    assert "cannot be reviewed" in command("review", bot, "--games", 20)
    assert "ZeroDivisionError" in command("play", "--bots", f"{bot},counter", "--json")


@pytest.mark.slow
def test_a_version_is_compared_with_the_one_before_in_either_language(tmp_path):
    old, new = tmp_path / "old.py", tmp_path / "new.js"
    old.write_text(STARTER)
    new.write_text(JS_COUNTER)
    options = ["--games", 200, "--seed", 1, "--json"]
    better = command("review", new, "--against", old, *options)
    assert better["share"] == pytest.approx(
        command("review", "counter", "--against", "greedy", *options)["share"], abs=0.01
    )
    assert better["share"] > 0.53
    assert (better["mistakes"], better["strengths"][0]["kind"]) == ([], "unseen")

    worse = command("review", old, "--against", new, *options)
    assert (worse["mistakes"][0]["kind"], worse["strengths"]) == ("unseen", [])
    assert "left unseen" in worse["worst"][0]["reason"]

    new.write_text("function choose(view) {\n  return viw.moves[0];\n}")
    refusal = command("review", old, "--against", new, *options)
    assert "new.js, line 2" in refusal and "new.js cannot be reviewed" in refusal
    assert "not a URL" in command("review", old, "--against", "https://example.org")
