"""Join codes, and the accounts that have joined a competition of bots with one."""

import secrets

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.clubs.access import Actor, require_account
from league.clubs.audit import Action, audit
from league.clubs.models import Club, User
from league.competitions.guards import (
    begin_change,
    require_bots,
    require_registration_open,
    require_taking_entries,
)
from league.competitions.limits import MAX_ENTRANTS
from league.competitions.locking import lock
from league.competitions.models import Competition, Entrant, Removal
from league.core.errors import RefusedError
from league.core.saving import max_length, save_valid

# These have nothing that reads as something else on a whiteboard, and no vowels to spell words with.
_CODE_LETTERS = "BCDFGHJKMNPQRTVWXZ346789"
MAX_TYPED_CODE = 20  # characters, with any dashes and spaces


@transaction.atomic
def open_registration(actor: Actor, competition: Competition) -> None:
    """Make a join code. An earlier one stops working, and those who joined by it stay."""
    begin_change(actor, competition)
    require_taking_entries(competition)
    require_bots(competition)
    length = max_length(Competition, "join_code")
    save_valid(competition, join_code="".join(secrets.choice(_CODE_LETTERS) for _ in range(length)))
    competition.removals.all().delete()
    audit(actor, competition.club, Action.REGISTRATION_OPENED, competition=competition.pk)


def competition_for_code(typed: str) -> Competition:
    code = "".join(letter for letter in typed.upper() if letter in _CODE_LETTERS)
    competition = Competition.objects.exclude(join_code="").filter(join_code=code).first()
    if competition is None:
        raise RefusedError(_("No competition has this code. Check it with the organiser."))
    return competition


@transaction.atomic
def join(actor: Actor, code: str) -> Competition:
    user = require_account(actor)
    competition = competition_for_code(code)
    lock(competition)
    if not is_entrant(user, competition):
        require_registration_open(competition)
        require_not_removed(user, competition)
        if competition.entrants.count() >= MAX_ENTRANTS:
            raise RefusedError(
                ngettext(
                    "A competition can have %(count)s entrant.",
                    "A competition can have %(count)s entrants.",
                    MAX_ENTRANTS,
                )
                % {"count": MAX_ENTRANTS}
            )
        Entrant.objects.create(competition=competition, user=user)
        audit(actor, competition.club, Action.ENTRANT_JOINED, competition=competition.pk)
    return competition


def require_not_removed(actor: Actor, competition: Competition) -> None:
    if isinstance(actor, User) and competition.removals.filter(user=actor).exists():
        raise RefusedError(
            _("An organiser removed you from %(name)s. Ask them to let you back in.") % {"name": competition}
        )


@transaction.atomic
def remove_entrant(actor: Actor, entrant: Entrant) -> None:
    competition = entrant.competition
    begin_change(actor, competition)
    require_taking_entries(competition)
    competition.entries.filter(version__bot__owner=entrant.user).delete()
    audit(actor, competition.club, Action.ENTRANT_REMOVED, competition=competition.pk, user=entrant.user_id)
    Removal.objects.get_or_create(competition=competition, user=entrant.user)
    entrant.delete()


@transaction.atomic
def let_back(actor: Actor, removal: Removal) -> None:
    """Make a removed account an entrant again. Its owner enters a bot as before."""
    competition = removal.competition
    begin_change(actor, competition)
    require_taking_entries(competition)
    Entrant.objects.get_or_create(competition=competition, user=removal.user)
    audit(actor, competition.club, Action.ENTRANT_LET_BACK, competition=competition.pk, user=removal.user_id)
    removal.delete()


def with_classes(club: Club) -> QuerySet[Competition]:
    """Return the contests from which a new one can take its entrants, the latest first."""
    joined = club.competitions.filter(pk__in=Entrant.objects.values("competition"), feeds=None)
    return joined.order_by("-pk")


def carry_class_over(earlier: Competition, competition: Competition) -> None:
    """Make an earlier contest's entrants this new one's too. Each still chooses which bot to enter."""
    require_bots(competition)
    if earlier.club_id != competition.club_id:
        raise RefusedError(_("A class can come only from a contest of the same club."))
    users = earlier.entrants.values_list("user", flat=True)
    Entrant.objects.bulk_create(Entrant(competition=competition, user_id=user) for user in users)


def is_entrant(actor: Actor, competition: Competition) -> bool:
    return isinstance(actor, User) and competition.entrants.filter(user=actor).exists()
