"""Putting tables and nights online, taking them offline, and the links to their seats."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.services import lock_club
from league.clubs.sharing import replace_code_key
from league.competitions.guards import (
    begin_night_change,
    is_finished_season,
    require_open,
    require_unfinished,
)
from league.competitions.limits import MOVE_SECONDS, PLANNED_GAMES
from league.competitions.models import Entry, Night, Seat, Table
from league.competitions.scoring.changes import open_for_correction
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.seating.tables import (
    PLAYED,
    mark_earlier_tables_changed,
    mark_online_tables_changed,
    open_tables,
)
from league.competitions.sheets.loading import seats_of
from league.competitions.sheets.saving import mark_table_changed
from league.core.errors import RefusedError
from league.core.saving import save_valid
from league.online import clock
from league.online.chairs import Chair
from league.online.loading import Sitter, load
from league.online.models import OnlineGame
from league.online.play import Play
from league.online.saving import change_game
from league.online.table_sync import require_playable_online, sync_game

_NOT_ONLINE = gettext_lazy("This table is not online.")


class SeatLink(NamedTuple):
    """One chair, as the organiser's page of links shows it."""

    number: int
    name: str
    #: A bot's chair has None.
    key: str | None


def seat_links(actor: Actor, table: Table) -> list[SeatLink]:
    require_organiser(actor, table.club)
    if not table.is_online:
        raise RefusedError(_NOT_ONLINE)
    _game, info = load(table=table)
    by_chair = zip(info.names, info.keys, strict=True)
    return [SeatLink(number, name, key) for number, (name, key) in enumerate(by_chair, 1)]


def sitters_links(actor: Actor, table: Table) -> list[Sitter]:
    """Return the links for those who sit out while this online table plays."""
    require_organiser(actor, table.club)
    _game, info = load(table=table)
    return info.sitters


def can_go_online(table: Table) -> bool:
    """Return whether a table can go online. It must have no round yet, since the engine cannot follow real cards."""
    if table.mode != Table.Mode.CARDS or not table.has_game or table.is_on_paper or table.typed_totals:
        return False
    night = table.sitting.night
    is_open = not night.is_closed if night else table.is_playing
    return is_open and not Table.objects.filter(PLAYED, pk=table.pk).exists()


@atomic_but_for_searches
def put_online(actor: Actor, table: Table, move_seconds: int | None = None) -> None:
    """Put a table online, with a time limit for each move. If it is online already, only set the limit."""
    _lock_open_table(actor, table)
    _require_limit(move_seconds)
    if not table.is_online:
        if not can_go_online(table):
            raise RefusedError(_("This game has begun with real cards, or is over, so it cannot go online."))
        _set_mode(table, Table.Mode.ONLINE)
        audit(actor, table.club, Action.TABLE_PUT_ONLINE, table=table.pk)
    if table.is_playing and _set_limit(table, move_seconds):
        audit(actor, table.club, Action.TIME_LIMIT_SET, table=table.pk, move_seconds=move_seconds)


@transaction.atomic
def take_offline(actor: Actor, table: Table) -> None:
    """Let an online table carry on with real cards. Its rounds stay on the sheet, but its replay is deleted."""
    _lock_open_table(actor, table)
    if not table.is_online:
        return
    if table.rounds_played and not table.is_playing:
        raise RefusedError(_("This game is over, so there is nothing to carry on with."))
    if guest := _playing_guest(table):
        refusal = _("%(bot)s cannot hold real cards. Mark it as leaving first.")
        raise RefusedError(refusal % {"bot": guest.entry})
    _take_offline(table)
    audit(actor, table.club, Action.TABLE_TAKEN_OFFLINE, table=table.pk)


