"""The play page's steps, run in Node, against the tables that the site holds."""

import pytest

from tests.support.node import call_in_node
from tests.support.online import friendly, play_until

_TABLES_SHOWN = """({ Playback, gameOf }, states) => {
  const playback = new Playback();
  return states.map((state) => {
    const wasStepped = playback.enqueue(state, true);
    while (playback.backlog > 0) playback.advance(gameOf(state));
    const table = Object.fromEntries(Object.keys(state.table).map((name) => [name, playback.frame[name]]));
    return { wasStepped, table };
  });
}"""


@pytest.mark.parametrize("preset", ["jokers", "team", "speed", "reverse"])
def test_what_the_page_shows_step_by_step_is_what_the_site_holds(db, preset):
    [chair] = friendly("greedy", "person", "counter", "random", preset=preset, rounds=2)
    play_until([chair])
    shown = call_in_node("play/steps.js", _TABLES_SHOWN, chair.replies)
    assert [each["table"] for each in shown] == [state["table"] for state in chair.replies]
    # A jump copies the site's table, so the comparison means something only where steps were played.
    assert sum(each["wasStepped"] for each in shown) > 0.8 * len(shown)
