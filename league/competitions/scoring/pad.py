"""The score pad's rules: recording and undoing rounds that several phones send, and settling their conflicts."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db import transaction
from django.db.models import F

from games.scoring import Sheet
from league.clubs.audit import Action
from league.clubs.models import Club
from league.competitions.limits import MAX_CONFLICTS, MAX_DEALS
from league.competitions.models.rounds import AbstractConflict
from league.competitions.scoring import pad_refusals
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.sheets.loading import Rounds
from league.core.errors import ConflictError, DisagreementError, RefusedError

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Known(NamedTuple):
    """What a phone knew of its game when a round was played, which may have been offline."""

    seats: list[int]  # their ids
    last_call: bool
    planned_rounds: int | None
    saved_deals: int | None = None


class Pad(ABC):
    """Scores a game that is played with real cards. A subclass adds what is particular to one kind of game."""

    #: The row that is scored. It has related `rounds`, `conflicts` and `receipts`, and a `revision` and `options`.
    game: Any
    #: What to do when settling a conflict would end the game before its later rounds.
    misfit_advice: "StrOrPromise"
    #: The club whose game it is, if it is a club's.
    club: Club | None = None

    @property
    @abstractmethod
    def revision(self) -> object:
        """A value that changes whenever the result of `describe` does."""

    @abstractmethod
    def describe(self, rounds: Rounds) -> dict[str, Any]:
        """Return the fields of the API's `PadSerializer` that depend on the kind of game."""

    @abstractmethod
    def _lock(self, *, to_settle: bool = False) -> None:
        """Lock the game and load it again. Raise an error if it cannot be scored now."""

    @abstractmethod
    def _sheet(self, rounds: Rounds) -> Sheet:
        """Score these rounds, leaving out any that come after the end of the game."""

    @abstractmethod
    def _sheet_with_next(self, rounds: Rounds, cleared: list[int], known: Known | None) -> Sheet:
        """Score these rounds and one more. Raise an error if the new one is impossible."""

    @abstractmethod
    def _mark_changed(self) -> None:
        """Give the game a new revision, after a change that leaves its rounds as they were."""

    def _save_result(self, sheet: Sheet | None = None) -> None:
        """Save whatever follows from a change to the game's rounds."""
        self._mark_changed()

    def _seat_numbers_now(self, cleared: Sequence[int], known: Known | None) -> list[int]:
        """Return the numbers that a phone's seats have now, in a game where people can be moved."""
        return list(cleared)

    def _before_undo(self) -> None:
        """Take back anything but the rounds that had ended the game."""

    def _audit(self, action: Action, **details: Any) -> None:
        """Record an action, for a game that has an audit trail."""

    def record_round(
        self,
        cleared: Sequence[int],
        *,
        blocked: bool = False,
        deal: int | None = None,
        key: str = "",
        known: Known | None = None,
        follows: str = "",
    ) -> None:
        """Add a round from the seat numbers that cleared, in order.

        With `deal`, the same result again changes nothing, and a different one is kept as a conflict.
        `key` is the phone's own id for the round, which makes a second sending harmless. It is no secret.
        `follows` is the key of the same phone's previous round. If that was put in before saved rounds, so is this.
        """
        disputed_round = self._record(cleared, blocked, deal, key, known, follows)
        # This is raised outside the transaction, so that the conflict stays saved.
        if disputed_round:
            raise DisagreementError(pad_refusals.SAVED_DIFFERENTLY(round=disputed_round))

    @atomic_but_for_searches
    def _record(
        self,
        cleared: Sequence[int],
        blocked: bool,
        deal: int | None,
        key: str,
        known: Known | None,
        follows: str,
    ) -> int | None:
        """Save the round. If it is kept as a conflict instead, return its number."""
        self._lock()
        if blocked and cleared:
            raise RefusedError(pad_refusals.CLEARED_WHEN_BLOCKED())
        if not blocked and not cleared:
            raise RefusedError(pad_refusals.NO_RESULT())
        if self._is_repeat(key):
            return None
        rounds = self._saved_rounds()
        cleared = self._seat_numbers_now(cleared, known)
        if follows and (previous := self.game.rounds.filter(inserted_key=follows).first()):
            self._insert_rounds(previous.deal + 1, [cleared], key)
            return None
        next_deal = len(rounds) + 1
        if deal is None or deal == next_deal:
            self._append_round(rounds, cleared, known)
            return None
        if not 1 <= deal < next_deal:
            raise ConflictError(pad_refusals.NOT_THE_NEXT_DEAL(deal=deal, next=next_deal))
        if rounds[deal - 1] != cleared:
            return self._keep_conflict(rounds[: deal - 1], cleared, key, known)
        # With a key of its own, this is another phone's report rather than a retry.
        if key:
            self._count_reports(deal, +1)
        return None

    @transaction.atomic
    def undo_round(
        self, deal: int, *, cleared: Sequence[int] | None = None, key: str = "", reports: int = 1
    ) -> None:
        """Take back the latest deal. Naming it, and what it said, keeps a late tap from taking back another.

        `reports` is how many phones had sent that result, as far as this one knew. If more have, it stays saved.
        """
        self._lock()
        if self._is_repeat(key):
            return
        if cleared is not None:
            account = {"deal": deal, "cleared": list(cleared)}
            if conflict := self.game.conflicts.filter(**account).first():
                # The round being taken back was never saved, but only kept as a conflict.
                self.settle_conflict(conflict.pk, keep_saved=True)
                return
            if self.game.rounds.filter(**account, reports__gt=reports).exists():
                self._count_reports(deal, -1)
                return
        rounds = self._saved_rounds()
        is_latest = bool(rounds) and deal == len(rounds)
        if not is_latest or (cleared is not None and list(cleared) != rounds[-1]):
            raise ConflictError(pad_refusals.UNDO_OF_AN_EARLIER_ROUND())
        if self.game.conflicts.filter(deal=deal).exists():
            raise RefusedError(pad_refusals.UNDO_IN_A_CONFLICT())
        self._before_undo()
        self._audit(Action.ROUND_UNDONE, deal=deal, cleared=rounds[-1])
        self.game.rounds.filter(deal=deal).delete()
        self._save_result()

    @atomic_but_for_searches
    def settle_conflict(self, conflict: int, *, keep_saved: bool) -> None:
        """Keep the saved account of a deal, or put the other in its place."""
        other = self._lock_conflict(conflict)
        rounds = self._saved_rounds()
        saved = rounds[other.deal - 1]
        self._audit(
            Action.CONFLICT_SETTLED, deal=other.deal, kept_saved=keep_saved, saved=saved, other=other.cleared
        )
        other.delete()
        if keep_saved:
            self._mark_changed()
            return
        rounds[other.deal - 1] = other.cleared
        self._require_all_fit(rounds)
        self.game.rounds.filter(deal=other.deal).update(cleared=other.cleared, reports=1, inserted_key="")
        self._save_result()

    @atomic_but_for_searches
    def keep_both(self, conflict: int, *, with_agreeing: bool = False) -> None:
        """Settle a conflict between two rounds that were both played. The one that was sent late goes in first.

        With `with_agreeing`, the deals just before it that the two phones gave alike were each played twice too.
        """
        other = self._lock_conflict(conflict)
        first_deal = other.deal - other.agreeing_deals if with_agreeing else other.deal
        played_twice = self.game.rounds.filter(deal__gte=first_deal, deal__lt=other.deal)
        missed = [*(each.cleared for each in played_twice), other.cleared]
        played_twice.update(reports=1)
        other.delete()
        self._insert_rounds(first_deal, missed, other.key)

    def _saved_rounds(self) -> list[list[int]]:
        return [each.cleared for each in self.game.rounds.all()]

    def _is_repeat(self, key: str) -> bool:
        """Note a phone's own id for what it sent, and return whether that has been seen before."""
        if not key:
            return False
        _, is_new = self.game.receipts.get_or_create(key=key)
        return not is_new

    def _count_reports(self, deal: int, change: int) -> None:
        self.game.rounds.filter(deal=deal).update(reports=F("reports") + change)
        self._mark_changed()

    def _append_round(self, rounds: Rounds, cleared: list[int], known: Known | None) -> None:
        if len(rounds) >= MAX_DEALS:
            raise RefusedError(pad_refusals.NO_MORE_DEALS(count=MAX_DEALS))
        sheet = self._sheet_with_next(rounds, cleared, known)
        self.game.rounds.create(deal=len(sheet.rows), cleared=cleared)
        self._save_result(sheet)
        self._audit(Action.ROUND_RECORDED, deal=len(sheet.rows), cleared=cleared)

    def _insert_rounds(self, first_deal: int, missed: list[list[int]], key: str) -> None:
        """Put rounds in at a deal, and move the saved ones down. `key` is the phone's id for the last of them."""
        rounds = self._saved_rounds()
        rounds[first_deal - 1 : first_deal - 1] = missed
        if len(rounds) > MAX_DEALS:
            raise RefusedError(pad_refusals.TOO_MANY_DEALS(count=MAX_DEALS))
        self._require_all_fit(rounds)
        # They move one at a time, the last first, since each deal's number must be unique at every moment.
        for later in self.game.rounds.filter(deal__gte=first_deal).order_by("-deal"):
            self.game.rounds.filter(pk=later.pk).update(deal=later.deal + len(missed))
        self.game.conflicts.filter(deal__gte=first_deal).update(
            deal=F("deal") + len(missed), agreeing_deals=0
        )
        for deal, cleared in enumerate(missed, first_deal):
            is_last = deal == first_deal + len(missed) - 1
            self.game.rounds.create(deal=deal, cleared=cleared, inserted_key=key if is_last else "")
            self._audit(Action.ROUND_INSERTED, deal=deal, cleared=cleared)
        self._save_result()

    def _keep_conflict(self, earlier: Rounds, cleared: list[int], key: str, known: Known | None) -> int:
        """Keep another account of the deal after `earlier`, if it is a possible one. Return the round's number."""
        deal = len(earlier) + 1
        sheet = self._sheet([*earlier, cleared])
        waiting = [(each.deal, each.cleared) for each in self.game.conflicts.all()]
        if len(waiting) >= MAX_CONFLICTS:
            raise RefusedError(pad_refusals.TOO_MANY_CONFLICTS(count=MAX_CONFLICTS))
        if (deal, cleared) not in waiting:
            agreeing_deals = self._agreeing_deals(deal, known)
            self.game.conflicts.create(deal=deal, cleared=cleared, key=key, agreeing_deals=agreeing_deals)
            self._mark_changed()
            self._audit(Action.CONFLICT_FOUND, deal=deal, cleared=cleared)
        return sheet.rows[-1].round

    def _agreeing_deals(self, deal: int, known: Known | None) -> int:
        """Count the deals just before this one that the phone sent unseen, and that another phone had saved alike.

        They were taken for the same rounds, but may have been different rounds with the same result.
        """
        if known is None or known.saved_deals is None:
            return 0
        unseen = [each for each in self.game.rounds.all() if known.saved_deals < each.deal < deal]
        return len(list(takewhile(lambda each: each.reports > 1, reversed(unseen))))

    def _lock_conflict(self, conflict: int) -> AbstractConflict:
        self._lock(to_settle=True)
        other: AbstractConflict | None = self.game.conflicts.filter(pk=conflict).first()
        if other is None:
            raise ConflictError(pad_refusals.ALREADY_SETTLED())
        return other

    def _require_all_fit(self, rounds: Rounds) -> None:
        if len(self._sheet(rounds).rows) < len(rounds):
            raise RefusedError(pad_refusals.ENDS_TOO_SOON(advice=self.misfit_advice))
