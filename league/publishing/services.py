"""What a club's organisers can do about publishing it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from league.clubs.access import Actor, is_owner, require_organiser, require_owner
from league.clubs.audit import Action, audit
from league.clubs.models import Club
from league.clubs.one_time_links import require_host
from league.clubs.services import lock_as_owner
from league.core.errors import RefusedError
from league.core.reasons import reason_for
from league.core.saving import save_valid
from league.publishing import consent, credentials, sending, troubles
from league.publishing.causes import Cause
from league.publishing.changes import note_change
from league.publishing.models import Change, Publication
from league.publishing.places import open_folder
from league.publishing.rendering import File, published_files
from league.publishing.sftp import open_server
from league.publishing.syncing import Sent, Sync


class Server(NamedTuple):
    host: str
    port: int
    username: str
    folder: str


def publication_of(club: Club) -> Publication:
    """Return the club's publication. It is not saved if the club has never published."""
    return Publication.objects.filter(club=club).first() or Publication(club=club)


def publish_to_folder(club: Club, folder: Path, *, agrees: bool) -> Sent:
    """Do it once, for the command. It changes nothing about the club's own destination."""
    consent.agreement(club, agrees=agrees)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RefusedError(
            _("Cannot make %(path)s: %(reason)s") % {"path": folder, "reason": reason_for(error)}
        ) from None
    with open_folder(folder) as place:
        return Sync(place, club).send(published_files(club, publication_of(club).address))


def files_for_a_zip(actor: Actor, club: Club, *, agrees: bool) -> Iterator[File]:
    require_organiser(actor, club)
    consent.agreement(club, agrees=agrees)
    publication, _is_new = Publication.objects.get_or_create(club=club)
    changes = list(publication.changes.values_list("pk", flat=True))

    def files() -> Iterator[File]:
        yield from published_files(club, publication.address)
        audit(actor, club, Action.PAGES_DOWNLOADED)
        by_hand = Publication.objects.filter(club=club, destination=Publication.Destination.NONE)
        if by_hand.update(published_at=timezone.now()):
            Change.objects.filter(pk__in=changes).delete()

    return files()


def choose_folder(actor: Actor, club: Club, folder: Path, *, agrees: bool) -> None:
    """The caller must have checked that the actor is at the laptop."""
    require_host(actor)
    require_owner(actor, club)
    agreed = consent.agreement(club, agrees=agrees, earlier=publication_of(club).agreed)
    with open_folder(folder) as place:
        Sync(place, club).check()
    with transaction.atomic():
        lock_as_owner(actor, club)
        publication = publication_of(club)
        if publication.pk:
            credentials.forget(publication)
        where = {
            "destination": Publication.Destination.FOLDER,
            "folder": str(folder),
            "host": "",
            "server_key": "",
        }
        _set_destination(actor, publication, agreed=agreed, is_taking_down=False, **where)
        _send_soon(publication)


def is_published(folder: Path) -> bool:
    """Say whether a folder on the laptop is where some club's pages go, or is inside that."""
    chosen = Publication.objects.filter(destination=Publication.Destination.FOLDER)
    return any(folder.resolve().is_relative_to(Path(each.folder).resolve()) for each in chosen)


def about_published_copies(club: Club) -> str:
    """Say what becomes of an erased name on the published pages. Say nothing if there have never been any."""
    publication = publication_of(club)
    if publication.has_destination:
        if publication.try_at is None or consent.needs_asking(club, publication.agreed):
            return _(
                "Publishing is held up, so the name is still on the published pages. Publish, or take them down."
            )
        return _("The name leaves the published pages when they are next sent.")
    if club.audit_entries.filter(action__in=[Action.DESTINATION_SET, Action.PAGES_DOWNLOADED]).exists():
        return _(
            "Any pages that were published earlier and are still up keep the name, until you replace them."
        )
    return ""


