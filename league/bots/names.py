"""A name to suggest for a new bot, so that a class is not full of “My bot” or of the pupils' own names."""

import secrets

from django.utils.translation import pgettext, pgettext_lazy

from league.bots.models import Bot

# Translators: Choose words of your own, with a comma between them. Each must agree with every thing in the next list.
_QUALITIES = pgettext_lazy(
    "qualities in a bot's name",
    "Amber, Bold, Brisk, Clever, Copper, Cosmic, Dapper, Eager, Frosty, Gentle, Golden, Jolly, "
    "Keen, Lucky, Mighty, Misty, Nimble, Plucky, Quiet, Rapid, Silver, Sunny, Turbo, Witty",
)
# Translators: Choose words of your own, all of one gender, with a comma between them. None may pass 12 letters.
_THINGS = pgettext_lazy(
    "things in a bot's name",
    "Acorn, Anchor, Beacon, Button, Cactus, Comet, Compass, Gadget, Kettle, Kite, Lamp, Magnet, "
    "Marble, Meteor, Pebble, Piston, Pixel, Puzzle, Rocket, Spark, Teapot, Toaster, Wheel, Yo-yo",
)


def suggested_name() -> str:
    """Return a name that no bot has. Its number keeps apart pupils who open the page at the same moment."""
    while True:
        name = pgettext("a bot's name", "%(quality)s %(thing)s %(number)s") % {
            "quality": _one_of(str(_QUALITIES)),
            "thing": _one_of(str(_THINGS)),
            "number": 100 + secrets.randbelow(900),
        }
        if not Bot.objects.filter(name=name).exists():
            return name


def _one_of(words: str) -> str:
    return secrets.choice(words.split(",")).strip()
