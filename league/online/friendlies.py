"""Starting friendlies, which are games outside any competition, and deleting old ones."""

from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots.house import HOUSE_BOTS
from games.rules import Rules
from league.bots.models import Version
from league.clubs.access import Actor
from league.core.errors import RefusedError
from league.online.chairs import Chair
from league.online.loading import Viewer, load
from league.online.models import FriendlySheet, OnlineGame
from league.online.play import Play
from league.online.table_sync import chair_of_bot, require_playable_online
from league.revisions import new_revision

PERSON = "person"
#: A friendly is kept for this long after its last move or round.
FRIENDLY_LIFETIME = timedelta(hours=24)


def require_friendlies() -> None:
    if not settings.HAS_FRIENDLIES:
        raise PermissionDenied(_("This site has turned friendly games off."))


def start_friendly(preset: str, rules: Rules, seats: Sequence[str]) -> list[str | None]:
    """Start a game whose seats are each `PERSON` or a house bot's name. Return their keys, with None for a bot."""
    chairs = []
    for number, seat in enumerate(seats, 1):
        if seat != PERSON and seat not in HOUSE_BOTS:
            # Translators: Both values are codes that a program sends, and stay in English.
            refusal = _("A seat is for a %(person)s or a house bot: %(bots)s.")
            raise RefusedError(refusal % {"person": PERSON, "bots": ", ".join(HOUSE_BOTS)})
        chairs.append(Chair(holder=number) if seat == PERSON else Chair(house=seat))
    if PERSON not in seats:
        raise RefusedError(_("A friendly needs at least one person."))
    return _keys(_create(preset, rules, chairs))


def play_own_bot(actor: Actor, version: Version, preset: str, rules: Rules, players: int) -> str:
    """Seat an author with copies of their bot, and return their key."""
    if version.bot.is_house or version.bot.owner_id != actor.pk:
        raise PermissionDenied(_("Only its owner can play against a bot."))
    chairs = [Chair(holder=1)] + [chair_of_bot(version) for _copy in range(players - 1)]
    key = _keys(_create(preset, rules, chairs))[0]
    assert key
    return key


def _create(preset: str, rules: Rules, chairs: Sequence[Chair]) -> OnlineGame:
    require_friendlies()
    require_playable_online(rules)
    game = OnlineGame(preset=preset, options=rules.as_dict(), chairs=[each.as_dict() for each in chairs])
    play = Play(game, game.load_steps())
    play.run()
    play.write_back()
    game.save()
    return game


def _keys(game: OnlineGame) -> list[str | None]:
    _game, info = load(pk=game.pk)
    return info.keys


@transaction.atomic
def play_again(viewer: Viewer) -> None:
    """Start another game with the same rules and seats, unless someone else at the table just has."""
    viewer.require_chair()
    if not viewer.game.is_friendly:
        raise RefusedError(_("At a club's table, the organiser seats the next game."))
    game = OnlineGame.objects.select_for_update().get(pk=viewer.game.pk)
    if game.rematch_id:
        return
    if not game.load_steps().is_over:
        raise RefusedError(_("This game is not over yet."))
    game.rematch = _create(game.preset, game.rules, [chair.before_play() for chair in game.load_chairs()])
    game.revision = new_revision()
    game.save(update_fields=["rematch", "revision"])


def latest_rematch(game: OnlineGame) -> OnlineGame:
    """Return the latest game that a friendly's players have gone on to, which may be that friendly itself."""
    while game.rematch_id:
        game, _ = load(pk=game.rematch_id)
    return game


def delete_old_friendlies() -> None:
    long_ago = timezone.now() - FRIENDLY_LIFETIME
    old: list[QuerySet[OnlineGame] | QuerySet[FriendlySheet]] = [
        OnlineGame.objects.filter(table=None, moved_at__lt=long_ago),
        FriendlySheet.objects.filter(changed_at__lt=long_ago),
    ]
    for rows in old:
        # Deleting takes SQLite's write lock even when there is nothing to delete.
        if rows.exists():
            rows.delete()
