"""Starting a bracket, by hand or at its set time."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation

from games.errors import GarbageError
from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.clubs.services import lock_club
from league.competitions.brackets.finals import enter_qualifiers
from league.competitions.brackets.seeding import save_seeding, seeded_entries
from league.competitions.formats import bracket_format_of
from league.competitions.guards import (
    begin_listed_change,
    require_not_started,
    require_source_ready,
    require_unfinished,
)
from league.competitions.limits import MAX_ENTRIES, MAX_TABLES
from league.competitions.locking import lock
from league.competitions.models import Competition
from league.competitions.models.start_refusals import (
    RESULTS_MISSING,
    TOO_MANY_ENTRIES,
    TOO_MANY_TABLES,
    refusal_to_store,
)
from league.competitions.modes import usual_mode
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.standings.fields import feeds_of
from league.core.errors import RefusedError
from league.planning.elimination import require_field


@atomic_but_for_searches
def start_bracket(actor: Actor, bracket: Competition) -> None:
    # Another club's players are added to this one as visitors, which needs its lock.
    begin_listed_change(actor, bracket)
    require_unfinished(bracket)
    _start(actor, bracket)


def due_to_start() -> QuerySet[Competition]:
    return Competition.objects.filter(status=Competition.Status.OPEN, starts_at__lte=timezone.now())


@atomic_but_for_searches
def start_on_time(bracket: Competition) -> None:
    """Start a bracket whose time has come, or leave it open with the reason."""
    lock_club(bracket.club)
    lock(bracket)
    if not due_to_start().filter(pk=bracket.pk).exists():
        return
    # A refusal that has no code is kept as words, which the whole club then reads.
    with translation.override(bracket.club.language):
        try:
            with transaction.atomic():
                _require_sources_ready(bracket)
                _start(None, bracket)
        except GarbageError as error:
            reason = refusal_to_store(error)
            Competition.objects.filter(pk=bracket.pk).update(starts_at=None, start_refusal=reason)


def _require_sources_ready(bracket: Competition) -> None:
    """Refuse with a reason that can be stored. The usual one lists tables, in one language, and is soon out of date."""
    for feed in feeds_of(bracket):
        try:
            require_source_ready(feed)
        except RefusedError:
            raise RefusedError(RESULTS_MISSING(name=feed.source_name)) from None


def table_count(bracket: Competition) -> int:
    return bracket_format_of(bracket).table_count(bracket, bracket.entries.filter(is_guest=False).count())


def _start(actor: Actor | None, bracket: Competition) -> None:
    require_not_started(bracket)
    # Earlier releases left them entered.
    bracket.entries.of_erased_players().delete()
    entries = enter_qualifiers(bracket) if bracket.is_fed else seeded_entries(bracket)
    if bracket_format_of(bracket).fewest_entries:
        require_field(len(entries))
    if len(entries) > MAX_ENTRIES:
        raise RefusedError(TOO_MANY_ENTRIES(most=MAX_ENTRIES, entries=len(entries)))
    tables = table_count(bracket)
    if tables > MAX_TABLES:
        raise RefusedError(TOO_MANY_TABLES(tables=tables, most=MAX_TABLES))
    usual_mode(bracket).check_start(bracket, table_count)
    save_seeding(entries)
    bracket_format_of(bracket).start(bracket)
    audit(actor, bracket.club, Action.BRACKET_STARTED, competition=bracket.pk)
