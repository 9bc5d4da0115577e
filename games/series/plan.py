"""Which games a series holds: their seeds, their seat orders and their chunks."""

import math
from dataclasses import dataclass

from games.errors import GarbageError
from games.messages import Wording
from games.rules import Rules
from games.seeds import derive, shuffled

DEFAULT_GAMES = 4000
MAX_GAMES = 20_000
CHUNK_GAMES = 200
FAULT_LIMIT = 10

_WRONG_PAIRS = Wording(
    "series_pairs", "With teams a bot fills a pair, so a table takes 2 or 3, not %(bots)s."
)
_WRONG_GAMES = Wording("series_games", "A series has from 1 to %(most)s games, not %(games)s.")
_WRONG_FILLERS = Wording(
    "series_fillers", "At most %(most)s of %(bots)s bots can be fillers, not %(fillers)s."
)
_WRONG_ADVANCING = Wording(
    "series_advancing", "From 1 to %(most)s of %(bots)s bots can advance, not %(advancing)s."
)


@dataclass(frozen=True)
class Plan:
    """Bots are numbered from 0, best seed first. Games are numbered from 0, a deal's rotations together."""

    rules: Rules
    bots: int
    seed: str
    cap: int = DEFAULT_GAMES
    early_stop: bool = True
    #: Whether each rotation gets its own cards, which is needed if a bot could remember them.
    fresh_deals: bool = False
    advancing: int = 1
    #: How many of the last bots only fill seats. They cannot advance, and stay put while the others rotate.
    fillers: int = 0

    def __post_init__(self) -> None:
        if self.rules.teams and self.bots not in (2, 3):
            raise GarbageError(_WRONG_PAIRS(bots=self.bots))
        # This raises if the rules refuse a table of this size.
        self.rules.sides(self.players)
        if not 1 <= self.cap <= MAX_GAMES:
            raise GarbageError(_WRONG_GAMES(most=MAX_GAMES, games=self.cap))
        if not 0 <= self.fillers <= self.bots - 2:
            raise GarbageError(_WRONG_FILLERS(most=self.bots - 2, bots=self.bots, fillers=self.fillers))
        if not 1 <= self.advancing < self.contenders:
            raise GarbageError(
                _WRONG_ADVANCING(most=self.contenders - 1, bots=self.contenders, advancing=self.advancing)
            )

    @property
    def contenders(self) -> int:
        """How many bots play for a place. A deal has one rotation for each."""
        return self.bots - self.fillers

    @property
    def players(self) -> int:
        return self.bots * self._seats_per_bot

    @property
    def _seats_per_bot(self) -> int:
        return 2 if self.rules.teams else 1

    @property
    def games(self) -> int:
        """The cap, cut down to whole deals."""
        deals = max(1, self.cap // self.contenders)
        return deals * self.contenders

    @property
    def chunk_size(self) -> int:
        deals = CHUNK_GAMES // self.contenders
        return deals * self.contenders

    @property
    def chunks(self) -> int:
        return math.ceil(self.games / self.chunk_size)

    def games_in(self, chunk: int) -> range:
        start = chunk * self.chunk_size
        all_games = range(self.games)
        return all_games[start : start + self.chunk_size]

    def game_seed(self, game: int) -> str:
        if self.fresh_deals:
            return derive(self.seed, "game", game)
        deal = game // self.contenders
        return derive(self.seed, "cards", deal)

    def seating(self, game: int) -> list[int]:
        """The bot in each seat."""
        deal, rotation = divmod(game, self.contenders)
        order = shuffled(range(self.bots), derive(self.seed, "order", deal))
        contenders = [bot for bot in order if bot < self.contenders]
        rotated = iter(contenders[rotation:] + contenders[:rotation])
        return [next(rotated) if bot < self.contenders else bot for bot in order] * self._seats_per_bot
