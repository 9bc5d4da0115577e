"""Registering bots and their versions."""

import unicodedata
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, Max, OuterRef, ProtectedError, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.house import HOUSE_BOTS
from games.bots.languages import Language, language_of_source
from games.bots.remote import check_url
from games.bots.sandbox.build import NO_COMPILER, can_be_built
from games.bots.sandbox.source import read_source
from league.bots.models import Bot, Trial, Version, new_secret
from league.celery import wake_workers
from league.clubs.access import Actor, pupils_of, require_account
from league.clubs.accounts import lock_account
from league.clubs.models import User
from league.core.errors import RefusedError
from league.core.saving import save_valid

MAX_BOTS = 20
MAX_VERSIONS = 200
MAX_TRIALS_WAITING = 3


def readable_versions(actor: Actor) -> QuerySet[Version]:
    """Return the versions whose source, output and logs the actor may read.

    They are the actor's own, those entered in the actor's clubs, and the later versions that could replace those.
    A teacher also reads all those of their own pupils, for as long as these are in an unfinished contest.
    """
    if not isinstance(actor, User):
        return Version.objects.none()
    is_open = Q(entries__competition__status="open")
    is_a_ladder = Q(entries__competition__format="ladder")
    is_unfinished = Q(entries__competition__finished_at=None)
    was_unfinished = Q(entries__competition__finished_at__gte=OuterRef("created_at"))
    could_be_replaced = Version.objects.filter(
        _is_entered_with(actor),
        is_open | (is_a_ladder & (is_unfinished | was_unfinished)),
        bot=OuterRef("bot"),
        number__lt=OuterRef("number"),
    )
    pupils = pupils_of(actor).filter(entrants__isnull=False, entrants__competition__finished_at=None)
    is_readable = (
        Q(pk__in=own_or_entered_versions(actor)) | Exists(could_be_replaced) | Q(bot__owner__in=pupils)
    )
    return Version.objects.filter(is_readable).select_related("bot", "trial")


def own_or_entered_versions(actor: Actor) -> QuerySet[Version]:
    if not isinstance(actor, User):
        return Version.objects.none()
    entered = Version.objects.filter(_is_entered_with(actor))
    return Version.objects.filter(Q(bot__owner=actor) | Q(pk__in=entered))


def _is_entered_with(organiser: User) -> Q:
    # An organiser can seat a guest without asking its author.
    return Q(
        entries__competition__club__organisers__user=organiser,
        entries__is_guest=False,
        bot__owner__isnull=False,
    )


@transaction.atomic
def create_bot(actor: Actor, name: str, about: str = "", **version: Any) -> Version:
    """Register a bot with its first version."""
    owner = lock_account(require_account(actor))
    if owner.bots.count() >= MAX_BOTS:
        raise RefusedError(
            ngettext(
                "An account can have %(count)s bot. Add a version to it, or delete it.",
                "An account can have %(count)s bots. Add a version to one, or delete one.",
                MAX_BOTS,
            )
            % {"count": MAX_BOTS}
        )
    name = " ".join(name.split())
    check_name(name)
    if owner.bots.filter(name=name).exists():
        raise RefusedError(
            _("You already have a bot called “%(name)s”. Add a version to it, or choose another name.")
            % {"name": name}
        )
    return add_version(actor, save_valid(Bot(owner=owner, name=name, about=about)), **version)


def rename(bot: Bot, name: str) -> None:
    """Give a bot another name. The caller checks permission."""
    assert bot.owner
    name = " ".join(name.split())
    check_name(name)
    if lock_account(bot.owner).bots.filter(name=name).exclude(pk=bot.pk).exists():
        raise RefusedError(
            _("Its owner has another bot called “%(name)s”. Choose another name.") % {"name": name}
        )
    save_valid(bot, name=name)


def check_name(name: str) -> None:
    if not name.isprintable():
        raise RefusedError(_("A bot's name cannot hold invisible characters."))
    if unicodedata.normalize("NFKC", name).casefold() in HOUSE_BOTS:
        raise RefusedError(_("“%(name)s” is a house bot's name. Choose another.") % {"name": name})


@transaction.atomic
def add_version(
    actor: Actor, bot: Bot, *, source: str | bytes = "", language: str = "", url: str = ""
) -> Version:
    """Add a version, from a file's bytes, pasted text or a URL. A worker plays its trial.

    With no language given, code is JavaScript if it plainly defines `choose` that way, and otherwise Python.
    """
    owner = _require_owner(actor, bot)
    if source.strip() and url:
        raise RefusedError(_("Give either the bot's source or its URL, not both."))
    if url:
        check_url(url)
        kind = Version.Kind.REMOTE
        text = ""
    elif source.strip():
        data = source.encode(errors="replace") if isinstance(source, str) else source
        text = read_source(data)
        kind = Version.Kind(language or language_of_source(text) or Language.PYTHON)
        if kind == Version.Kind.PYTHON and not can_be_built():
            raise RefusedError(NO_COMPILER())
    else:
        raise RefusedError(_("Give either the bot's source or its URL."))
    _require_room_for_trial(owner)
    number = bot.versions.aggregate(last=Max("number", default=0))["last"] + 1
    if number > MAX_VERSIONS:
        raise RefusedError(
            ngettext(
                "A bot can have %(count)s version. Register a new bot.",
                "A bot can have %(count)s versions. Register a new bot.",
                MAX_VERSIONS,
            )
            % {"count": MAX_VERSIONS}
        )
    version = Version.objects.create(bot=bot, number=number, kind=kind, source=text, url=url)
    Trial.objects.create(version=version)
    wake_workers()
    return version


@transaction.atomic
def repeat_trial(actor: Actor, version: Version) -> None:
    """Try a remote version again: its server may have been down, or not yet have had the secret."""
    owner = _require_owner(actor, version.bot)
    if not version.is_remote:
        raise RefusedError(_("An uploaded version would play its trial the same way again."))
    _require_room_for_trial(owner)
    Trial.objects.filter(version=version, done=True).update(done=False, tables=[], free_at=timezone.now())
    wake_workers()


@transaction.atomic
def replace_secret(actor: Actor, bot: Bot) -> None:
    _require_owner(actor, bot)
    save_valid(bot, secret=new_secret())


@transaction.atomic
def delete_bot(actor: Actor, bot: Bot) -> None:
    _require_owner(actor, bot)
    for version in bot.versions.all():
        # A guest's entry outlives a seat that was taken back or given to a substitute.
        version.entries.filter(is_guest=True, seats=None).delete()
    try:
        bot.delete()
    except ProtectedError:
        raise RefusedError(
            _("%(bot)s is entered in a competition, so it cannot be deleted.") % {"bot": bot.name}
        ) from None


def _require_owner(actor: Actor, bot: Bot) -> User:
    if not isinstance(actor, User) or bot.owner_id != actor.pk:
        raise PermissionDenied(_("Only a bot's owner can change it."))
    return lock_account(actor)


def _require_room_for_trial(owner: User) -> None:
    if Trial.objects.filter(version__bot__owner=owner, done=False).count() >= MAX_TRIALS_WAITING:
        raise RefusedError(
            ngettext(
                "You have %(count)s trial waiting. Try again when it has finished.",
                "You have %(count)s trials waiting. Try again when one has finished.",
                MAX_TRIALS_WAITING,
            )
            % {"count": MAX_TRIALS_WAITING}
        )
