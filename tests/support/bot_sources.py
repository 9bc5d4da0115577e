"""Bots as their authors would upload them."""

from importlib.resources import files

STARTERS = files("games.bots") / "starters"
STARTER = (STARTERS / "starter.py").read_text()

COUNTER = """\
def choose(view):
    if view["choice"] == "draw":
        return "discard"
    return min(reversed(view["moves"]), key=lambda position: view["unseen"][position])
"""
