"""Splitting a knock-out's field into groups that feed it, and taking that back."""

import datetime as dt
from string import ascii_uppercase

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.errors import GarbageError
from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.competitions.brackets.seeding import seeded_entries
from league.competitions.brackets.starting import start_bracket
from league.competitions.formats import format_of
from league.competitions.formats.base import Layout
from league.competitions.formats.round_robin import RoundRobin
from league.competitions.guards import begin_listed_change, require_not_started, require_own_entries
from league.competitions.limits import MAX_EVENT_NAME, MAX_GROUPS
from league.competitions.models import Competition, Entry, Event, Table, made_up_names
from league.competitions.seating.tables import PLAYED
from league.competitions.setup.creating import copy_wishes, create_competition
from league.competitions.setup.events import begin_event_change
from league.competitions.setup.feeds import Ranks, replace_feeds
from league.core.errors import RefusedError
from league.core.saving import save_valid

_FROM_THE_KNOCKOUT = ("preset", "options", "ranking", "tie_breaks", "max_tables", "first_due", "days_a_stage")


def knockout_of(event: Event) -> Competition:
    if event.has_tiers:
        raise RefusedError(_("%(event)s has tiers, and no groups.") % {"event": event})
    return event.competitions.exclude(format=Competition.Format.ROUND_ROBIN).select_related("club").get()


def groups_of(event: Event) -> list[Competition]:
    groups = event.competitions.filter(format=Competition.Format.ROUND_ROBIN)
    return list(groups.select_related("club").order_by("pk"))


def can_have_groups(bracket: Competition) -> bool:
    return format_of(bracket).layout == Layout.FIXTURES and not bracket.has_bots


@transaction.atomic
def split_into_groups(
    actor: Actor, knockout: Competition, groups: int, qualifiers: int, table_size: int | None = None
) -> Event:
    """Deal a knock-out's entries into round robins by their seeding. The top `qualifiers` of each come back to it."""
    begin_listed_change(actor, knockout)
    require_not_started(knockout)
    require_own_entries(knockout)
    if not can_have_groups(knockout):
        raise RefusedError(_("Groups lead into a knock-out or a double elimination, of people."))
    knockout.entries.of_erased_players().delete()
    entries = seeded_entries(knockout)
    _check_sizes(len(entries), groups, qualifiers)
    event = save_valid(Event(club=knockout.club, name=knockout.name[:MAX_EVENT_NAME], kind=Event.Kind.GROUPS))
    settings = {name: getattr(knockout, name) for name in _FROM_THE_KNOCKOUT}
    made = [
        create_competition(
            actor,
            knockout.club,
            name=event.name,
            made_up_name=made_up_names.group(letter),
            format=Competition.Format.ROUND_ROBIN,
            table_size=table_size or knockout.table_size,
            event=event,
            **settings,
        )
        for letter in ascii_uppercase[:groups]
    ]
    # The seeds are dealt to and fro, so that the groups are equally strong.
    to_and_fro = [*made, *reversed(made)]
    for index, entry in enumerate(entries):
        entry.competition = to_and_fro[index % len(to_and_fro)]
        entry.seeding = index + 1
    Entry.objects.bulk_update(entries, ["competition", "seeding"])
    for group in made:
        copy_wishes([knockout], group)
    save_valid(knockout, event=event, first_due=_due_after(made))
    replace_feeds(knockout, [Ranks(group, 1, qualifiers) for group in made])
    audit(actor, knockout.club, Action.GROUPS_MADE, competition=knockout.pk)
    return event


def _due_after(groups: list[Competition]) -> dt.date | None:
    """Return when the knock-out's first stage is due, which is a stage after the groups' last."""
    first = groups[0]
    if first.first_due is None:
        return None
    stages = RoundRobin().sitting_count(first, max(group.entries.count() for group in groups))
    return first.first_due + dt.timedelta(days=first.days_a_stage * stages)


def _check_sizes(entries: int, groups: int, qualifiers: int) -> None:
    if not 2 <= groups <= MAX_GROUPS:
        raise RefusedError(_("There can be from 2 to %(most)s groups.") % {"most": MAX_GROUPS})
    smallest = entries // groups
    if smallest < 2:
        raise RefusedError(
            ngettext(
                "%(count)s group needs at least %(fewest)s entries, and there are %(entries)s.",
                "%(count)s groups need at least %(fewest)s entries, and there are %(entries)s.",
                groups,
            )
            % {"count": groups, "fewest": 2 * groups, "entries": entries}
        )
    if not 1 <= qualifiers <= smallest:
        raise RefusedError(
            _("The smallest group would have %(smallest)s, so from 1 to %(smallest)s can go through.")
            % {"smallest": smallest}
        )


def start_groups(actor: Actor, event: Event) -> None:
    """Start each group that has not started. Each needs a search of its own, so each is saved by itself."""
    require_organiser(actor, event.club)
    for group in groups_of(event):
        if group.is_open:
            try:
                start_bracket(actor, group)
            except GarbageError as error:
                raise RefusedError(_("%(group)s: %(refusal)s") % {"group": group, "refusal": error}) from None


def can_undo_groups(event: Event) -> bool:
    has_been_played = Table.objects.filter(PLAYED, sitting__competition__event=event).exists()
    return not has_been_played and knockout_of(event).is_open


@transaction.atomic
def undo_groups(actor: Actor, event: Event) -> Competition:
    """Give the knock-out its entries back, before any game is played."""
    begin_event_change(actor, event)
    knockout = knockout_of(event)
    groups = groups_of(event)
    if not can_undo_groups(event):
        raise RefusedError(
            _("Games have been played in %(event)s, so its groups have to stand.") % {"event": event}
        )
    for group in groups:
        if other := group.fed_competitions.exclude(pk=knockout.pk).first():
            raise RefusedError(
                _("%(group)s feeds %(other)s too. Delete that first.") % {"group": group, "other": other}
            )
    # Each group's top seed comes first, then each one's second, and so on.
    still_in = [group.entries.filter(has_withdrawn=False) for group in groups]
    seeded = sorted((index, entry.pk, entry) for entries in still_in for index, entry in enumerate(entries))
    taken: set[int | None] = set()
    for _index, _pk, entry in seeded:
        if entry.player_id not in taken:
            Entry.objects.create(competition=knockout, player_id=entry.player_id, partner_id=entry.partner_id)
            taken.add(entry.player_id)
    save_valid(knockout, first_due=groups[0].first_due)
    for group in groups:
        group.sittings.all().delete()
        group.delete()
    event.delete()
    audit(actor, knockout.club, Action.GROUPS_UNDONE, competition=knockout.pk)
    return knockout
