"""The order of a bracket's entries: by hand, by a draw, from standings or from ratings."""

from collections.abc import Callable, Mapping, Sequence
from math import inf

from django.db import transaction
from django.utils.translation import gettext as _

from games.seeds import derive, shuffled
from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.guards import begin_change, require_not_started
from league.competitions.models import Competition, Entry
from league.competitions.standings.competitions import standings
from league.competitions.standings.ratings import ratings
from league.core.errors import RefusedError


@transaction.atomic
def order_entries(actor: Actor, bracket: Competition, entries: Sequence[int]) -> None:
    """Seed by hand: these entry ids first, and then any others in their present order."""
    begin_change(actor, bracket)
    require_not_started(bracket)
    present = list(bracket.entries.all())
    has_repeats = len(set(entries)) < len(entries)
    has_strangers = not set(entries) <= {entry.pk for entry in present}
    if has_repeats or has_strangers:
        raise RefusedError(_("List only this bracket's entries, and each of them once."))
    positions: dict[int | None, int] = {pk: position for position, pk in enumerate(entries)}
    save_seeding(_ordered(present, positions, lambda entry: entry.pk))
    bracket.seeding = Competition.Seeding.BY_HAND
    bracket.save(update_fields=["seeding"])
    audit(actor, bracket.club, Action.ENTRIES_SEEDED, competition=bracket.pk, entries=list(entries))


def move_up(actor: Actor, entry: Entry) -> None:
    """Seed an entry one place higher."""
    order = list(entry.competition.entries.values_list("pk", flat=True))
    index = order.index(entry.pk)
    order.remove(entry.pk)
    order.insert(max(0, index - 1), entry.pk)
    order_entries(actor, entry.competition, order)


def seeded_entries(bracket: Competition) -> list[Entry]:
    """Top seed first, by the bracket's own method."""
    entries = list(bracket.entries.select_related("version"))
    if bracket.seeding == Competition.Seeding.BY_HAND:
        return entries
    # The draw also orders those whom the ratings or the standings cannot.
    drawn = [entries[index] for index in shuffled(range(len(entries)), derive(bracket.seed, "draw"))]
    ranks: dict[int | None, int] = {}
    if bracket.seeding == Competition.Seeding.RATINGS:
        ranks = {row.version: rank for rank, row in enumerate(ratings())}
        return _ordered(drawn, ranks, lambda entry: entry.version_id)
    if bracket.seeding == Competition.Seeding.STANDINGS and bracket.seeded_from:
        for row in standings(bracket.seeded_from):
            ranks.setdefault(_player_or_bot(row.entry), row.rank)
        return _ordered(drawn, ranks, _player_or_bot)
    return drawn


def _player_or_bot(entry: Entry) -> int | None:
    """A bot keeps its standing from one version to the next."""
    return entry.version.bot_id if entry.version else entry.player_id


def _ordered(
    entries: list[Entry], ranks: Mapping[int | None, int], key: Callable[[Entry], int | None]
) -> list[Entry]:
    """By the rank of each entry's key. Those with none come last."""
    return sorted(entries, key=lambda entry: ranks.get(key(entry), inf))


def save_seeding(entries: list[Entry]) -> None:
    for seeding, entry in enumerate(entries, 1):
        entry.seeding = seeding
    Entry.objects.bulk_update(entries, ["seeding"])
