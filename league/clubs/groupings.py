"""Making divisions and houses, and saying who is in them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from django.db import transaction
from django.db.models import RestrictedError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.models import Club, Division, Grouping, House
from league.clubs.names import sort_key, tidy
from league.clubs.services import lock_club
from league.core.errors import RefusedError
from league.core.saving import reread, save_valid

_G = TypeVar("_G", bound=Grouping)
KINDS: tuple[type[Grouping], ...] = (Division, House)
_SAVED = {Division.WORD: Action.DIVISION_SAVED, House.WORD: Action.HOUSE_SAVED}
_DELETED = {Division.WORD: Action.DIVISION_DELETED, House.WORD: Action.HOUSE_DELETED}
_TOO_MANY = {
    Division.WORD: gettext_lazy("A club can have %(most)s divisions."),
    House.WORD: gettext_lazy("A club can have %(most)s houses."),
}
_NAME_IS_TAKEN = {
    Division.WORD: gettext_lazy("There is already a division called “%(name)s”."),
    House.WORD: gettext_lazy("There is already a house called “%(name)s”."),
}


@transaction.atomic
def create_grouping(actor: Actor, club: Club, kind: type[_G], name: str, players: Collection[int] = ()) -> _G:
    require_organiser(actor, club)
    lock_club(club)
    if kind.of(club).count() >= kind.LIMIT:
        raise RefusedError(_TOO_MANY[kind.WORD] % {"most": kind.LIMIT})
    return _save(actor, kind(club=club), name, players)


@transaction.atomic
def update_grouping(
    actor: Actor, grouping: _G, name: str | None = None, players: Collection[int] | None = None
) -> _G:
    """Those who are listed leave any other of its kind. Finished seasons stay as they were."""
    require_organiser(actor, grouping.club)
    lock_club(grouping.club)
    reread(grouping)
    return _save(actor, grouping, grouping.name if name is None else name, players)


def _save(actor: Actor, grouping: _G, name: str, players: Collection[int] | None) -> _G:
    club = grouping.club
    name = tidy(name)
    if any(sort_key(other.name) == sort_key(name) for other in grouping.of(club).exclude(pk=grouping.pk)):
        raise RefusedError(_NAME_IS_TAKEN[grouping.WORD] % {"name": name})
    save_valid(grouping, name=name)
    if players is not None:
        if set(players) - set(club.members.values_list("pk", flat=True)):
            raise RefusedError(_("Choose players on this club's roster."))
        grouping.members.update(**{grouping.WORD: None})
        club.players.filter(pk__in=players).update(**{grouping.WORD: grouping})
    members = sorted(grouping.members.values_list("pk", flat=True))
    audit(actor, club, _SAVED[grouping.WORD], **{grouping.WORD: grouping.pk}, players=members)
    return grouping


@transaction.atomic
def delete_grouping(actor: Actor, grouping: Grouping) -> None:
    require_organiser(actor, grouping.club)
    lock_club(grouping.club)
    audit(actor, grouping.club, _DELETED[grouping.WORD], **{grouping.WORD: grouping.pk})
    try:
        grouping.delete()
    except RestrictedError:
        refusal = _(
            "%(name)s has standings in a finished season, so it stays. With no players, it is in no later one."
        )
        raise RefusedError(refusal % {"name": grouping}) from None


def groupings_named(actor: Actor, club: Club, kind: type[_G], names: Iterable[str]) -> dict[str, _G]:
    """Return the division or the house that each name stands for, making any that the club lacks."""
    known = {sort_key(each.name): each for each in kind.of(club)}
    found = {}
    for name in names:
        if sort_key(name) not in known:
            known[sort_key(name)] = create_grouping(actor, club, kind, name)
        found[name] = known[sort_key(name)]
    return found


def add_to_groupings(actor: Actor, club: Club, kind: type[Grouping], names: Mapping[int, str]) -> None:
    """Put each player, by id, in the division or the house of that name. Its other members stay."""
    grouping_of = groupings_named(actor, club, kind, names.values())
    joining = defaultdict(set)
    for player, name in names.items():
        joining[grouping_of[name]].add(player)
    for grouping, players in joining.items():
        members = set(grouping.members.values_list("pk", flat=True))
        if not players <= members:
            update_grouping(actor, grouping, players=members | players)
