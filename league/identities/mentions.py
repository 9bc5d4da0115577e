"""Finding a player's name, in any of its forms, in text that an organiser has typed."""

import re
from collections.abc import Iterator

from league.clubs.models import Player
from league.clubs.names import REMOVED, Name, Order, as_written, in_order, is_east_asian, sort_key, words_in
from league.clubs.short_names import shortened

# A final 's is left out of the word, so that "Poppy's" is found as "Poppy".
_WORD = re.compile(r"[^\W_]+(?:['’](?!s\b)[^\W_]+)*", re.IGNORECASE)
# French joins these words to a name that starts with a vowel, as in "la fête d'Émile".
_ELIDED = re.compile(r"(?:d|l|\w*qu)['’](?=[^\W_])")
_WITHIN_A_NAME = re.compile(r"[\s,._-]+")
# After an initial come its full stop and any number that told namesakes apart.
_AFTER_AN_INITIAL = re.compile(r"\.?( \(\d+\))?")
# A shorter word than this turns up inside too many others.
_SHORTEST_STEM = 5


class KnownNames:
    """Every name that the site has for one player: their own, their alias, and those that they had before."""

    def __init__(self, player: Player) -> None:
        style = player.club.name_style
        former = list(player.former_names.all())
        others = [player.alias, *(each.name for each in former)]
        names = [player.name_parts, *(as_written(text) for text in others if text)]
        self._emails = [email for email in (player.email, *(each.email for each in former)) if email]
        self._words = {key for name in names for key in _keys(f"{name.full} {name.first} {name.family}")}
        self._first_names = {key for name in names for key in _first_names(name, style.order)}
        self._one_word_names = {keys[0] for name in names if len(keys := _keys(name.full)) == 1}
        # A public name can be only initials, which no rule about words would find.
        self._public_name = player.public_name if " " in player.public_name else ""
        # Some scripts have no spaces, so such a name is looked for inside other words too.
        unspaced = [name for name in names if is_east_asian(words_in(name.full))]
        self._unspaced = [
            *(name.full for name in unspaced),
            *("".join(words_in(name.full)) for name in unspaced),
            *(shortened(name, style).text for name in unspaced),
        ]
        self._clubmates = self._names_of_clubmates(player)

    def _names_of_clubmates(self, player: Player) -> list[str]:
        """Return patterns for those names of other players that have a word in common with this one."""
        patterns = []
        for other in player.club.players.filter(is_erased=False).exclude(pk=player.pk):
            for name in (other.name, f"{other.first_name} {other.family_name}".strip(), other.public_name):
                words = {sort_key(word) for word in _WORD.findall(name)}
                # "Amy Rose" is inside "Amy Rose Smith", and must not shield it.
                if words & self._words and not words < self._words and len(words) > 1:
                    patterns.append(rf"(?<!\w){re.escape(name)}(?!\w| \(\d)")
        return patterns

    def without_whole_names(self, text: str) -> str:
        """Remove each whole form of the name, apart from any that is another player's too.

        One word of a longer name stays, or erasing May Hall would spoil "the hall, from May".
        """
        for phrase in [*self._emails, *(each for each in self._unspaced if len(each) > 1)]:
            text = re.sub(re.escape(phrase), REMOVED, text, flags=re.IGNORECASE)
        for run in reversed(list(self._runs(text))):
            if self._is_the_name([word[0] for word in run]):
                end = run[-1].end()
                if len(run[-1][0]) == 1 and (tail := _AFTER_AN_INITIAL.match(text, end)):
                    end = tail.end()
                text = text[: run[0].start()] + REMOVED + text[end:]
        if self._public_name:
            text = re.sub(rf"(?<![\w.]){re.escape(self._public_name)}(?!\w| \(\d)", REMOVED, text)
        return text

    def without_any_part(self, text: str) -> str:
        """Remove single words of the name too. A first name must have a capital, so erasing Will leaves "will"."""

        for phrase in self._unspaced:
            text = text.replace(phrase, REMOVED)
        pieces = self.without_whole_names(text).split(REMOVED)
        return REMOVED.join(map(self._without_words, pieces))

    def _without_words(self, text: str) -> str:
        for word in reversed(self._words_in(text)):
            is_ordinary_word = sort_key(word[0]) in self._first_names and word[0].islower()
            if self._is_part(word[0]) and not is_ordinary_word:
                text = text[: word.start()] + REMOVED + text[word.end() :]
        return text

    def _words_in(self, text: str) -> list[re.Match[str]]:
        """Find a text's words. "d'Émile" gives "Émile", but "d'Arc" stays whole if it is part of the name."""
        words = []
        for word in _WORD.finditer(text):
            elided = None if self._is_part(word[0]) else _ELIDED.match(text, word.start(), word.end())
            rest = elided and _WORD.match(text, elided.end())
            words.append(rest or word)
        return words

    def is_in(self, text: str) -> bool:
        """Say whether a text has the first name together with another part of the name."""
        keys = {sort_key(word) for word in _WORD.findall(text)} & self._words
        return len(keys) > 1 and not keys.isdisjoint(self._first_names)

    def has_part_in(self, text: str) -> bool:
        """Say whether a text has any word of the name, even run together with others or with another ending."""
        text = text.replace(REMOVED, " ")
        words = [word[0] for word in self._words_in(text)]
        stems = [
            key[:_SHORTEST_STEM] + key[_SHORTEST_STEM:-1] for key in self._words if len(key) >= _SHORTEST_STEM
        ]
        has_stem = any(stem in sort_key(word) for word in words for stem in stems)
        return has_stem or any(map(self._is_part, words)) or any(each in text for each in self._unspaced)

    def _is_part(self, word: str) -> bool:
        return len(word) > 1 and sort_key(word) in self._words

    def _is_initial(self, word: str) -> bool:
        return (
            len(word) == 1 and word.isupper() and any(key.startswith(sort_key(word)) for key in self._words)
        )

    def _runs(self, text: str) -> Iterator[list[re.Match[str]]]:
        """Yield each unbroken run of the name's words and their initials."""
        clubmates = [
            range(*found.span()) for pattern in self._clubmates for found in re.finditer(pattern, text)
        ]
        run: list[re.Match[str]] = []
        for word in self._words_in(text):
            is_a_clubmates = any(word.start() in span for span in clubmates)
            belongs = not is_a_clubmates and (self._is_part(word[0]) or self._is_initial(word[0]))
            if run and not (belongs and _are_one_name(run[-1], word)):
                yield run
                run = []
            if belongs:
                run.append(word)
        if run:
            yield run

    def _is_the_name(self, words: list[str]) -> bool:
        """Say whether some words are the first name with another part, in either order, or are a one-word name."""
        parts = {sort_key(word) for word in words if len(word) > 1}
        initials = {sort_key(word) for word in words if len(word) == 1}
        if any(sort_key(word) in self._one_word_names and not word.islower() for word in words):
            return True
        # Without its capitals, only the natural order is a name. "Those in the hall may watch" is not about May Hall.
        if any(word.islower() and sort_key(word) in self._first_names for word in words[1:]):
            return sort_key(words[0]) in self._first_names and len(parts) > 1
        if parts & self._first_names:
            return len(parts) > 1 or any(key[0] in initials for key in self._words - parts)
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
