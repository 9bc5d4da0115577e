"""What a key lets its holder do. A view names the class of grant that it needs."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from league.clubs import rate_limits
from league.clubs.models import Club, Player, TableCard, User
from league.competitions.models import Night, SignUpLink
from league.competitions.scoring.pad import Pad
from league.online.loading import Viewer


class Grant(ABC):
    #: The account that the holder acts as, if the key works only with a sign-in.
    user: User | None = None

    @property
    def club(self) -> Club | None:
        """The club whose pages the holder is then let into for a year, unless it is private."""
        return None

    @abstractmethod
    def count_request(self) -> None:
        """Count one API request against this key's rate limit."""


@dataclass
class PadGrant(Grant):
    """The holder may score one game that is played with real cards."""

    pad: Pad
    user: User | None = None
    may_follow: bool = True

    @property
    def club(self) -> Club | None:
        return self.pad.club if self.may_follow else None

    def count_request(self) -> None:
        if self.user:
            rate_limits.spend(rate_limits.API_BY_ACCOUNT, self.user.pk)
        else:
            rate_limits.spend(rate_limits.TABLE_LINK, (type(self.pad), self.pad.game.pk))


@dataclass
class CardGrant(Grant):
    """The holder may ask which game is at a table card's table, and is given a key to score it."""

    card: TableCard

    @property
    def club(self) -> Club:
        return self.card.club

    def count_request(self) -> None:
        rate_limits.spend(rate_limits.TABLE_LINK, (TableCard, self.card.pk))


@dataclass
class RoomGrant(Grant):
    """The holder may list a night's games, and is given a key to score each."""

    night: Night

    def count_request(self) -> None:
        rate_limits.spend(rate_limits.TABLE_LINK, (Night, self.night.pk))


@dataclass
class GameGrant(Grant):
    """The holder may watch an online game, and play in it if the viewer has a chair."""

    viewer: Viewer
    #: Whether the holder started this friendly, and may see every seat's link.
    is_starter: bool = False

    @property
    def club(self) -> Club | None:
        table = self.viewer.game.table
        is_a_player = self.viewer.chair is not None or self.viewer.sitter is not None
        return table.club if table and is_a_player else None

    def count_request(self) -> None:
        rate_limits.spend(rate_limits.PLAYING, (self.viewer.game.pk, self.viewer.chair))


@dataclass
class PlayerGrant(Grant):
    """The holder may see one player's nights and fixtures, and do for them whatever their club allows."""

    player: Player

    @property
    def club(self) -> Club:
        return self.player.club

    def count_request(self) -> None:
        rate_limits.spend(rate_limits.PLAYERS_LINK, self.player.pk)


@dataclass
class SignUpGrant(Grant):
    """The holder may ask to join a club or a competition."""

    link: SignUpLink

    def count_request(self) -> None:
        rate_limits.spend(rate_limits.TABLE_LINK, (SignUpLink, self.link.pk))
