"""Who a competition's feeds give it, as their sources stand now. Nothing here is stored until it starts."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext_lazy

from games.seeds import derive
from league.competitions.formats import format_of
from league.competitions.formats.base import Layout
from league.competitions.models import Competition, Entry, Feed, Wish
from league.competitions.ranking.notes import WITHDRAWN
from league.competitions.ranking.rows import Standing
from league.competitions.standings.competitions import standings

#: Another club agrees to this many reserves being named, and a page shows no more.
RESERVES_SHOWN = 4
#: It tells one player or bot from another, whichever competition or club they are entered in.
Identity = tuple[object, ...]


class Bar(StrEnum):
    """Why someone in a source's standings has no place in the field."""

    ERASED = "erased"
    WITHDRAWN = "withdrawn"
    FORMER = "former"
    TOO_FEW_NIGHTS = "too_few_nights"
    VISITOR = "visitor"
    PLACED_ELSEWHERE = "placed_elsewhere"

    @property
    def label(self) -> str:
        return str(_BAR_LABELS[self])


_BAR_LABELS = {
    Bar.ERASED: gettext_lazy("Left out: erased"),
    Bar.WITHDRAWN: gettext_lazy("Left out: withdrawn"),
    Bar.FORMER: gettext_lazy("Left out: no longer plays"),
    Bar.TOO_FEW_NIGHTS: gettext_lazy("Left out: too few nights"),
    Bar.VISITOR: gettext_lazy("Left out: a visitor"),
    Bar.PLACED_ELSEWHERE: gettext_lazy("Left out: has a place already"),
}
#: These notes in the standings would only repeat the label.
_NOTE_OF_BAR = {Bar.WITHDRAWN: WITHDRAWN, Bar.TOO_FEW_NIGHTS: gettext_lazy("Too few nights")}


class Candidate(NamedTuple):
    rank: int
    #: Of the source: one, or the two who will make a pair.
    entries: list[Entry]
    bar: Bar | None
    #: From the source's standings.
    notes: Sequence[str] = ()
    league_points_a_game: float = 0
    is_marked_absent: bool = False

    @property
    def name(self) -> str:
        return " & ".join(entry.name for entry in self.entries)

    @property
    def is_able(self) -> bool:
        return self.bar is None and not self.is_marked_absent

    @property
    def identities(self) -> set[Identity]:
        return identities_of(self.entries)


class Places(NamedTuple):
    """What one feed gives."""

    feed: Feed
    #: From the top of its range down, with any who are passed over.
    candidates: list[Candidate]

    @property
    def qualifiers(self) -> list[Candidate]:
        return [each for each in self.candidates if each.is_able][: len(self.feed.ranks)]

    @property
    def reserves(self) -> list[Candidate]:
        return [each for each in self.candidates if each.is_able][len(self.feed.ranks) :]

    @property
    def absentees(self) -> list[Candidate]:
        """Those who would have had a place if they had come."""
        absentees = []
        places_left = len(self.feed.ranks)
        for candidate in self.candidates:
            if candidate.is_able:
                places_left -= 1
            elif places_left > 0 and candidate.is_marked_absent:
                absentees.append(candidate)
        return absentees


def identities_of(entries: Iterable[Entry]) -> set[Identity]:
    found: set[Identity] = set()
    for entry in entries:
        players: set[Identity] = {("player", player.home_id or player.pk) for player in entry.players}
        found |= players or {("bot", entry.version_id, entry.copy)}
    return found


def feeds_of(competition: Competition) -> list[Feed]:
    return list(competition.feeds.select_related("source__club"))


def field_of(competition: Competition) -> list[Places]:
    """Return what each feed gives. Someone whom two would give is taken by the first."""
    field = []
    taken: set[Identity] = set()
    for feed in feeds_of(competition):
        field.append(places_from(feed, taken))
        taken = taken.union(*(each.identities for each in field[-1].qualifiers))
    return field


