"""Links that let others in: readers to an unlisted club, and deputies to its running."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from league.clubs.access import Actor, is_owner, require_account, require_organiser, require_owner
from league.clubs.accounts import digest
from league.clubs.audit import Action, audit
from league.clubs.models import Club, Invitation, Organiser, new_share_key
from league.clubs.services import lock_as_owner, lock_club, require_room_for_club
from league.core.errors import RefusedError
from league.core.saving import reread, save_valid

INVITATION_LIFE = timedelta(days=7)
MAX_INVITATIONS = 20


@transaction.atomic
def replace_share_key(actor: Actor, club: Club) -> None:
    """Shut out everyone who has the reading link, and make a new one."""
    lock_as_owner(actor, club)
    save_valid(club, share_key=new_share_key(), code_key=new_share_key())
    audit(actor, club, Action.READING_LINK_REPLACED)


def replace_code_key(club: Club) -> None:
    """End the following that tables' codes have given. A phone whose code still works gets it back by itself."""
    save_valid(club, code_key=new_share_key())


@transaction.atomic
def invite_deputy(actor: Actor, club: Club) -> str:
    """The secret of a link that makes one person a deputy of this club."""
    lock_as_owner(actor, club)
    club.invitations.filter(expires_at__lte=timezone.now()).delete()
    if club.invitations.count() >= MAX_INVITATIONS:
        raise RefusedError(
            _("A club can have %(most)s unused invitations. Cancel them first.") % {"most": MAX_INVITATIONS}
        )
    secret = secrets.token_urlsafe(24)
    club.invitations.create(digest=digest(secret), expires_at=timezone.now() + INVITATION_LIFE)
    audit(actor, club, Action.DEPUTY_INVITED)
    return secret


@transaction.atomic
def cancel_invitations(actor: Actor, club: Club) -> None:
    require_owner(actor, club)
    club.invitations.all().delete()
    audit(actor, club, Action.INVITATIONS_CANCELLED)


def invitation_for(secret: str) -> Invitation:
    if invitation := Invitation.objects.filter(digest=digest(secret), expires_at__gt=timezone.now()).first():
        return invitation
    raise RefusedError(_("This invitation has been used or cancelled, or has expired. Ask for another."))


@transaction.atomic
def accept_invitation(actor: Actor, secret: str) -> Club:
    user = require_account(actor)
    invitation = invitation_for(secret)
    club = invitation.club
    lock_club(club)
    # An owner who tries their own link does not use it up.
    if not club.organisers.filter(user=user).exists():
        # Deleting is the check, so two people with the same link cannot both use it.
        deleted, _by_model = Invitation.objects.filter(pk=invitation.pk).delete()
        if not deleted:
            raise RefusedError(_("Somebody has just used this invitation."))
        Organiser.objects.create(club=club, user=user)
        audit(actor, club, Action.DEPUTY_JOINED)
    return club


@transaction.atomic
def remove_deputy(actor: Actor, deputy: Organiser) -> None:
    _begin_change_of_role(actor, deputy)
    if deputy.is_owner:
        raise RefusedError(_("A club cannot be without its owner."))
    audit(actor, deputy.club, Action.DEPUTY_REMOVED, user=deputy.user_id)
    deputy.delete()


@transaction.atomic
def leave_club(actor: Actor, club: Club) -> None:
    lock_club(club)
    require_organiser(actor, club)
    if is_owner(actor, club):
        raise RefusedError(
            _("A club cannot be without its owner. Make a deputy its owner first, or delete it.")
        )
    audit(actor, club, Action.DEPUTY_LEFT)
    club.organisers.filter(user=require_account(actor)).delete()


@transaction.atomic
def hand_over(actor: Actor, deputy: Organiser) -> None:
    """Make a deputy the club's owner. The owner becomes a deputy."""
    _begin_change_of_role(actor, deputy)
    if deputy.is_owner:
        raise RefusedError(_("You already own this club."))
    require_room_for_club(deputy.user)
    # They may have deleted their account while we waited for its lock.
    reread(deputy)
    deputy.club.organisers.update(is_owner=False)
    save_valid(deputy, is_owner=True)
    # The new owner has not seen who holds them.
    deputy.club.invitations.all().delete()
    audit(actor, deputy.club, Action.CLUB_HANDED_OVER, user=deputy.user_id)


def _begin_change_of_role(actor: Actor, deputy: Organiser) -> None:
    lock_as_owner(actor, deputy.club)
    reread(deputy)
