"""The keys to an online game. They are derived rather than stored, so that an organiser can send one again."""

from django.urls import reverse
from django.utils.crypto import salted_hmac

from league.online.models import OnlineGame

#: The holder in a key that can only watch.
WATCHER = 0


def signed_key(game: OnlineGame, holder: int, *versions: object) -> str:
    """It stops working when any of the versions changes."""
    signed = "/".join(str(part) for part in (game.secret, holder, *versions))
    signature = salted_hmac("seat link", signed, algorithm="sha256").hexdigest()
    return f"{game.pk}-{holder}-{signature[:24]}"


def key_to_all_links(game: OnlineGame) -> str:
    """For whoever started a friendly, and has its seats to give out."""
    return signed_key(game, WATCHER, "links")


def play_path(key: str) -> str:
    # Browsers never send what follows the #, so the key reaches no log.
    return f"{reverse('play')}#{key}"
