"""Removing a player who has no results, and erasing one who has."""

import re

from django.db import transaction
from django.db.models import Q

from league.clubs.access import Actor, require_organiser, require_owner
from league.clubs.audit import Action, audit
from league.clubs.models import Player
from league.clubs.names import Name
from league.clubs.public_names import give_public_names
from league.competitions.locking import lock_all
from league.competitions.models import Competition, Entry, Seat, Wish
from league.core.database import scrub_after_commit
from league.core.errors import RefusedError
from league.core.saving import reread

ERASED_NAME = "Erased player"
_REMOVED = "(Removed when a player was erased.)"
_NAME_REMOVED = "(name removed)"
_WORD = re.compile(r"\w{2,}")


def has_results(player: Player) -> bool:
    """Whether other people's results depend on the player, who then can be erased but not removed."""
    entries = Entry.objects.filter(Q(player=player) | Q(partner=player))
    in_results = Q(seats__isnull=False) | Q(sit_outs__isnull=False) | Q(partner__isnull=False)
    # A bracket's later tables are worked out from its number of entries.
    in_a_started_bracket = Q(seeding__isnull=False) & ~Q(competition__status=Competition.Status.OPEN)
    return entries.filter(in_results | in_a_started_bracket).exists()


@transaction.atomic
def remove_player(actor: Actor, player: Player) -> None:
    require_organiser(actor, player.club)
    lock_all(player.club)
    reread(player)
    if has_results(player):
        raise RefusedError(
            f"{player} is part of other people's results. Mark them as no longer playing, or have the owner erase them."
        )
    audit(actor, player.club, Action.PLAYER_REMOVED, player=player.pk)
    _remove_from_reasons(player)
    player.delete()
    scrub_after_commit()


@transaction.atomic
def erase_player(actor: Actor, player: Player) -> None:
    """Remove who a player was, and keep what they scored, so that nobody else's results change."""
    club = player.club
    require_owner(actor, club)
    lock_all(club)
    reread(player)
    if not player.is_erased:
        audit(actor, club, Action.PLAYER_ERASED, player=player.pk)
    if player.name != ERASED_NAME or not player.is_erased:
        _remove_from_reasons(player)
    player.nights.remove(*player.nights.filter(is_closed=False))
    Wish.objects.filter(Q(player=player) | Q(other=player)).delete()
    player.merged_names.all().delete()
    player.name_parts = Name(ERASED_NAME)
    player.alias = ""
    player.email = ""
    player.is_active = False
    player.is_erased = True
    give_public_names(club, [player])
    player.save()
    scrub_after_commit()


def _remove_from_reasons(player: Player) -> None:
    """The audit trail holds only ids, except for the reasons that organisers type."""
    mention = _mention_of(player)
    seats = Seat.objects.filter(Q(entry__player=player) | Q(entry__partner=player))
    own_tables = set(seats.values_list("table", flat=True))
    for entry in player.club.audit_entries.filter(details__has_key="reason"):
        old = entry.details["reason"]
        # A reason about one of their own games goes whole, since it could call them by a nickname.
        new = _REMOVED if entry.details["table"] in own_tables else mention.sub(_NAME_REMOVED, old)
        if new != old:
            entry.details["reason"] = new
            entry.save(update_fields=["details"])


def _mention_of(player: Player) -> re.Pattern[str]:
    """Finds any of a player's names or emails. A word alone must have a capital, so that Will is not "will"."""
    merged = list(player.merged_names.all())
    names = [player.name, player.alias, *(each.name for each in merged)]
    emails = [player.email, *(each.email for each in merged)]
    phrases = [name for name in names if " " in name] + [email for email in emails if email]
    words = {word for name in names for word in _WORD.findall(name)}
    spellings = words | {word.capitalize() for word in words} | {word.upper() for word in words}
    in_any_case = [f"(?i:{re.escape(phrase)})" for phrase in sorted(phrases, key=len, reverse=True)]
    # A name with no word of two letters must not give an empty pattern, which would match everywhere.
    choices = [*in_any_case, *map(re.escape, spellings)] or [re.escape(player.name)]
    return re.compile(rf"(?<!\w)({'|'.join(choices)})(?!\w)")
