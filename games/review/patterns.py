"""The kinds of mistake that a review found, each with one idea to try."""

from collections.abc import Mapping
from textwrap import indent
from typing import NamedTuple

from games.bots.languages import Language
from games.messages import Message, Wording
from games.review.reasons import Kind
from games.review.reviewing import Review, Total

# Six kinds are tested at once, so one must stand further out than a single test would ask.
_ERRORS_BEYOND_LUCK = 2.5
_INDENTS = {Language.PYTHON: " " * 4, Language.JAVASCRIPT: " " * 2}
_IN_PLACE_OF_LINES = Wording(
    "paste_for_a_wild", "Put this in place of the lines that choose a position for a wild:"
)
_AT_THE_TOP = Wording("paste_at_the_top", "Put this at the top of choose:")


class Lesson(NamedTuple):
    mistake: Message
    strength: Message
    idea: Message
    #: Code that carries out the idea, in each language.
    code: Mapping[Language, str] = {}
    is_for_a_wild: bool = True

    @property
    def where(self) -> Message:
        return _IN_PLACE_OF_LINES() if self.is_for_a_wild else _AT_THE_TOP()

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
        Wording("mistake_wild_discard", "It leaves a wild on the discard pile")(),
        Wording("strength_wild_discard", "It takes a wild from the discard pile")(),
        Wording("idea_wild_discard", "Always take a wild from the discard pile. No card is more useful.")(),
        _TAKE_IT,
        is_for_a_wild=False,
    ),
    Kind.DISCARD: Lesson(
        Wording("mistake_discard", "It draws from the stock when the discard fits")(),
        Wording("strength_discard", "It takes a discard that fits")(),
        Wording(
            "idea_discard", "Always take the discard when it fits. A card from the stock often does not."
        )(),
        _TAKE_IT,
        is_for_a_wild=False,
    ),
    Kind.UNSEEN: Lesson(
        Wording("mistake_unseen", "It spends a wild where the real card is more likely to come")(),
        Wording("strength_unseen", "It saves its wilds for the cards that are least likely to come")(),
        Wording("idea_unseen", "Put each wild where the fewest cards are left unseen.")(),
        _lowest('    return view["unseen"][position]', "  return view.unseen[position];"),
    ),
    Kind.RIVALS: Lesson(
        Wording("mistake_rivals", "It waits for cards that other players will keep")(),
        Wording("strength_rivals", "Its wilds more often go where another player would have kept the card")(),
        Wording(
            "idea_rivals",
            "Count a card as scarcer when the player before you needs it too, since they will keep it.",
        )(),
        _lowest(
            f'{_IS_NEEDED_IN_PYTHON}    return view["unseen"][position] * (0.7 if is_needed else 1)',
            f"{_IS_NEEDED_IN_JAVASCRIPT}  return view.unseen[position] * (isNeeded ? 0.7 : 1);",
        ),
    ),
    Kind.DISCARD_PILE: Lesson(
        Wording("mistake_discard_pile", "It forgets that discards come back")(),
        Wording("strength_discard_pile", "It remembers that discards come back")(),
        Wording(
            "idea_discard_pile", "Count the discard pile too. Its cards come back when the stock runs out."
        )(),
        _lowest(
            f'{_IS_NEEDED_IN_PYTHON}    discarded = view["discards"].count(position)\n'
            '    return (view["unseen"][position] + 0.4 * discarded) * (0.7 if is_needed else 1)',
            f"{_IS_NEEDED_IN_JAVASCRIPT}  const discarded = view.discards.filter((rank) => rank === position).length;\n"
            "  return (view.unseen[position] + 0.4 * discarded) * (isNeeded ? 0.7 : 1);",
        ),
    ),
    Kind.OTHER: Lesson(
        Wording("mistake_other", "It makes worse choices that have no simple reason")(),
        Wording("strength_other", "It makes better choices that have no simple reason")(),
        Wording("idea_other", "Look at its costliest decisions, and see what they have in common.")(),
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