def places_from(feed: Feed, taken: Iterable[Identity] = ()) -> Places:
    """Return what one feed gives, passing over those who are `taken`.

    A range counts only those who can play. If a higher range of the same source has to reach down for a reserve,
    this one moves down too.
    """
    higher = _higher_feeds(feed)
    placed_higher = set[Identity]().union(*(_accounted_for(each) for each in higher))
    ranks_given = {rank for each in higher for rank in each.ranks}
    to_skip = feed.from_rank - 1 - len(ranks_given)
    candidates = []
    for candidate in _agreed_to(feed):
        if candidate.identities & placed_higher:
            continue
        if to_skip:
            if candidate.bar is None:
                to_skip -= 1
            continue
        is_marked = any(entry.pk in feed.absent for entry in candidate.entries)
        bar = Bar.PLACED_ELSEWHERE if candidate.identities.intersection(taken) else candidate.bar
        candidates.append(candidate._replace(bar=bar, is_marked_absent=is_marked))
    return Places(feed, candidates)


def _agreed_to(feed: Feed) -> list[Candidate]:
    """Another club agrees to its places and a few reserves. Marking those absent must not bring out more names."""
    candidates = in_order(feed.source, feed.competition)
    if not feed.is_from_another_club:
        return candidates
    return [each for each in candidates if each.bar is None][: feed.to_rank + RESERVES_SHOWN]


def _higher_feeds(feed: Feed) -> list[Feed]:
    """Return the feeds that take better ranks of the same source, for a competition of the same kind."""
    if feed.from_rank == 1:
        return []
    target = feed.competition
    higher = feed.source.outgoing_feeds.filter(to_rank__lt=feed.from_rank, competition__club=target.club_id)
    if format_of(target).has_nights:
        higher = higher.filter(competition__format=target.format, competition__event=target.event_id)
    else:
        higher = higher.exclude(competition__format=Competition.Format.SEASON)
    return list(higher.select_related("competition"))


def _accounted_for(feed: Feed) -> set[Identity]:
    """Return those who have a feed's places, or have given one up."""
    named = Entry.objects.with_names().filter(pk__in=[*feed.absent, *feed.entered])
    qualifiers = [] if feed.is_fixed else places_from(feed).qualifiers
    return identities_of(named).union(*(each.identities for each in qualifiers))


def in_order(source: Competition, target: Competition) -> list[Candidate]:
    """Return a source's entries, best first. A draw orders those who are level on everything."""
    rows = list(standings(source))
    if format_of(source).layout == Layout.LADDER:
        # Its order already parts those who are level.
        rows = [row for row in rows if row.has_medal and not _is_a_house_bot(row.entry)]
    else:
        if format_of(target).has_nights:
            rows += _yet_to_play(source, rows)
        # Ids change when a club moves to another site, but their order does not.
        numbers = {pk: number for number, pk in enumerate(sorted(row.entry.pk for row in rows))}
        rows.sort(key=lambda row: (row.rank, derive(source.seed, "draw", numbers[row.entry.pk])))
    groups = [[row] for row in rows]
    if target.rules.teams and format_of(source).has_nights and not format_of(target).has_nights:
        # The barred are not paired, or each would cost somebody else a place.
        barred = [[row] for row in rows if _bar(row, target)]
        groups = _paired(source, [row for row in rows if not _bar(row, target)]) + barred
    return sorted((_candidate(group, target) for group in groups), key=lambda candidate: candidate.rank)


def _yet_to_play(source: Competition, rows: list[Standing]) -> list[Standing]:
    """Return rows for the members of a season who never came. A later season has room for them too."""
    members = source.entries.filter(is_guest=False).exclude(pk__in=[row.entry.pk for row in rows])
    return [Standing(len(rows) + 1, entry, 0, 0, 0, 0) for entry in members.with_names()]


def _is_a_house_bot(entry: Entry) -> bool:
    return entry.version is not None and entry.version.bot.is_house


