"""What groups and tiers share: locking an event, changing its settings, and deleting it."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit, before_and_after
from league.clubs.services import lock_club
from league.competitions.locking import lock
from league.competitions.models import Competition, Event, Sitting
from league.core.errors import RefusedError
from league.core.saving import max_length, reread, save_valid


def begin_event_change(actor: Actor, event: Event) -> None:
    require_organiser(actor, event.club)
    lock_club(event.club)
    reread(event)
    for competition in event.competitions.order_by("pk"):
        lock(competition)


@transaction.atomic
def update_event(actor: Actor, event: Event, **asked: Any) -> Event:
    """Change its name, which its competitions follow, or how many move between its tiers."""
    begin_event_change(actor, event)
    changes = {name: value for name, value in asked.items() if getattr(event, name) != value}
    if not changes:
        return event
    competitions = list(event.competitions.order_by("pk"))
    if "moving" in changes and any(each.is_finished for each in competitions):
        raise RefusedError(
            _("%(event)s has finished, so it is too late to change how many go up and down.")
            % {"event": event}
        )
    audit(
        actor,
        event.club,
        Action.EVENT_CHANGED,
        competition=competitions[0].pk,
        **before_and_after(event, changes),
    )
    for competition in competitions:
        if "name" in changes and competition.name.startswith(event.name):
            name = changes["name"] + competition.name.removeprefix(event.name)
            save_valid(competition, name=name[: max_length(Competition, "name")])
    return save_valid(event, **changes)


def why_event_must_stay(event: Event) -> str:
    """Return why it cannot be deleted. It is empty if it can."""
    fed = Competition.objects.filter(club=event.club_id, feeds__source__event=event).exclude(event=event)
    if later := fed.first():
        return _("%(event)s feeds %(later)s, so it cannot be deleted before that is.") % {
            "event": event,
            "later": later,
        }
    if not Sitting.objects.filter(competition__event=event).exists():
        return ""
    if event.has_tiers:
        return _("%(event)s already has tables, so it cannot be deleted.") % {"event": event}
    is_over = not event.competitions.exclude(status=Competition.Status.FINISHED).exists()
    return "" if is_over else _("%(event)s is under way, so it cannot be deleted yet.") % {"event": event}


@transaction.atomic
def delete_event(actor: Actor, event: Event) -> None:
    begin_event_change(actor, event)
    if reason := why_event_must_stay(event):
        raise RefusedError(reason)
    for competition in event.competitions.all():
        audit(actor, event.club, Action.COMPETITION_DELETED, competition=competition.pk)
    Sitting.objects.filter(competition__event=event).delete()
    event.competitions.all().delete()
    event.delete()
