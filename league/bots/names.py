"""A name to suggest for a new bot, so that a class is not full of “My bot” or of the pupils' own names."""

import secrets

from league.bots.models import Bot

_QUALITIES = (
    "Amber", "Bold", "Brisk", "Clever", "Copper", "Cosmic", "Dapper", "Eager", "Frosty", "Gentle", "Golden", "Jolly",
    "Keen", "Lucky", "Mighty", "Misty", "Nimble", "Plucky", "Quiet", "Rapid", "Silver", "Sunny", "Turbo", "Witty",
)  # fmt: skip
_THINGS = (
    "Acorn", "Anchor", "Beacon", "Button", "Cactus", "Comet", "Compass", "Gadget", "Kettle", "Kite", "Lamp", "Magnet",
    "Marble", "Meteor", "Pebble", "Piston", "Pixel", "Puzzle", "Rocket", "Spark", "Teapot", "Toaster", "Wheel", "Yo-yo",
)  # fmt: skip


def suggested_name() -> str:
    """Return a name that no bot has. Its number keeps apart pupils who open the page at the same moment."""
    while True:
        name = f"{secrets.choice(_QUALITIES)} {secrets.choice(_THINGS)} {100 + secrets.randbelow(900)}"
        if not Bot.objects.filter(name=name).exists():
            return name
