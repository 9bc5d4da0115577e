"""The kinds of mistake that a review found, each with one idea to try."""

from collections.abc import Mapping
from textwrap import indent
from typing import NamedTuple

from games.bots.languages import Language
from games.review.reasons import Kind
from games.review.reviewing import Review, Total

# Six kinds are tested at once, so one must stand further out than a single test would ask.
_ERRORS_BEYOND_LUCK = 2.5
_INDENTS = {Language.PYTHON: " " * 4, Language.JAVASCRIPT: " " * 2}


class Lesson(NamedTuple):
    mistake: str
    strength: str
    idea: str
    #: Code that carries out the idea, in each language.
    code: Mapping[Language, str] = {}
    is_for_a_wild: bool = True

    @property
    def where(self) -> str:
        if self.is_for_a_wild:
            return "Put this in place of the lines that choose a position for a wild:"
        return "Put this at the top of choose:"

    def code_to_paste(self, language: Language | None) -> str:
        """Return its code, indented to go inside `choose`. It is empty if there is none in that language."""
        return indent(self.code[language], _INDENTS[language]) if language and language in self.code else ""


_TAKE_IT = {
    Language.PYTHON: 'if view["choice"] == "draw":\n    return "discard"',
    Language.JAVASCRIPT: 'if (view.choice === "draw") return "discard";',
}
_IS_NEEDED_IN_PYTHON = """\
    before = view["rivals"][-1]
    is_needed = position <= before["size"] and before["layout"][position - 1] == 0
"""
_IS_NEEDED_IN_JAVASCRIPT = "  const isNeeded = view.rivals.at(-1).layout[position - 1] === 0;\n"


def _lowest(in_python: str, in_javascript: str) -> dict[Language, str]:
    """Return code that puts a wild where `supply` is lowest, given the body of that function."""
    return {
        Language.PYTHON: f'def supply(position):\n{in_python}\n\nreturn min(view["moves"], key=supply)',
        Language.JAVASCRIPT: (
            f"function supply(position) {{\n{in_javascript}\n}}\n"
            "return view.moves.reduce((best, each) => (supply(each) < supply(best) ? each : best));"
        ),
    }


LESSONS = {
    Kind.WILD_DISCARD: Lesson(
        "It leaves a wild on the discard pile",
        "It takes a wild from the discard pile",
        "Always take a wild from the discard pile. No card is more useful.",
        _TAKE_IT,
        is_for_a_wild=False,
    ),
    Kind.DISCARD: Lesson(
        "It draws from the stock when the discard fits",
        "It takes a discard that fits",
        "Always take the discard when it fits. A card from the stock often does not.",
        _TAKE_IT,
        is_for_a_wild=False,
    ),
    Kind.UNSEEN: Lesson(
        "It spends a wild where the real card is more likely to come",
        "It saves its wilds for the cards that are least likely to come",
        "Put each wild where the fewest cards are left unseen.",
        _lowest('    return view["unseen"][position]', "  return view.unseen[position];"),
    ),
    Kind.RIVALS: Lesson(
        "It waits for cards that other players will keep",
        "Its wilds more often go where another player would have kept the card",
        "Count a card as scarcer when the player before you needs it too, since they will keep it.",
        _lowest(
            f'{_IS_NEEDED_IN_PYTHON}    return view["unseen"][position] * (0.7 if is_needed else 1)',
            f"{_IS_NEEDED_IN_JAVASCRIPT}  return view.unseen[position] * (isNeeded ? 0.7 : 1);",
        ),
    ),
    Kind.DISCARD_PILE: Lesson(
        "It forgets that discards come back",
        "It remembers that discards come back",
        "Count the discard pile too. Its cards come back when the stock runs out.",
        _lowest(
            f'{_IS_NEEDED_IN_PYTHON}    discarded = view["discards"].count(position)\n'
            '    return (view["unseen"][position] + 0.4 * discarded) * (0.7 if is_needed else 1)',
            f"{_IS_NEEDED_IN_JAVASCRIPT}  const discarded = view.discards.filter((rank) => rank === position).length;\n"
            "  return (view.unseen[position] + 0.4 * discarded) * (isNeeded ? 0.7 : 1);",
        ),
    ),
    Kind.OTHER: Lesson(
        "It makes worse choices that have no simple reason",
        "It makes better choices that have no simple reason",
        "Look at its costliest decisions, and see what they have in common.",
    ),
}


class Pattern(NamedTuple):
    kind: Kind
    times_a_game: float
    #: What all those decisions cost or gained, in the share of opponents beaten.
    size: float

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.kind]

    @property
    def points(self) -> float:
        return 100 * self.size


def mistakes_in(review: Review) -> list[Pattern]:
    return _beyond_luck(review.mistakes, review.games)


def strengths_in(review: Review) -> list[Pattern]:
    return _beyond_luck(review.strengths, review.games)


def _beyond_luck(totals: Mapping[str, Total], games: int) -> list[Pattern]:
    """Return the kinds that clearly mattered, the largest first."""
    patterns = [
        Pattern(Kind(kind), total.decisions / games, total.sum / games)
        for kind, total in totals.items()
        if total.sum / games > _ERRORS_BEYOND_LUCK * total.error(games)
    ]
    return sorted(patterns, key=lambda pattern: -pattern.size)
