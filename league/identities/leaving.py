"""Deleting a club or an account for good."""

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from league.arena.models import Chunk, Practice
from league.bots.models import Bot, Trial, Version, new_secret
from league.clubs.access import Actor, organised, require_owner
from league.clubs.accounts import lock_account
from league.clubs.audit import Action, audit
from league.clubs.models import Club, User, WifiSignIn
from league.clubs.names import REMOVED, same_name_key, tidy
from league.clubs.services import lock_club, lock_with_hosts
from league.competitions.locking import lock, lock_all
from league.competitions.models import Competition, Entry, Feed, Seat, Sitting
from league.competitions.models.bot_play import Contestant
from league.competitions.seating.searching import atomic_but_for_searches
from league.core.database import scrub_after_commit
from league.core.errors import RefusedError
from league.core.saving import save_valid
from league.core.words import listed
from league.identities.erasing import erase_visitors
from league.publishing.causes import Cause
from league.publishing.changes import note_change
from league.publishing.models import Publication

#: It has no function to call, so the bot forfeits any series that it has still to play.
_NO_SOURCE = "# The author of this bot has deleted their account.\n"


@atomic_but_for_searches
def delete_club(actor: Actor, club: Club, name: str) -> None:
    """`name` must be the club's, so that no slip can do this."""
    require_owner(actor, club)
    lock_with_hosts(club, lock_all)
    # The club may have been handed over while we waited.
    require_owner(actor, club)
    if same_name_key(tidy(name)) != same_name_key(tidy(club.name)):
        raise RefusedError(
            _("That is not the club's name. To delete it, type “%(name)s”.") % {"name": club.name}
        )
    # Otherwise erasing one of its visitors would bring in another as a reserve.
    Feed.objects.filter(source__club=club).update(reserves=[])
    erase_visitors(club.players.all())
    # Seats protect entries, and entries protect partners.
    Sitting.objects.filter(competition__club=club).delete()
    club.competitions.all().delete()
    for user in club.former_accounts.all():
        delete_account(user)
    club.delete()
    scrub_after_commit()


@transaction.atomic
def delete_account(user: User) -> None:
    """The row stays, with nothing of its owner in it, so that audit trails and others' results stay whole."""
    for club in organised(user).order_by("pk"):
        lock_club(club)
    theirs = Competition.objects.filter(Q(entrants__user=user) | Q(entries__version__bot__owner=user))
    for competition in theirs.distinct().order_by("pk"):
        lock(competition)
    lock_account(user)
    if owned := user.roles.filter(is_owner=True).select_related("club"):
        names = listed(role.club.name for role in owned)
        raise RefusedError(
            _("You own %(clubs)s. First hand each club over, or delete it.") % {"clubs": names}
        )
    entries = Entry.objects.filter(version__bot__owner=user)
    for publication in Publication.objects.filter(club__competitions__entries__in=entries).distinct():
        note_change(publication, Cause.AUTHOR_DELETED)
    Contestant.objects.filter(Q(key__startswith=f"{user.pk} ") | Q(entries__in=entries)).update(faults=[])
    for entry in entries.select_related("competition"):
        if entry.competition.takes_entries:
            entry.delete()
    entries.update(takes_challenges=False)
    Practice.objects.filter(version__bot__owner=user).delete()
    Practice.objects.filter(rival__bot__owner=user).update(rival=None)
    for bot in user.bots.all():
        _forget_bot(bot)
    for club in organised(user):
        audit(user, club, Action.DEPUTY_REMOVED, user=user.pk)
    user.roles.all().delete()
    user.entrants.all().delete()
    user.removals.all().delete()
    user.api_tokens.all().delete()
    user.one_time_links.all().delete()
    WifiSignIn.objects.filter(user=user).delete()
    EmailAddress.objects.filter(user=user).delete()
    # Nobody can sign up with this name, since it has spaces.
    user.username = f"{REMOVED} {user.pk}"
    user.email = ""
    user.last_login = None
    user.is_active = False
    user.is_host = False
    user.made_by_code_of = None
    user.set_unusable_password()
    user.save()
    scrub_after_commit()


def _forget_bot(bot: Bot) -> None:
    """Only the versions that have played others stay, as names in their results."""
    bot.versions.filter(entries=None).delete()
    if not bot.versions.exists():
        bot.delete()
        return
    bot.versions.update(kind=Version.Kind.PYTHON, source=_NO_SOURCE, url="")
    Trial.objects.filter(version__bot=bot).update(done=True, faults=[], output="")
    save_valid(bot, name=f"{REMOVED} {bot.pk}", about="", secret=new_secret())
    for seat in Seat.objects.filter(entry__version__bot=bot, table__series__isnull=False):
        series = seat.table.series
        chunks = list(series.chunks.filter(done=True).only("logs"))
        for chunk in chunks:
            chunk.logs[series.entries.index(seat.entry_id)] = {"faults": [], "output": ""}
        Chunk.objects.bulk_update(chunks, ["logs"])
