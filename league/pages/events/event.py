"""An event's own page, which shows all of its competitions, and its settings."""

from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from league.clubs.models import Player
from league.competitions.models import Competition, Entry, Event, Night
from league.competitions.ranking.houses import house_standings
from league.competitions.ranking.rows import Standing
from league.competitions.setup import events
from league.competitions.setup.groups import can_undo_groups, groups_of, knockout_of
from league.competitions.standings.competitions import how_it_ranks, standings
from league.competitions.standings.field_notes import about_missed_changes
from league.competitions.standings.tiers import (
    how_tiers_move,
    members_of,
    moves_of,
    next_event,
    tiers_of,
)
from league.core.cache import Cache
from league.live.views import Watch
from league.pages.brackets.bracket import bracket_context
from league.pages.common.actions import button, form_page
from league.pages.common.forms import initial_from, with_model_limits
from league.pages.common.lookups import find, find_own, show_live

EVENTS = Event.objects.select_related("club")
# One saved round changes one group, so the others need not be ranked again.
_PARTS = Cache(500)


class Part(NamedTuple):
    """One group or tier."""

    competition: Competition
    rows: list[Standing]
    #: The standings, rendered.
    table: str
    #: Those who are in it, and have no row yet.
    yet_to_play: list[Player] | list[Entry]
    absentees_going_down: list[Entry]
    too_late: list[str]


def parts_of(event: Event) -> list[Part]:
    competitions = tiers_of(event) if event.has_tiers else groups_of(event)
    # A tier's marks depend on the other tiers, and on those before and after it.
    shared = (event.club.revision, event.club.today(), event.has_tiers and revision_of(event))
    return [_PARTS.get((each.pk, each.revision, shared), partial(_part, each)) for each in competitions]


def _part(competition: Competition) -> Part:
    moves = moves_of(competition)
    rows = list(moves.mark(standings(competition)))
    context = {"competition": competition, "standings": rows, "id_suffix": f"-{competition.pk}"}
    ranked = [row.entry.player_id for row in rows]
    yet_to_play: list[Player] | list[Entry]
    if competition.is_tier:
        members = set(members_of(competition)).difference(ranked)
        yet_to_play = list(competition.club.players.filter(pk__in=members, is_active=True))
    else:
        yet_to_play = list(competition.entries.exclude(player__in=ranked).with_names())
    table = render_to_string("competitions/standings.html", context) if rows else ""
    going_down = moves.absentees_going_down(rows)
    return Part(competition, rows, table, yet_to_play, going_down, about_missed_changes(competition))


def revision_of(event: Event) -> object:
    related = Competition.objects.filter(
        Q(outgoing_feeds__competition__event=event) | Q(feeds__source__event=event)
    )
    return event.revision, tuple(sorted(set(related.values_list("revision", flat=True)))), event.club.today()


@require_safe
@gzip_page
def event(request: HttpRequest, pk: int) -> HttpResponse:
    event = find(request, EVENTS, pk)

    def context() -> dict[str, Any]:
        own = _of_tiers(event) if event.has_tiers else _of_groups(request, event)
        return own | {"event": event, "competitions": parts_of(event)}

    return show_live(request, f"events/{event.kind}.html", event, Watch(event), revision_of(event), context)


def _of_groups(request: HttpRequest, event: Event) -> dict[str, Any]:
    knockout = knockout_of(event)
    groups = groups_of(event)
    shows_knockout = not knockout.is_open or all(group.is_finished for group in groups)
    return (bracket_context(request, knockout) if shows_knockout else {}) | {
        "knockout": knockout,
        "shows_knockout": shows_knockout,
        "has_open_groups": any(group.is_open for group in groups),
        "can_undo": can_undo_groups(event),
        "feeds": {feed.source_id: feed for feed in knockout.feeds.all()},
        "how_groups_rank": how_it_ranks(groups[0]),
    }


def _of_tiers(event: Event) -> dict[str, Any]:
    tiers = tiers_of(event)
    is_finished = all(tier.is_finished for tier in tiers)
    later = next_event(event)
    later_tiers = tiers_of(later) if later else []
    nights: dict[object, Night] = {}
    for night in Night.objects.filter(competition__event=event).order_by("date", "time", "competition_id"):
        nights.setdefault((night.date, night.time), night)
    return {
        "is_finished": is_finished,
        "houses": house_standings(tiers[0]),
        "top_tier": tiers[0],
        "moves": [(tier, moves_of(tier)) for tier in tiers] if is_finished else [],
        "next_event": later,
        "too_late": [(tier, sentence) for tier in later_tiers for sentence in about_missed_changes(tier)],
        "nights": list(nights.values()),
        "how_it_ranks": f"{how_it_ranks(tiers[0])} {how_tiers_move(event)}",
    }


class EventForm(forms.ModelForm):
    class Meta:
        model = Event
        fields = ["name", "moving"]
        formfield_callback = with_model_limits
        labels = {"name": gettext_lazy("Name"), "moving": gettext_lazy("How many go up from each tier?")}
        help_texts = {"moving": gettext_lazy("As many come down from the tier above.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.initial["has_tiers"]:
            del self.fields["moving"]


@login_required
def edit_event(request: HttpRequest, pk: int) -> HttpResponse:
    event = find_own(request, EVENTS, pk)
    remove = {
        "url": reverse("delete_event", args=[pk]),
        "label": _("Delete %(name)s") % {"name": event.name},
        "confirm": _("All of its competitions go, with any results. This cannot be undone. Delete it?"),
    }
    return form_page(
        request,
        EventForm,
        lambda data: events.update_event(request.user, event, **data),
        initial=initial_from(event, EventForm) | {"has_tiers": event.has_tiers},
        title=_("Settings"),
        club=event.club,
        event=event,
        remove=None if events.why_event_must_stay(event) else remove,
    )


delete_event = button(EVENTS, events.delete_event, then=lambda deleted: deleted.club)
