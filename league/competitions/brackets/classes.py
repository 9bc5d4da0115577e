"""A contest's class as its teacher sees it, and what the teacher can do for one pupil or one bot."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Max
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from league.bots.models import Version
from league.bots.services import readable_versions, rename
from league.clubs import codes
from league.clubs.access import Actor, pupils_of, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.models import User
from league.clubs.passwords import replace_password
from league.clubs.services import lock_club
from league.competitions.locking import lock
from league.competitions.models import Competition, Entrant, Entry
from league.competitions.ranking.rows import Standing
from league.competitions.standings.competitions import standings
from league.core.errors import RefusedError


@dataclass(frozen=True)
class Pupil:
    entrant: Entrant
    #: The newest version that the teacher may read, of any of the pupil's bots, and how it did at this contest's table.
    latest: Version | None
    status: Version.Status | None
    entries: list[tuple[Entry, Standing | None]]
    last_active: datetime | None
    has_working_entry: bool
    #: Whether the teacher's code made the account, so that they see all its bots and can replace its password.
    is_own_pupil: bool

    @property
    def password_stamp(self) -> str:
        return password_stamp(self.entrant.user)

    @property
    def fault(self) -> dict[str, Any] | None:
        if self.latest is None or self.status != Version.Status.FAULTY:
            return None
        return self.latest.trial.first_fault


def class_of(actor: Actor, contest: Competition) -> list[Pupil]:
    require_organiser(actor, contest.club)
    users = contest.entrants.values("user")
    versions = readable_versions(actor).filter(bot__owner__in=users)
    newest = versions.order_by().values("bot__owner").annotate(newest=Max("pk")).values("newest")
    latest = {
        each.bot.owner_id: each for each in versions.filter(pk__in=newest).defer("source", "trial__output")
    }
    by_entry = {row.entry.pk: row for row in standings(contest)}
    entries = defaultdict(list)
    for entry in contest.entries.filter(is_guest=False).select_related("version__bot", "version__trial"):
        assert entry.version
        entries[entry.version.bot.owner_id].append((entry, by_entry.get(entry.pk)))
    own_pupils = set(pupils_of(actor).filter(pk__in=users).values_list("pk", flat=True))

    pupils = []
    for entrant in contest.entrants.select_related("user"):
        version = latest.get(entrant.user_id)
        moments = [entrant.user.last_login, version.created_at if version else None]
        statuses = [
            status_in(contest, entry.version) for entry, _ in entries[entrant.user_id] if entry.version
        ]
        pupil = Pupil(
            entrant=entrant,
            latest=version,
            status=status_in(contest, version) if version else None,
            entries=entries[entrant.user_id],
            last_active=max(filter(None, moments), default=None),
            has_working_entry=Version.Status.WORKING in statuses,
            is_own_pupil=entrant.user_id in own_pupils,
        )
        pupils.append(pupil)
    return sorted(pupils, key=lambda pupil: pupil.entrant.user.username.casefold())


def status_in(contest: Competition, version: Version) -> Version.Status:
    """Return how a version did at a contest's table or, if it is not going to be tried there, at the others."""
    status = version.status_at(contest.trial_table)
    return version.status if status == Version.Status.TESTING else status


def password_stamp(user: User) -> str:
    """Return a value that changes with an account's password, and tells nothing about it."""
    return salted_hmac("password stamp", user.password).hexdigest()[:16]


@transaction.atomic
def give_new_password(actor: Actor, entrant: Entrant) -> str:
    """Replace a pupil's password with one that the site makes, and return it. It is not stored."""
    contest = entrant.competition
    require_organiser(actor, contest.club)
    if not pupils_of(actor).filter(pk=entrant.user_id).exists():
        raise PermissionDenied(
            _(
                "You can give a new password only to an account that your join code made, "
                "and that is used in no other club."
            )
        )
    password = codes.new_code()
    replace_password(entrant.user, password, is_made=True)
    audit(actor, contest.club, Action.ENTRANT_GIVEN_PASSWORD, competition=contest.pk, user=entrant.user_id)
    return password


@transaction.atomic
def rename_bot(actor: Actor, entry: Entry, name: str) -> None:
    """Rename an entered bot. A bot has one name on the whole site, so it must be entered in no other club."""
    club = entry.club
    require_organiser(actor, club)
    bot = entry.version.bot if entry.version and not entry.is_guest else None
    if bot is None or bot.is_house:
        raise RefusedError(_("Only an entrant's bot can be renamed."))
    lock_club(club)
    entries = Entry.objects.filter(version__bot=bot)
    if entries.exclude(competition__club=club).exists():
        raise RefusedError(
            _("%(bot)s also plays in another club, so you cannot rename it. You can withdraw it.")
            % {"bot": bot}
        )
    for competition in Competition.objects.filter(pk__in=entries.values("competition")).order_by("pk"):
        lock(competition)
    rename(bot, name)
    for each in entries:
        each.copy = each.competition.entries.exclude(pk=each.pk).next_copy(bot.name)
        each.save(update_fields=["copy"])
    audit(actor, club, Action.BOT_RENAMED, competition=entry.competition_id, entry=entry.pk)