@transaction.atomic
def put_night_online(
    actor: Actor, night: Night, move_seconds: int | None = None, planned_games: int | None = None
) -> None:
    """Put online a night's tables that have no round yet, and those to come. All its online tables get the limit.

    With `planned_games`, the site seats every game after the first by itself.
    """
    begin_night_change(actor, night)
    _require_limit(move_seconds)
    require_playable_online(night.competition.rules)
    if planned_games is not None and planned_games not in PLANNED_GAMES:
        refusal = _("The site can seat from %(fewest)s to %(most)s games in a night.")
        raise RefusedError(refusal % {"fewest": PLANNED_GAMES[0], "most": PLANNED_GAMES[-1]})
    save_valid(
        night, is_online=True, move_seconds=move_seconds, planned_games=planned_games, next_game_at=None
    )
    for table in open_tables(night):
        if can_go_online(table):
            _set_mode(table, Table.Mode.ONLINE)
        elif table.is_online:
            _set_limit(table, move_seconds)
    mark_online_tables_changed(night)
    settings = {"move_seconds": move_seconds, "planned_games": planned_games}
    audit(actor, night.club, Action.NIGHT_PUT_ONLINE, night=night.pk, **settings)


@transaction.atomic
def take_night_offline(actor: Actor, night: Night) -> None:
    """Go back to real cards for a night's tables to come, and for those where nobody has moved and no bot sits."""
    begin_night_change(actor, night)
    save_valid(night, is_online=False, move_seconds=None, planned_games=None, next_game_at=None)
    for table in open_tables(night).filter(online_game__has_begun=False, rounds_played=0):
        if not _playing_guest(table):
            _take_offline(table)
    mark_online_tables_changed(night)
    audit(actor, night.club, Action.NIGHT_TAKEN_OFFLINE, night=night.pk)


def _lock_open_table(actor: Actor, table: Table) -> None:
    open_for_correction(actor, table)
    if is_finished_season(table.competition):
        require_unfinished(table.competition)
    if table.sitting.night:
        require_open(table.sitting.night)


def _playing_guest(table: Table) -> Seat | None:
    return table.seats.filter(entry__is_guest=True, left_after=None).first()


def _take_offline(table: Table) -> None:
    # Whoever now picks up the cards is there.
    table.seats.filter(outcome=Seat.Outcome.PLAYING).update(is_unattended=False, handed_over_after=None)
    _set_mode(table, Table.Mode.CARDS)


def _set_mode(table: Table, mode: Table.Mode) -> None:
    table.mode = mode
    table.save(update_fields=["mode"])
    mark_table_changed(table)
    mark_earlier_tables_changed(table.sitting)
    sync_game(table)


def _require_limit(move_seconds: int | None) -> None:
    if move_seconds is not None and move_seconds not in MOVE_SECONDS:
        refusal = _("A time limit is from %(fewest)s to %(most)s seconds.")
        raise RefusedError(refusal % {"fewest": MOVE_SECONDS[0], "most": MOVE_SECONDS[-1]})


def _set_limit(table: Table, move_seconds: int | None) -> bool:
    """Set the time limit, and return whether it changed."""

    def act(play: Play) -> bool:
        is_new = play.game.move_seconds != move_seconds
        clock.set_limit(play.game, move_seconds)
        return is_new

    game, _info = load(table=table)
    return change_game(game, act) is not None


@transaction.atomic
def replace_link(actor: Actor, table: Table, number: int) -> None:
    """Replace all of one player's links in the competition, since each link leads on to their next table."""
    require_organiser(actor, table.club)
    lock_club(table.club)
    holder = person_at(lock_game(actor, table), number).holder
    seats = seats_of(table)
    entry = seats[(number - 1) % len(seats)].entry
    Entry.objects.filter(pk=entry.pk).update(link_number=F("link_number") + 1)
    Table.objects.filter(seats__entry=entry, mode=Table.Mode.ONLINE).update(revision=F("revision") + 1)
    replace_code_key(table.club)
    audit(actor, table.club, Action.LINK_REVOKED, table=table.pk, player=holder)


def lock_game(actor: Actor, table: Table) -> OnlineGame:
    """Lock an online table for an organiser's change, and return its game."""
    open_for_correction(actor, table)
    if not table.is_online:
        raise RefusedError(_NOT_ONLINE)
    game, _info = load(table=table)
    return game


def person_at(game: OnlineGame, number: int) -> Chair:
    """Return the chair with this number, from 1, which must be a person's."""
    chairs = game.load_chairs()
    if not 1 <= number <= len(chairs):
        refusal = _("There is no seat %(number)s at a table of %(size)s.")
        raise RefusedError(refusal % {"number": number, "size": len(chairs)})
    if not chairs[number - 1].is_person:
        raise RefusedError(_("Seat %(number)s is a bot's.") % {"number": number})
    return chairs[number - 1]
