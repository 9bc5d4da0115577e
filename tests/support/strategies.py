"""Random option sets and games for property tests."""

from hypothesis import settings
from hypothesis import strategies as st

from games.bots.house import house_bot
from games.engine import play
from games.rules import Rules

#: The same examples on every run, so that a failure is never a matter of luck.
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


@st.composite
def _tables(draw):
    teams = draw(st.booleans())
    rounds = draw(st.none() | st.integers(1, 4))
    rules = Rules(
        # Large layouts first, since only they run the stock out.
        first_layout=draw(st.sampled_from(range(10, 0, -1))),
        last_layout=draw(st.sampled_from(range(10, 0, -1))),
        rounds=rounds,
        advance=draw(st.sampled_from(["clearers", "everyone"])) if rounds else "clearers",
        next_starter=draw(st.sampled_from(["rotate", "winner"])),
        two_decks_from=draw(st.sampled_from([5, 4, 3, 2])),
        starter_discard=draw(st.booleans()),
        final_turn=draw(st.booleans()),
        wild=draw(st.sampled_from("JK")),
        movable_wilds=draw(st.booleans()),
        jokers=draw(st.booleans()),
        removed="".join(draw(st.sets(st.sampled_from("JQK")))),
        teams=teams,
        speed=draw(st.booleans()),
    )
    return rules, draw(st.sampled_from([4, 6] if teams else [2, 3, 4, 5, 6]))


#: Any (rules, players) that can be played, with few rounds.
tables = _tables()
seeds = st.integers(0, 2**32).map(str)


def random_game(rules, players, seed):
    """A finished game, with its events, in which every choice was made at random."""
    return play(rules, [house_bot("random", f"{seed}/{seat}") for seat in range(players)], seed, listen=True)
