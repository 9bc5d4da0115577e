"""Making and changing clubs and their rosters."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from hashlib import sha256
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from league.clubs.access import Actor, require_account, require_organiser, require_owner
from league.clubs.accounts import lock_account
from league.clubs.audit import Action, audit, before_and_after
from league.clubs.models import MAX_VISITORS_CLUB, Club, Organiser, Player, User
from league.clubs.names import (
    MAX_NAME,
    Name,
    Order,
    as_written,
    from_parts,
    in_order,
    renamed,
    same_name_key,
    sort_key,
    tidy,
)
from league.clubs.public_names import DERIVED_FIELDS, give_public_names
from league.core.errors import RefusedError
from league.core.saving import reread, save_many, save_valid
from league.core.words import number
from league.revisions import new_revision

MAX_CLUBS = 20
MAX_PLAYERS = 25_000
_NAME_FIELDS = ["name", "first_name", "family_name", "kept_short_name"]
#: The settings that say what players can do with their own links.
PLAYERS_RIGHTS = ["players_can_answer", "players_can_report", "players_can_open_tables"]
_FOR_DEPUTIES_TOO = {"notice", "name_order", "two_family_names", *PLAYERS_RIGHTS}
_EDITABLE = ["name", "first_name", "family_name", "alias", "email", "is_active"]


def lock_club(club: Club) -> None:
    """Wait for other changes to a club or its roster, then see it as it now is. Take it before any competition's lock.

    The new revision tells every cached page that a name may have changed.
    """
    Club.objects.filter(pk=club.pk).update(revision=new_revision())
    reread(club)


def lock_with_hosts(club: Club, lock: Callable[[Club], None] = lock_club) -> None:
    """Lock a club, and each club to whose final it sends or has sent players, in the order of their ids.

    Whatever changes a public name takes these first, since the name changes in those finals too.
    """
    sends = Club.objects.filter(competitions__feeds__source__club=club).values("pk")
    has_sent = Player.objects.filter(home__club=club).values("club")
    for each in Club.objects.filter(Q(pk=club.pk) | Q(pk__in=sends) | Q(pk__in=has_sent)).order_by("pk"):
        lock(club if each == club else each)


def lock_as_owner(actor: Actor, club: Club) -> None:
    require_owner(actor, club)
    lock_club(club)
    # The club may have been handed over while we waited.
    require_owner(actor, club)


@transaction.atomic
def create_club(actor: Actor, **fields: Any) -> Club:
    owner = require_maker_of_clubs(actor)
    require_room_for_club(owner)
    club = save_valid(Club(**fields, sort_key=sort_key(fields["name"])))
    Organiser.objects.create(club=club, user=owner, is_owner=True)
    audit(actor, club, Action.CLUB_CREATED)
    return club


def require_maker_of_clubs(actor: Actor) -> User:
    user = require_account(actor)
    if not user.can_make_clubs:
        raise PermissionDenied(
            _("This account cannot make clubs. To run one, ask the site's host for an invitation.")
        )
    return user


def require_room_for_club(owner: User) -> None:
    lock_account(owner)
    if owner.roles.filter(is_owner=True).count() >= MAX_CLUBS:
        raise RefusedError(_("An account can own %(most)s clubs.") % {"most": MAX_CLUBS})


@transaction.atomic
def update_club(actor: Actor, club: Club, **asked: Any) -> Club:
    """A deputy may change the notice, how names are read and what players' links can do, and nothing else."""
    if asked and set(asked) <= _FOR_DEPUTIES_TOO:
        require_organiser(actor, club)
        lock_club(club)
    else:
        require_owner(actor, club)
        lock_with_hosts(club)
        # The club may have been handed over while we waited.
        require_owner(actor, club)
    changes = {name: value for name, value in asked.items() if getattr(club, name) != value}
    if not changes:
        return club
    audit(actor, club, Action.CLUB_CHANGED, **before_and_after(club, changes))
    if "venue" in changes or "time_zone" in changes:
        changes["times_moved"] = club.times_moved + 1
    # Earlier releases read every whole name with its first name first, and with one family name.
    style_before = club.name_style._replace(order=club.name_style.order or Order.FIRST_NAME_FIRST)
    save_valid(club, **changes, sort_key=sort_key(changes.get("name", club.name)))
    if club.name_style.order and club.name_style != style_before:
        club.players.update(kept_short_name="")
    if changes.keys() & {"full_names", "name_order", "two_family_names"}:
        save_names(club, list(club.players.order_by("pk")))
    if "name" in changes:
        rename_visitors(club)
    return club


def note_new_address(former_address: str) -> None:
    """Have every club's organisers told that the site has moved. The new revision renews the codes on live pages."""
    # A club that has not yet acted on an earlier change still has the codes from before that.
    Club.objects.filter(former_address="").update(former_address=former_address)
    Club.objects.update(revision=new_revision())


@transaction.atomic
def dismiss_new_address(actor: Actor, club: Club) -> None:
    require_organiser(actor, club)
    lock_club(club)
    save_valid(club, former_address="")


def new_player(club: Club, name: Name, email: str = "") -> Player:
    """It is not saved."""
    return Player(club=club, name=name.full, first_name=name.first, family_name=name.family, email=email)


def add_players(actor: Actor, club: Club, names: Sequence[str]) -> list[Player]:
    """Add everyone named, or nobody. Two people may share a name."""
    players = [new_player(club, as_written(tidy(name))) for name in names]
    return save_new_players(actor, club, players)


