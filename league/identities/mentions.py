"""Finding a player's name, in any of its forms, in text that an organiser has typed."""

import re
from collections.abc import Iterator

from league.clubs.models import Player
from league.clubs.names import Name, Order, as_written, in_order, is_east_asian, sort_key, words_in
from league.clubs.short_names import shortened

_REMOVED = "(name removed)"
# A final 's is left out of the word, so that "Poppy's" is found as "Poppy".
_WORD = re.compile(r"[^\W_]+(?:['’](?!s\b)[^\W_]+)*", re.IGNORECASE)
_WITHIN_A_NAME = re.compile(r"[\s,._-]+")
# After an initial come its full stop and any number that told namesakes apart.
_AFTER_AN_INITIAL = re.compile(r"\.?( \(\d+\))?")


class KnownNames:
    """Every name that the site has for one player: their own, their alias, and those that they had before."""

    def __init__(self, player: Player) -> None:
        former = list(player.former_names.all())
        public_name = player.public_name.removesuffix(player.namesake_number)
        others = [player.alias, *(each.name for each in former)]
        names = [player.name_parts, *(as_written(text) for text in others if text)]
        self._emails = [email for email in (player.email, *(each.email for each in former)) if email]
        self._words = {key for name in names for key in _keys(f"{name.full} {name.first} {name.family}")}
        self._first_names = {
            key for name in names for key in _first_names(name, player.club.name_style.order)
        }
        self._whole_words = {keys[0] for name in names if len(keys := _keys(name.full)) == 1}
        # A public name can be only initials, which no rule about words would find.
        self._public_name = public_name if " " in public_name else ""
        # Some scripts have no spaces, so such a name is looked for inside other words too.
        unspaced = [name for name in names if is_east_asian(words_in(name.full))]
        given = [shortened(name, player.club.name_style).text for name in unspaced]
        self._unspaced = [
            *(name.full for name in unspaced),
            *("".join(words_in(name.full)) for name in unspaced),
            *given,
        ]

    def without_names(self, text: str) -> str:
        """Remove each form of the name that can only mean this player.

        A word by itself stays, or erasing May Hall would spoil "the hall, from May".
        """
        for phrase in [*self._emails, *self._unspaced]:
            text = re.sub(re.escape(phrase), _REMOVED, text, flags=re.IGNORECASE)
        for run in reversed(list(self._runs(text))):
            if self._is_the_name(run):
                end = run[-1].end()
                if len(run[-1][0]) == 1 and (tail := _AFTER_AN_INITIAL.match(text, end)):
                    end = tail.end()
                text = text[: run[0].start()] + _REMOVED + text[end:]
        if self._public_name:
            text = re.sub(rf"(?<![\w.]){re.escape(self._public_name)}(?!\w)", _REMOVED, text)
        return text

    def without_any_part(self, text: str) -> str:
        """Remove single words of the name too. A first name must have a capital, so erasing Will leaves "will"."""

        def kept(found: re.Match[str]) -> str:
            key = sort_key(found[0])
            is_ordinary_word = key in self._first_names and found[0].islower()
            return _REMOVED if self._is_part(found[0]) and not is_ordinary_word else found[0]

        return _REMOVED.join(_WORD.sub(kept, piece) for piece in self.without_names(text).split(_REMOVED))

    def has_part(self, text: str) -> bool:
        return any(map(self._is_part, _WORD.findall(text.replace(_REMOVED, " "))))

    def _is_part(self, word: str) -> bool:
        return len(word) > 1 and sort_key(word) in self._words

    def _is_initial(self, word: str) -> bool:
        return (
            len(word) == 1 and word.isupper() and any(key.startswith(sort_key(word)) for key in self._words)
        )

    def _runs(self, text: str) -> Iterator[list[re.Match[str]]]:
        """Yield each unbroken run of the name's words and their initials."""
        run: list[re.Match[str]] = []
        for word in _WORD.finditer(text):
            belongs = self._is_part(word[0]) or self._is_initial(word[0])
            if run and not (belongs and _are_one_name(run[-1], word)):
                yield run
                run = []
            if belongs:
                run.append(word)
        if run:
            yield run

    def _is_the_name(self, run: list[re.Match[str]]) -> bool:
        """Say whether a run is the first name with another part, in either order, or is a one-word name."""
        words = [word[0] for word in run]
        parts = {sort_key(word) for word in words if len(word) > 1}
        initials = {sort_key(word) for word in words if len(word) == 1}
        if any(sort_key(word) in self._whole_words and not word.islower() for word in words):
            return True
        other_words = self._words - parts
        if parts & self._first_names:
            return len(parts) > 1 or any(key[0] in initials for key in other_words)
        return bool(parts) and any(key[0] in initials for key in self._first_names)


def _keys(text: str) -> list[str]:
    return [sort_key(word) for word in _WORD.findall(" ".join(words_in(text)))]


def _first_names(name: Name, order: Order | None) -> list[str]:
    """Return the first name's words. While the order is not known, either end of the name could be it."""
    if name.has_parts:
        return _keys(name.first)
    orders = [order] if order else list(Order)
    return [key for each in orders for key in _keys(in_order(name.full, each).first or name.full)]


def _are_one_name(word: re.Match[str], following: re.Match[str]) -> bool:
    between = word.string[word.end() : following.start()]
    if not _WITHIN_A_NAME.fullmatch(between):
        return False
    # "Hall, May" is a name, but "the hall, May" and "in the Hall. May" are not.
    ends_a_sentence = ". " in between and len(word[0]) > 1
    is_a_pause = "," in between and word[0].islower() != following[0].islower()
    return not ends_a_sentence and not is_a_pause
