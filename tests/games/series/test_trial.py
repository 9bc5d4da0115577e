import pytest

from games.series.trial import play_trial
from tests.support.series import RANDOM, faulting


def test_a_trial_gives_the_share_against_greedy():
    trial = play_trial(RANDOM, "seed")
    assert (trial.games, trial.faults) == (200, [])
    assert 0.1 < trial.share < 0.35


@pytest.mark.slow
def test_a_trial_gives_up_on_a_faulty_bot_and_reports_each_fault_once():
    bot = faulting(3)
    trial = play_trial(bot, "seed")
    [fault] = trial.faults
    assert (trial.share, fault.line, fault.view) == (0, 3, bot.instances[0].views[0])
