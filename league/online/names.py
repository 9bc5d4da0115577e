"""The names that the site gives to online games, and to those who play in a friendly. None of them is stored."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from games.bots.house_names import house_bot_name
from league.bots.models import Version
from league.competitions.models import Table
from league.online.chairs import Chair

# The people in a friendly are named after these, by seat, so that nobody can send a stranger any text.
_ANIMALS = (
    pgettext_lazy("a player in a friendly", "Fox"),
    pgettext_lazy("a player in a friendly", "Owl"),
    pgettext_lazy("a player in a friendly", "Panda"),
    pgettext_lazy("a player in a friendly", "Otter"),
    pgettext_lazy("a player in a friendly", "Tiger"),
    pgettext_lazy("a player in a friendly", "Koala"),
)


def game_title(table: Table) -> str:
    numbers = {"table": table.number, "number": table.sitting.number}
    if table.sitting.night_id:
        return _("Table %(table)s, game %(number)s") % numbers
    return _("Table %(table)s, stage %(number)s") % numbers


def names_in_friendly(chairs: Sequence[Chair]) -> list[str]:
    versions = [chair.version for chair in chairs if chair.version]
    uploaded = Version.objects.select_related("bot").in_bulk(versions)
    names = []
    bots = []
    for index, chair in enumerate(chairs):
        if chair.is_person:
            names.append(str(_ANIMALS[index]))
            continue
        bot = house_bot_name(chair.house) if chair.house else _uploaded_name(uploaded.get(chair.version))
        bots.append(bot)
        names.append(marked_as_bot(bot, copy=bots.count(bot)))
    return names


def _uploaded_name(version: Version | None) -> str:
    return str(version) if version else pgettext("the name of a bot that is gone", "Deleted")


def marked_as_bot(name: str, copy: int = 1) -> str:
    if copy > 1:
        return _("%(name)s #%(copy)s (bot)") % {"name": name, "copy": copy}
    return _("%(name)s (bot)") % {"name": name}