@transaction.atomic
def save_new_players(actor: Actor, club: Club, players: list[Player]) -> list[Player]:
    require_organiser(actor, club)
    lock_club(club)
    if club.players.count() + len(players) > MAX_PLAYERS:
        raise RefusedError(_("A club can have %(most)s players.") % {"most": number(MAX_PLAYERS)})
    for player in players:
        _require_name(player)
    scrambled = in_saving_order(players)
    give_public_names(club, scrambled)
    Player.objects.bulk_create(scrambled)
    audit(actor, club, Action.PLAYERS_ADDED, players=sorted(player.pk for player in players))
    return players


def in_saving_order(players: Iterable[Player]) -> list[Player]:
    """Ids are public, so they must not follow a list that was sorted by family name."""
    return sorted(players, key=lambda player: sha256(player.name.encode()).digest())


@transaction.atomic
def update_player(actor: Actor, player: Player, **asked: Any) -> Player:
    require_organiser(actor, player.club)
    lock_with_hosts(player.club)
    reread_player(player)
    if player.is_erased:
        raise RefusedError(_("This player has been erased."))
    if player.is_visitor:
        raise RefusedError(
            _("%(player)s is a visitor, so only their own club can change them.") % {"player": player}
        )
    before = copy(player)
    edit_in_memory(player, **asked)
    changed = [field for field in _EDITABLE if getattr(player, field) != getattr(before, field)]
    if not changed:
        return player
    _require_name(player)
    give_public_names(player.club, [player])
    player.clean_fields()
    player.save()
    _remember_names(player, before)
    rename_visitors(player.club)
    # The audit trail never holds a name or an address.
    details = {"is_active": player.is_active} if "is_active" in changed else {}
    audit(actor, player.club, Action.PLAYER_CHANGED, player=player.pk, fields=sorted(changed), **details)
    return player


def reread_player(player: Player) -> None:
    """Load a player again once the club is locked, with the division and the house that `reread` leaves alone."""
    reread(player)
    player.refresh_from_db(fields=["division", "house"])


def _remember_names(player: Player, before: Player) -> None:
    """Keep a name or an alias that has just been replaced. A list that still has it then finds this player."""
    present = {same_name_key(player.name), same_name_key(player.alias)}
    if same_name_key(before.name) != same_name_key(player.name):
        # A name that has been changed back is no longer a former one.
        player.former_names.filter(name=player.name).delete()
    for name in (before.name, before.alias):
        if name and same_name_key(name) not in present and not player.former_names.filter(name=name).exists():
            player.former_names.create(name=name, email=before.email)


def edit_in_memory(player: Player, **asked: Any) -> None:
    """Keep a player's whole name and its parts in step, whichever of them is changed."""
    old = player.name_parts
    full = tidy(asked.get("name", old.full))
    first = tidy(asked.get("first_name", old.first))
    family = tidy(asked.get("family_name", old.family))
    if (first, family) != (old.first, old.family):
        was_made_of_parts = old == from_parts(old.first, old.family)
        follows_parts = full == old.full and was_made_of_parts and bool(first or family)
        player.name_parts = from_parts(first, family) if follows_parts else Name(full, first, family)
    elif full != old.full:
        player.name_parts = renamed(old, full, player.club.name_style)
    player.alias = tidy(asked.get("alias", player.alias))
    player.email = asked.get("email", player.email)
    player.is_active = asked.get("is_active", player.is_active)


@transaction.atomic
def set_name_orders(actor: Actor, club: Club, orders: Mapping[int, Order]) -> list[Player]:
    """Say, by player's id, which part of each one's name comes first."""
    require_organiser(actor, club)
    lock_with_hosts(club)
    players = list(club.members.filter(pk__in=orders).order_by("pk"))
    for player in players:
        player.name_parts = in_order(player.name, orders[player.pk], club.name_style)
    save_names(club, players)
    if players:
        audit(actor, club, Action.NAMES_CHECKED, players=[player.pk for player in players])
    return players


def save_names(club: Club, players: list[Player]) -> None:
    """The caller holds the club's lock."""
    give_public_names(club, players)
    save_many(Player, players, [*_NAME_FIELDS, *DERIVED_FIELDS])
    rename_visitors(club)


def visitor_for(host: Club, player: Player) -> Player:
    """Return who stands for another club's player here. The caller holds the host's lock."""
    visitor = host.players.filter(home=player).first()
    if visitor is None:
        visitor = Player(club=host, home=player, is_active=False)
        _name_visitor(visitor, player)
    return visitor


def rename_visitors(home: Club) -> None:
    """Carry a change in a club's public names to the finals at which its players have been, which are locked."""
    for visitor in (
        Player.objects.filter(home__club=home).select_related("club", "home__club").order_by("club_id")
    ):
        assert visitor.home
        if (visitor.name, visitor.visiting_from) != _as_a_visitor(visitor.home):
            _name_visitor(visitor, visitor.home)
            audit(None, visitor.club, Action.PLAYER_CHANGED, player=visitor.pk, fields=["name"])


def _as_a_visitor(player: Player) -> tuple[str, str]:
    """Return a player's name and their club's, cut so that both fit in one public name."""
    return player.public_name[: MAX_NAME - MAX_VISITORS_CLUB], player.club.name[:MAX_VISITORS_CLUB]


def _name_visitor(visitor: Player, player: Player) -> None:
    visitor.name, visitor.visiting_from = _as_a_visitor(player)
    give_public_names(visitor.club, [visitor])
    visitor.save()


def _require_name(player: Player) -> None:
    if not player.name:
        raise RefusedError(_("A player needs a name."))
    tidy(player.name)
