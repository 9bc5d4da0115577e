"""Noticing changes, whichever process made them, by reading the revisions of the rows that streams follow."""

import logging
from collections.abc import Collection
from typing import Any, NamedTuple

from django.db import Error, connection
from django.db.models import F, Model, QuerySet, Sum

from league.arena.models import Practice
from league.bots.models import Trial
from league.clubs.models import Club
from league.competitions.models import Competition, Table
from league.online.models import FriendlyPad, OnlineGame

#: A reply with this header can be followed by a stream.
WATCH_HEADER = "X-Watch"
USUAL_RECHECK_SECONDS = 15

#: By model, a row's id and the values that change when its pages do, or who may see them does.
_STAMPS: dict[str, QuerySet[Any, Any]] = {
    # The remainders keep the sum from overflowing.
    "club": Club.objects.values_list("pk", "revision").annotate(all=Sum(F("competitions__revision") % 2**31)),
    "competition": Competition.objects.values_list("pk", "revision", "club__revision"),
    "table": Table.objects.values_list(
        "pk",
        "revision",
        "sitting__night__is_closed",
        "sitting__competition__status",
        "sitting__competition__club__revision",
    ),
    "onlinegame": OnlineGame.objects.values_list(
        "pk", "revision", "table__revision", "table__sitting__competition__club__revision"
    ),
    "friendlypad": FriendlyPad.objects.values_list("pk", "revision"),
    "practice": Practice.objects.values_list("pk", "chunks_played", "failures"),
    "trial": Trial.objects.values_list("pk", "done", "failures"),
}


class Watch(NamedTuple):
    model: str
    pk: int
    #: How often to ask the view anyway, for what has no revision: the clock, the workers and the visitor's login.
    recheck_seconds: int
    #: Whether the reply is what `moves.after_moves` renders.
    has_short_cut: bool = False

    @classmethod
    def of(cls, row: Model, recheck_seconds: int = USUAL_RECHECK_SECONDS) -> "Watch":
        return cls(type(row).__name__.lower(), row.pk, recheck_seconds)

    @classmethod
    def from_header(cls, text: str) -> "Watch":
        model, pk, seconds, has_short_cut = text.split()
        return cls(model, int(pk), int(seconds), has_short_cut == "True")

    @property
    def is_urgent(self) -> bool:
        """Whether people are waiting on each change in order to play."""
        return self.model == "onlinegame"

    def as_header(self) -> str:
        return f"{self.model} {self.pk} {self.recheck_seconds} {self.has_short_cut}"


def read_stamps(watches: Collection[Watch]) -> dict[tuple[str, int], object] | None:
    """By model and id, with one query for each model. None if the database cannot be read just now."""
    stamps: dict[tuple[str, int], object] = {}
    try:
        for model, rows in _STAMPS.items():
            if ids := {watch.pk for watch in watches if watch.model == model}:
                stamps |= {(model, pk): stamp for pk, *stamp in rows.filter(pk__in=ids).order_by()}
    except Error as error:
        logging.getLogger(__name__).warning("The streams cannot use the database: %s", error)
        connection.close()
        return None
    return stamps
