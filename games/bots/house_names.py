"""What people call the house bots. Programs and commands use their codes, which are the keys of `HOUSE_BOTS`."""

from games.messages import Wording

_NAMES = {
    "random": Wording("house_bot_random", "random"),
    "greedy": Wording("house_bot_greedy", "greedy"),
    "counter": Wording("house_bot_counter", "counter"),
    "expert": Wording("house_bot_expert", "expert"),
}


def house_bot_name(code: str) -> str:
    """Return a house bot's name in the active language. In English it is the same as its code."""
    return str(_NAMES[code]())
