"""A final between clubs: its host's invitation, and each other club's agreement to send its top few."""

from django.db import transaction
from django.utils.translation import gettext as _

from league.clubs.access import Actor, require_owner
from league.clubs.audit import Action, audit
from league.clubs.models import Club, new_share_key
from league.clubs.services import lock_club
from league.competitions.formats import format_of
from league.competitions.guards import begin_listed_change
from league.competitions.locking import lock
from league.competitions.models import Competition, Feed
from league.competitions.setup.feeds import check_feeds, require_field_can_change
from league.core.errors import RefusedError
from league.core.saving import save_valid


@transaction.atomic
def invite_clubs(actor: Actor, final: Competition, places: int) -> None:
    """Make the invitation's link, in place of any earlier one. A club that has agreed keeps what it agreed to."""
    begin_listed_change(actor, final)
    require_field_can_change(final)
    if final.has_bots or format_of(final).has_nights or final.event_id:
        raise RefusedError(_("Other clubs can be invited only to a bracket of people that has no groups."))
    save_valid(final, invitation_key=new_share_key(), places_per_club=places)
    audit(actor, final.club, Action.CLUBS_INVITED, competition=final.pk)


@transaction.atomic
def stop_inviting(actor: Actor, final: Competition) -> None:
    begin_listed_change(actor, final)
    save_valid(final, invitation_key="")
    audit(actor, final.club, Action.CLUBS_INVITED, competition=final.pk)


def final_for(key: str) -> Competition:
    final = Competition.objects.exclude(invitation_key="").filter(invitation_key=key).first()
    if final is None:
        raise RefusedError(_("This invitation has been replaced or cancelled. Ask its host for another."))
    return final


@transaction.atomic
def send_players(actor: Actor, source: Competition, key: str, places: int | None = None) -> Feed:
    """Agree, as a club's owner, that the top few of one of its competitions play in the final that invites it.

    `places` is how many the owner was told of. If the invitation no longer says so, nothing is agreed.
    """
    require_owner(actor, source.club)
    final = final_for(key)
    _lock(source.club, final)
    if final.invitation_key != key or places not in (None, final.places_per_club):
        raise RefusedError(_("The host has just changed this invitation. Ask for the new one."))
    if source.has_bots:
        raise RefusedError(_("A final between clubs is for people, not bots."))
    require_field_can_change(final)
    final.feeds.filter(source__club=source.club).exclude(source=source).delete()
    feed, _is_new = final.feeds.update_or_create(
        source=source, from_rank=1, defaults={"to_rank": final.places_per_club}
    )
    check_feeds(final)
    audit(actor, source.club, Action.FINAL_JOINED, competition=source.pk)
    audit(None, final.club, Action.FEEDS_CHANGED, competition=final.pk)
    return feed


@transaction.atomic
def take_players_back(actor: Actor, feed: Feed) -> None:
    """Take back an agreement, until the final starts."""
    home, final = feed.source.club, feed.competition
    require_owner(actor, home)
    _lock(home, final)
    if not final.is_open:
        raise RefusedError(_("That final has started. Ask its host to withdraw anyone who will not play."))
    feed.delete()
    audit(actor, home, Action.FINAL_LEFT, competition=feed.source_id)
    audit(None, final.club, Action.FEEDS_CHANGED, competition=final.pk)


def _lock(home: Club, final: Competition) -> None:
    for club in sorted([home, final.club], key=lambda club: club.pk):
        lock_club(club)
    lock(final)
