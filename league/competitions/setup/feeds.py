"""Saying where a competition takes its field from, and which feeds make sense."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.formats import format_of
from league.competitions.guards import begin_listed_change, require_unfinished
from league.competitions.limits import MAX_FEEDS
from league.competitions.models import Competition, Feed
from league.competitions.standings.fields import feeds_of
from league.core.errors import RefusedError
from league.core.saving import save_valid

USUAL_QUALIFIERS = 4


class Ranks(NamedTuple):
    """A feed that is asked for."""

    source: Competition
    from_rank: int = 1
    to_rank: int = USUAL_QUALIFIERS


def ranks_of(feed: Feed) -> Ranks:
    return Ranks(feed.source, feed.from_rank, feed.to_rank)


@transaction.atomic
def set_feeds(actor: Actor, competition: Competition, feeds: Sequence[Ranks]) -> None:
    """Replace a competition's feeds. Another club's can be kept as it is or left out, but only that club adds it."""
    begin_listed_change(actor, competition)
    if list(feeds) == [ranks_of(feed) for feed in feeds_of(competition)]:
        return
    require_field_can_change(competition)
    _require_its_groups(competition, feeds)
    replace_feeds(competition, feeds)
    audit(actor, competition.club, Action.FEEDS_CHANGED, competition=competition.pk)


def _require_its_groups(competition: Competition, feeds: Sequence[Ranks]) -> None:
    sources = {ranks.source for ranks in feeds}
    for feed in feeds_of(competition):
        if (
            feed.source.is_group
            and feed.source.event_id == competition.event_id
            and feed.source not in sources
        ):
            raise RefusedError(
                _("%(group)s must feed its own knock-out. To do without groups, undo them.")
                % {"group": feed.source}
            )


def require_field_can_change(competition: Competition) -> None:
    require_unfinished(competition)
    has_nights = format_of(competition).has_nights
    has_started = competition.sittings.exists() if has_nights else not competition.is_open
    if has_started or competition.feeds.filter(is_fixed=True).exists():
        raise RefusedError(
            _("%(name)s has started, so it is too late to change where its field comes from.")
            % {"name": competition}
        )
    if competition.entries.exists():
        raise RefusedError(
            _("%(name)s has entries of its own, so it cannot take its field from others.")
            % {"name": competition}
        )


def replace_feeds(competition: Competition, feeds: Sequence[Ranks]) -> None:
    """The caller holds the club's lock, so no other feed can close a circle meanwhile."""
    old = feeds_of(competition)
    agreed = [ranks_of(feed) for feed in old]
    for ranks in feeds:
        if ranks.source.club_id != competition.club_id and ranks not in agreed:
            raise RefusedError(
                _("Choose a competition in this club. Another club's owner must accept an invitation.")
            )
    absent = {feed.source_id: feed.absent for feed in old}
    competition.feeds.all().delete()
    for ranks in feeds:
        save_valid(Feed(competition=competition, **ranks._asdict(), absent=absent.get(ranks.source.pk, [])))
    check_feeds(competition)
    format_of(competition).check_settings(competition)


def check_feeds(competition: Competition) -> None:
    feeds = feeds_of(competition)
    if len(feeds) > MAX_FEEDS:
        raise RefusedError(
            ngettext(
                "A competition can have %(count)s feed.", "A competition can have %(count)s feeds.", MAX_FEEDS
            )
            % {"count": MAX_FEEDS}
        )
    for index, feed in enumerate(feeds):
        if feed.to_rank < feed.from_rank:
            raise RefusedError(
                _("A range of ranks cannot go from %(first)s up to %(last)s.")
                % {"first": feed.from_rank, "last": feed.to_rank}
            )
        for other in feeds[:index]:
            if other.source_id == feed.source_id and set(other.ranks).intersection(feed.ranks):
                raise RefusedError(
                    _("Two feeds give the same rank. %(one)s. %(other)s.") % {"one": other, "other": feed}
                )
        _check_source(feed)
    if feeds and _leads_to_itself(competition):
        raise RefusedError(
            _("A feed cannot go in a circle, and %(name)s would feed itself.") % {"name": competition}
        )


def _check_source(feed: Feed) -> None:
    target, source = feed.competition, feed.source
    name = feed.source_name
    if target.has_bots and not source.has_bots:
        raise RefusedError(_("Choose another competition of bots."))
    if source.has_bots and not target.has_bots:
        raise RefusedError(_("Choose another competition of people."))
    # A season ranks players singly even in team games, and a bot plays both hands of a pair.
    if format_of(source).has_nights or target.has_bots:
        return
    enters_pairs = target.rules.teams and not format_of(target).has_nights
    if source.rules.teams and not enters_pairs:
        raise RefusedError(_("%(name)s ranks pairs, so its final must be a team game too.") % {"name": name})
    if enters_pairs and not source.rules.teams:
        raise RefusedError(
            _("%(name)s ranks single players, so its final cannot be a team game.") % {"name": name}
        )


def _leads_to_itself(competition: Competition) -> bool:
    seen: set[int] = set()
    reached = {competition.pk}
    while reached:
        reached = set(Feed.objects.filter(competition__in=reached).values_list("source", flat=True)) - seen
        seen |= reached
    return competition.pk in seen
