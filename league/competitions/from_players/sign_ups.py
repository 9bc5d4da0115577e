"""Signing up with a link, and the organiser's answer. Nothing that a stranger types reaches the roster before that."""

from collections import Counter
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.importing import Likeness, Match, match_roster
from league.clubs.models import Club, Player, new_share_key
from league.clubs.names import same_name_key, tidy
from league.clubs.rosters.reading import Person
from league.clubs.services import lock_club, new_player, save_new_players, update_player
from league.competitions.brackets.entries import enter_players
from league.competitions.formats import format_of
from league.competitions.guards import begin_change, require_can_play
from league.competitions.limits import MAX_SIGN_UPS_WAITING
from league.competitions.models import Competition, SignUp, SignUpLink
from league.competitions.nights.attendance import entries_for
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.standings.histories import entries_of
from league.core.errors import ConflictError, QuestionError, RefusedError
from league.core.saving import reread, save_valid


def takes_sign_ups(competition: Competition | None) -> bool:
    """Return whether people can still be added to a competition by hand. They can always be added to the club."""
    if competition is None:
        return True
    if competition.has_bots or competition.is_finished or competition.is_group:
        return False
    format = format_of(competition)
    return format.has_nights or (
        not competition.is_fed and (competition.is_open or format.takes_late_entries)
    )


def is_open(link: SignUpLink) -> bool:
    return link.is_open and takes_sign_ups(link.competition)


@transaction.atomic
def open_sign_ups(
    actor: Actor, club: Club, competition: Competition | None = None, limit: int | None = None
) -> SignUpLink:
    """Make the link for a club, or for one of its competitions. If there is one already, it is opened again."""
    require_organiser(actor, club)
    lock_club(club)
    if competition and competition.club_id != club.pk:
        raise RefusedError(_("Choose a competition in this club."))
    if not takes_sign_ups(competition):
        raise RefusedError(
            _("Nobody can be added to %(competition)s by hand, so it cannot take sign-ups.")
            % {"competition": competition}
        )
    link = club.sign_up_links.filter(competition=competition).first() or SignUpLink(
        club=club, competition=competition
    )
    _audit(actor, link, Action.SIGN_UP_LINK_CHANGED)
    return save_valid(link, limit=limit, is_open=True)


@transaction.atomic
def update_link(actor: Actor, link: SignUpLink, **changes: Any) -> SignUpLink:
    """Change its `limit`, or whether it `is_open`."""
    _begin(actor, link)
    _audit(actor, link, Action.SIGN_UP_LINK_CHANGED)
    return save_valid(link, **changes)


def replace_link(actor: Actor, link: SignUpLink) -> SignUpLink:
    return update_link(actor, link, secret=new_share_key())


def _begin(actor: Actor, link: SignUpLink) -> None:
    require_organiser(actor, link.club)
    lock_club(link.club)
    _lock(link)


def _lock(link: SignUpLink) -> None:
    """A stranger's request takes only this lock. The club's would make every open page of the club refresh."""
    SignUpLink.objects.filter(pk=link.pk).update(is_open=F("is_open"))
    reread(link)


def _audit(actor: Actor, link: SignUpLink, action: Action, **details: int) -> None:
    about = {"competition": link.competition_id} if link.competition_id else {}
    audit(actor, link.club, action, **about, **details)


def _enters_people(competition: Competition) -> bool:
    """In a bracket of pairs, people are only put on the roster, and the organiser pairs them."""
    return format_of(competition).has_nights or not competition.rules.teams


def free_places(link: SignUpLink) -> int | None:
    """Return how many more can be accepted, or None if there is no limit."""
    if link.limit is None:
        return None
    if link.competition and _enters_people(link.competition):
        taken = link.competition.entries.filter(has_withdrawn=False, player__is_active=True).count()
    else:
        taken = link.sign_ups.filter(player__is_active=True).count()
    return max(0, link.limit - taken)


def is_full(link: SignUpLink) -> bool:
    """Return whether the next person to sign up would go on the waiting list."""
    free = free_places(link)
    return free is not None and link.sign_ups.filter(player=None).count() >= free


@transaction.atomic
def sign_up(link: SignUpLink, first_name: str, family_name: str = "", email: str = "") -> bool:
    """Store a request, and return whether it is on the waiting list.

    The reply is the same for someone who is on the roster, so that a stranger cannot find out who is.
    """
    _lock(link)
    if not is_open(link):
        raise RefusedError(_("Signing up has closed."))
    new = SignUp(link=link, first_name=tidy(first_name), family_name=tidy(family_name), email=email)
    if not any(letter.isalpha() for letter in new.first_name):
        raise RefusedError(_("Give a first name."))
    tidy(new.name_parts.full)
    waiting = [_identity(each) for each in link.sign_ups.filter(player=None)]
    if _identity(new) not in waiting:
        if len(waiting) >= MAX_SIGN_UPS_WAITING:
            raise RefusedError(
                _("Too many people are waiting for an answer. Try again once the organiser has caught up.")
            )
        save_valid(new)
        waiting.append(_identity(new))
    free = free_places(link)
    return free is not None and waiting.index(_identity(new)) >= free