def choose_server(
    actor: Actor,
    club: Club,
    server: Server,
    login: credentials.Login | None,
    *,
    may_be_private: bool,
    agrees: bool,
) -> None:
    """Test a server, and save it if it works. With no `login`, the one that is stored is kept."""
    require_owner(actor, club)
    present = publication_of(club)
    agreed = consent.agreement(club, agrees=agrees, earlier=present.agreed)
    is_same_server = (present.host, present.port) == (server.host, server.port)
    # A stored password is never sent to another server than the one that it was typed for.
    login = login or (credentials.load(present) if is_same_server else None)
    if login is None:
        raise RefusedError(_("Give the password, or a private key."))
    where: dict[str, Any] = server._asdict() | {"may_be_private": may_be_private}
    tried = Publication(pk=present.pk, server_key=present.server_key if is_same_server else "", **where)
    with open_server(tried, login) as place:
        Sync(place, club).check()
    with transaction.atomic():
        lock_as_owner(actor, club)
        publication = publication_of(club)
        where |= {"destination": Publication.Destination.SFTP, "server_key": tried.server_key}
        _set_destination(actor, publication, agreed=agreed, **where)
        credentials.store(publication, login)


def _set_destination(actor: Actor, publication: Publication, **where: Any) -> None:
    # A new password for the same place lets a take-down that was waiting for it go ahead.
    if any(where.get(field, value) != value for field, value in publication.place.items()):
        where |= {"published_at": None, "is_taking_down": False}
        audit(actor, publication.club, Action.DESTINATION_SET)
    save_valid(publication, **where, offered_key="", trouble={}, try_at=timezone.now())


def check_destination(actor: Actor, club: Club) -> None:
    """Connect, sign in and write a file, and raise a refusal that says which of those failed."""
    require_organiser(actor, club)
    with sending.open_place(_with_destination(club)) as place:
        Sync(place, club).check()


@transaction.atomic
def publish_now(actor: Actor, club: Club, *, agrees: bool) -> None:
    require_organiser(actor, club)
    publication = _with_destination(club)
    if not is_owner(actor, club):
        if publication.is_taking_down:
            raise RefusedError(
                _("The club's owner is taking the pages down. Only they can publish it again.")
            )
        if consent.needs_asking(club, publication.agreed):
            raise RefusedError(troubles.WAITING_FOR_THE_OWNER())
    save_valid(
        publication,
        agreed=consent.agreement(club, agrees=agrees, earlier=publication.agreed),
        is_taking_down=False,
    )
    _send_soon(publication)


@transaction.atomic
def trust_new_key(actor: Actor, club: Club, fingerprint: str) -> None:
    """`fingerprint` is the one that the owner was shown, in case the server has shown yet another since."""
    lock_as_owner(actor, club)
    publication = _with_destination(club)
    if not fingerprint or fingerprint != publication.offered_key:
        raise RefusedError(_("That is not the key that the server last showed. Test it again."))
    save_valid(publication, server_key=fingerprint, offered_key="")
    audit(actor, club, Action.SERVER_KEY_TRUSTED)
    _send_soon(publication)


@transaction.atomic
def set_address(actor: Actor, club: Club, address: str) -> None:
    lock_as_owner(actor, club)
    folder = address.removesuffix("index.html").rstrip("/")
    publication = save_valid(publication_of(club), address=f"{folder}/" if folder else "")
    if publication.published_at:
        note_change(publication, Cause.ADDRESS_CHANGED)


@transaction.atomic
def take_down(actor: Actor, club: Club) -> None:
    lock_as_owner(actor, club)
    publication = save_valid(_with_destination(club), is_taking_down=True)
    audit(actor, club, Action.PAGES_TAKEN_DOWN)
    _send_soon(publication)


@transaction.atomic
def stop_publishing(actor: Actor, club: Club) -> None:
    """Forget the destination and its credentials. Any pages that are there stay there."""
    lock_as_owner(actor, club)
    deleted_count, _by_model = Publication.objects.filter(club=club).delete()
    if deleted_count:
        audit(actor, club, Action.PUBLISHING_STOPPED)


def _with_destination(club: Club) -> Publication:
    publication = publication_of(club)
    if not publication.has_destination:
        raise RefusedError(_("Choose where to publish first."))
    return publication


def _send_soon(publication: Publication) -> None:
    save_valid(publication, try_at=timezone.now(), trouble={})
    note_change(publication, Cause.ALL_THE_PAGES)
