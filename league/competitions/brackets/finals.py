"""A bracket that has feeds: entering its qualifiers at the start, and who steps in for someone absent."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.clubs.services import visitor_for
from league.competitions.formats import bracket_format_of, format_of
from league.competitions.guards import (
    begin_listed_change,
    require_not_started,
    require_source_ready,
)
from league.competitions.models import Competition, Entrant, Entry, Feed, Seat, Table
from league.competitions.modes import mode_of
from league.competitions.seating.tables import PLAYED
from league.competitions.sheets.saving import note_sheet_change
from league.competitions.standings.fields import (
    Candidate,
    feeds_of,
    field_of,
    identities_of,
    why_gone,
)
from league.core.errors import RefusedError
from league.core.saving import save_valid
from league.planning.elimination import require_field


@transaction.atomic
def set_absent(actor: Actor, final: Competition, entries: Collection[int]) -> None:
    """Before the start, say which entries of the competitions that feed it cannot come."""
    begin_listed_change(actor, final)
    require_not_started(final)
    feeds = feeds_of(final)
    if not feeds:
        raise RefusedError(_("%(name)s takes its field from no other competition.") % {"name": final})
    own_entries = []
    unknown = set(entries)
    for feed in feeds:
        absent = sorted(feed.source.entries.filter(pk__in=entries).values_list("pk", flat=True))
        save_valid(feed, absent=absent)
        unknown -= set(absent)
        # The audit trail looks names up in full, so it must not hold another club's entries.
        own_entries += [] if feed.is_from_another_club else absent
    if unknown:
        raise RefusedError(_("List only entries of the competitions that feed %(name)s.") % {"name": final})
    audit(actor, final.club, Action.ABSENCES_NOTED, competition=final.pk, entries=sorted(set(own_entries)))


def marked_absent(final: Competition) -> list[int]:
    return sorted({entry for feed in final.feeds.all() for entry in feed.absent})


def enter_qualifiers(final: Competition) -> list[Entry]:
    """Fix the field, and return its entries in the order of seeding. The rest wait in order as reserves."""
    field = field_of(final)
    qualifiers: list[tuple[int, Candidate, Feed]] = []
    for places in field:
        require_source_ready(places.feed)
        qualifiers += [
            (rank, each, places.feed)
            for rank, each in zip(places.feed.ranks, places.qualifiers, strict=False)
        ]
        places.feed.reserves = [[entry.pk for entry in each.entries] for each in places.reserves]
    require_field(len(qualifiers))
    # Of the sources' winners, and then of their runners-up, whoever did best in an average game is seeded first.
    qualifiers.sort(key=lambda each: (each[0], -each[1].league_points_a_game))
    order = bracket_format_of(final).seeded_apart(
        final,
        origins=[feed.source_id for _, _, feed in qualifiers],
        bands=[rank for rank, _, _ in qualifiers],
    )
    entries = []
    for _rank, candidate, feed in (qualifiers[index] for index in order):
        entries.append(Entry.objects.create(competition=final, **_identity(final, candidate.entries)))
        feed.entered.append(entries[-1].pk)
    for feed, _candidates in field:
        save_valid(feed, is_fixed=True, entered=feed.entered, reserves=feed.reserves)
    # The sources' entrants may follow their final, even in a private club.
    users = Entrant.objects.filter(competition__outgoing_feeds__competition=final).values_list(
        "user", flat=True
    )
    Entrant.objects.bulk_create(Entrant(competition=final, user_id=user) for user in dict.fromkeys(users))
    return entries


def has_reserve(entry: Entry) -> bool:
    feed = _feed_of(entry)
    return feed is not None and bool(feed.reserves)


def _feed_of(entry: Entry) -> Feed | None:
    if format_of(entry.competition).has_nights:
        return None
    return next((feed for feed in entry.competition.feeds.all() if entry.pk in feed.entered), None)


def give_place_to_reserve(entry: Entry) -> bool:
    """If a qualifier has not played and there is a reserve, the entry keeps its seats but becomes that reserve."""
    tables = Table.objects.filter(seats__entry=entry)
    has_played = tables.filter(PLAYED).exists() or entry.seats.filter(walked_out=True).exists()
    has_lost = entry.seats.filter(outcome=Seat.Outcome.ABSENT, table__status=Table.Status.FINISHED).exists()
    feed = None if has_played or has_lost else _feed_of(entry)
    reserve = _next_reserve(feed) if feed else None
    if feed is None or reserve is None:
        return False
    leaving = identities_of([entry])
    own = [each.pk for each in feed.source.entries.with_names() if identities_of([each]) & leaving]
    save_valid(feed, reserves=feed.reserves, absent=sorted({*feed.absent, *own}))
    Entry.objects.filter(pk=entry.pk).update(**_identity(entry.competition, reserve))
    entry.refresh_from_db()
    # The reserve is here, even if the qualifier had been marked absent.
    entry.seats.filter(left_after__isnull=False).update(left_after=None, outcome=Seat.Outcome.PLAYING)
    entry.seats.update(handed_over_after=None, is_unattended=False)
    for table in tables:
        note_sheet_change(table)
        table.revision += 1
        table.save()
        mode_of(table).table_changed(table)
    return True


def _next_reserve(feed: Feed) -> list[Entry] | None:
    """Take the first reserve who can play off the feed's list. The feed is not saved."""
    final = feed.competition
    lower = feed.source.outgoing_feeds.filter(from_rank__gt=feed.to_rank, competition__club=final.club_id)
    in_lower_brackets = Entry.objects.filter(
        competition__feeds__in=lower.exclude(competition__format=Competition.Format.SEASON)
    )
    # Since the start, a reserve can have been merged into a player who is in this final.
    playing = identities_of([*final.entries.with_names(), *in_lower_brackets.with_names()])
    while feed.reserves:
        ids = feed.reserves.pop(0)
        group = list(Entry.objects.filter(pk__in=ids).with_names())
        is_gone = len(group) < len(ids) or any(why_gone(entry, final) for entry in group)
        if not is_gone and not identities_of(group) & playing:
            return group
    return None


def _identity(final: Competition, group: list[Entry]) -> dict[str, int | None]:
    """The fields of the final's entry for one earlier entry, or for two who make a pair."""
    players = [player for entry in group for player in entry.players]
    ids = [each.pk if each.club_id == final.club_id else visitor_for(final.club, each).pk for each in players]
    player, partner, *_ = [*ids, None, None]
    return {
        "player_id": player,
        "partner_id": partner,
        "version_id": group[0].version_id,
        "copy": group[0].copy,
    }