def _identity(request: SignUp) -> tuple[str, str]:
    return same_name_key(request.name_parts.full), request.email.casefold()


class Pending(NamedTuple):
    """A request that awaits an answer."""

    request: SignUp
    has_a_place: bool
    #: How it compares with the roster.
    match: Match
    #: Whether it is plainly somebody new, or plainly one of the club's players.
    is_clear: bool


def pending(actor: Actor, link: SignUpLink) -> list[Pending]:
    """Return the requests that await an answer, in the order in which they came."""
    requests = list(link.sign_ups.filter(player=None))
    matches = match_roster(
        actor, link.club, [Person(each.name_parts, each.email, each.pk) for each in requests]
    )
    named = Counter(same_name_key(name) for name in link.club.members.values_list("name", flat=True))
    free = free_places(link)
    return [
        Pending(
            request,
            has_a_place=free is None or index < free,
            match=match,
            is_clear=match.likeness == Likeness.NEW
            or (match.likeness == Likeness.HERE and named[same_name_key(match.person.name)] <= 1),
        )
        for index, (request, match) in enumerate(zip(requests, matches, strict=True))
    ]


@atomic_but_for_searches
def accept(actor: Actor, request: SignUp, player: str = "", over_limit: str = "") -> Player:
    """Put someone on the roster, and in the link's competition.

    If they may be there already, `player` must say who they are: a player's id, or "new".
    """
    _begin(actor, request.link)
    own = next((each for each in pending(actor, request.link) if each.request == request), None)
    if own is None:
        raise ConflictError(_("This sign-up has already been answered."))
    known = _who_it_is(own, player)
    is_in_already = known is not None and known.is_active and _is_in(known, request.link.competition)
    if free_places(request.link) == 0 and not is_in_already and over_limit != "accept":
        question = _("The limit of %(limit)s has been reached.") % {"limit": request.link.limit}
        raise QuestionError(question, {"accept": _("Accept them anyway")}, "over_limit")
    return _admit(actor, own.request, known)


def accept_all(actor: Actor, link: SignUpLink, seen: list[int]) -> int:
    """Accept those of these requests that have a place and raise no doubt, and return how many."""
    require_organiser(actor, link.club)
    clear = [each.request for each in pending(actor, link) if each.is_clear and each.has_a_place]
    accepted = [accept(actor, request) for request in clear if request.pk in seen]
    return len(accepted)


def _who_it_is(own: Pending, answer: str) -> Player | None:
    """Return the player who sent a request, or None if it is somebody new."""
    if own.is_clear and not answer:
        return own.match.player
    key = same_name_key(own.match.person.name)
    members = own.request.club.members
    alike = {
        str(each.pk): each for each in members if each == own.match.player or same_name_key(each.name) == key
    }
    if answer in alike:
        return alike[answer]
    if answer == "new" or not alike:
        return None
    answers = {
        pk: _("Yes, it is %(name)s") % {"name": each.name_for_organisers} for pk, each in alike.items()
    }
    answers["new"] = _("No, it is somebody else")
    raise QuestionError(
        _("%(name)s may be on the roster already. Is it the same person?") % {"name": own.match.person.name},
        answers,
        "player",
    )


def _is_in(player: Player, competition: Competition | None) -> bool:
    return competition is None or entries_of(player).filter(competition__in=competition.tiers).exists()


def _admit(actor: Actor, request: SignUp, player: Player | None) -> Player:
    link, competition = request.link, request.link.competition
    if player is None:
        [player] = save_new_players(
            actor, link.club, [new_player(link.club, request.name_parts, request.email)]
        )
    elif not player.is_active:
        # The email is not taken, since anyone could have typed this name.
        update_player(actor, player, is_active=True)
    if competition and competition.entries.filter(player=player, has_withdrawn=True).exists():
        raise RefusedError(
            _(
                "%(name)s has withdrawn from %(competition)s. Reinstate them on its page, or decline this sign-up."
            )
            % {"name": player, "competition": competition}
        )
    if competition and _enters_people(competition) and not _is_in(player, competition):
        if format_of(competition).has_nights:
            begin_change(actor, competition)
            require_can_play(competition, [player.pk])
            entries_for(competition, [player.pk])
        else:
            enter_players(actor, competition, [player])
    link.sign_ups.filter(player=player).delete()
    save_valid(request, player=player, first_name="", family_name="", email="")
    _audit(actor, link, Action.SIGN_UP_ACCEPTED, player=player.pk)
    return player


@transaction.atomic
def decline(actor: Actor, request: SignUp) -> None:
    _begin(actor, request.link)
    deleted, _by_model = SignUp.objects.filter(pk=request.pk, player=None).delete()
    if not deleted:
        raise ConflictError(_("This sign-up has already been answered."))
    _audit(actor, request.link, Action.SIGN_UP_DECLINED)