def _candidate(group: list[Standing], target: Competition) -> Candidate:
    best = group[0]
    bar = _bar(best, target)
    repeated = str(_NOTE_OF_BAR.get(bar, "")) if bar else ""
    return Candidate(
        rank=min(row.rank for row in group),
        entries=[row.entry for row in group],
        bar=bar,
        notes=[note for row in group for note in row.notes if note != repeated],
        league_points_a_game=best.league_points / max(1, best.played),
    )


def _paired(season: Competition, rows: list[Standing]) -> list[list[Standing]]:
    """Fixed partners stay together, and the rest pair up with their neighbours."""
    unpaired = {row.entry.player_id: row for row in rows}
    pairs = []
    for partners in season.wishes.filter(kind=Wish.Kind.PARTNERS).values_list("player", "other"):
        if all(player in unpaired for player in partners):
            pairs.append([unpaired.pop(player) for player in partners])
    rest = list(unpaired.values())
    return pairs + [list(pair) for pair in zip(rest[::2], rest[1::2], strict=False)]


def _bar(row: Standing, target: Competition) -> Bar | None:
    has_too_few_nights = not row.qualified and not format_of(target).has_nights
    return why_gone(row.entry, target) or (Bar.TOO_FEW_NIGHTS if has_too_few_nights else None)


def why_gone(entry: Entry, target: Competition) -> Bar | None:
    """Return why an entry cannot go on, whatever its rank. Withdrawing from one season does not cost the next."""
    is_for_a_season = format_of(target).has_nights
    if entry.is_erased:
        return Bar.ERASED
    if entry.has_withdrawn and not is_for_a_season:
        return Bar.WITHDRAWN
    for player in entry.players:
        # A visitor's own club agreed only to its host's final.
        if player.is_visitor:
            return Bar.VISITOR
        if not player.is_active:
            return Bar.FORMER
    return None


class FieldChange(NamedTuple):
    """Who comes into a field, and who goes out of it. If the field is fixed, they only would have."""

    feed: Feed
    coming: list[Candidate]
    going: list[Candidate]


def outgoing_places(source: Competition) -> list[Places]:
    return [places_from(feed) for feed in source.outgoing_feeds.select_related("competition__club")]


def field_changes(before: Sequence[Places], after: Sequence[Places]) -> list[FieldChange]:
    changes = []
    for was, now in zip(before, after, strict=True):
        coming = _not_among(now.qualifiers, was.qualifiers)
        going = _not_among(was.qualifiers, now.qualifiers)
        if coming or going:
            changes.append(FieldChange(now.feed, coming, going))
    return changes


def _not_among(candidates: list[Candidate], others: list[Candidate]) -> list[Candidate]:
    return [each for each in candidates if each.entries not in [other.entries for other in others]]


def missed_changes(competition: Competition) -> list[FieldChange]:
    """Return each fixed feed in which a reserve has since come to rank above somebody who has a place."""
    missed = []
    for feed in feeds_of(competition):
        if not feed.is_fixed or not feed.reserves:
            continue
        places = places_from(feed)
        entered = identities_of(competition.entries.with_names().filter(pk__in=feed.entered))
        reserves = {pk for group in feed.reserves for pk in group}
        going = [each for each in places.reserves if each.identities <= entered]
        lowest = max((each.rank for each in going), default=0)
        coming = [each for each in places.qualifiers if each.entries[0].pk in reserves and each.rank < lowest]
        if coming:
            missed.append(FieldChange(feed, coming, going))
    return missed


def field_revision(competition: Competition) -> object:
    """Return a value that changes with the competitions that feed this one, and when one that it feeds starts.

    It has the date too, which decides who can still reach a minimum attendance.
    """
    feeds = Feed.objects.filter(Q(competition=competition) | Q(source=competition))
    states = feeds.values_list("source__revision", "source__club__revision", "is_fixed")
    return tuple(states), competition.club.today()
