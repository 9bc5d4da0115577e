"""A folder on an SFTP server, as a place to publish to."""

import posixpath
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice

import paramiko
from django.conf import settings
from requests_hardened.ip_filter import InvalidIPAddress, get_ip_address

from league.core.errors import RefusedError
from league.core.reasons import reason_for
from league.publishing import credentials, troubles
from league.publishing.models import Publication
from league.publishing.places import Place, UnreachableError

_TIMEOUT_SECONDS = 20
_MOST_NAMES_IN_A_FOLDER = 500_000


class _RemoteFolder(Place):
    def __init__(self, client: paramiko.SFTPClient) -> None:
        self._client = client

    def names_in(self, folder: str) -> set[str]:
        with suppress(FileNotFoundError):
            entries = islice(self._client.listdir_iter(folder or "."), _MOST_NAMES_IN_A_FOLDER)
            return {entry.filename for entry in entries}
        return set()

    def read(self, name: str, most_bytes: int) -> bytes:
        with self._client.open(name, "rb") as file:
            return file.read(most_bytes)

    def write(self, name: str, content: bytes) -> None:
        with self._client.open(name, "wb") as file:
            file.write(content)

    def rename(self, name: str, new_name: str) -> None:
        self._client.rename(name, new_name)

    def remove(self, name: str) -> None:
        self._client.remove(name)

    def make_folder(self, folder: str) -> None:
        self._client.mkdir(folder, 0o755)

    def remove_folder(self, folder: str) -> None:
        self._client.rmdir(folder)


class _PinOnFirstUse(paramiko.MissingHostKeyPolicy):
    """paramiko asks this about the server's key before it sends a password."""

    def __init__(self, publication: Publication) -> None:
        self._publication = publication

    def missing_host_key(self, client: paramiko.SSHClient, hostname: str, key: paramiko.PKey) -> None:
        publication = self._publication
        publication.server_key = publication.server_key or key.fingerprint
        is_known = key.fingerprint == publication.server_key
        saved = Publication.objects.filter(pk=publication.pk, host=publication.host, port=publication.port)
        saved.update(offered_key="" if is_known else key.fingerprint)
        if is_known:
            return
        raise RefusedError(troubles.KEY_CHANGED(host=publication.host))


@contextmanager
def open_server(publication: Publication, login: credentials.Login | None) -> Iterator[Place]:
    """If the publication has no key for its server, it is given the one that the server shows, but is not saved."""
    if login is None:
        raise RefusedError(troubles.LOGIN_NEEDED())
    host = publication.host
    try:
        with _connect(publication) as connection, paramiko.SSHClient() as client:
            client.set_missing_host_key_policy(_PinOnFirstUse(publication))
            _sign_in(client, connection, publication, login)
            yield _RemoteFolder(_open_folder(client, publication.folder))
    except paramiko.AuthenticationException:
        raise RefusedError(troubles.LOGIN_REFUSED(host=host)) from None
    except PermissionError:
        raise RefusedError(troubles.MAY_NOT_WRITE(host=host, username=publication.username)) from None
    except (OSError, EOFError, paramiko.SSHException, paramiko.SFTPError) as error:
        raise UnreachableError(troubles.SENDING_FAILED(host=host, reason=reason_for(error))) from None
    except UnicodeError:
        raise RefusedError(troubles.INVALID_NAME(host=host)) from None


def _connect(publication: Publication) -> socket.socket:
    host, port = publication.host, publication.port
    try:
        # The address that was checked is the one that is used, so the name cannot change between the two.
        is_unchecked = publication.may_be_private and not settings.PRODUCTION
        address = host if is_unchecked else str(get_ip_address(host, port, allow_loopback=False)[0])
        return socket.create_connection((address, port), _TIMEOUT_SECONDS)
    except InvalidIPAddress:
        raise RefusedError(troubles.PRIVATE_ADDRESS(host=host)) from None
    except OSError as error:
        raise UnreachableError(
            troubles.CANNOT_REACH(host=host, port=str(port), reason=reason_for(error))
        ) from None


def _sign_in(
    client: paramiko.SSHClient, connection: socket.socket, publication: Publication, login: credentials.Login
) -> None:
    client.connect(
        publication.host,
        username=publication.username,
        password=None if login.private_key else login.password,
        pkey=login.load_key() if login.private_key else None,
        sock=connection,
        # The machine's own keys belong to its host, and not to a club.
        allow_agent=False,
        look_for_keys=False,
        compress=True,
        timeout=_TIMEOUT_SECONDS,
        banner_timeout=_TIMEOUT_SECONDS,
        auth_timeout=_TIMEOUT_SECONDS,
        channel_timeout=_TIMEOUT_SECONDS,
    )


def _open_folder(client: paramiko.SSHClient, folder: str) -> paramiko.SFTPClient:
    """Start SFTP in the folder. Make it if need be, though not its parents, which would hide a slip."""
    transport = client.get_transport()
    assert transport is not None
    # A large club's pages take minutes to make, and a router may drop a connection that is silent so long.
    transport.set_keepalive(_TIMEOUT_SECONDS)
    channel = transport.open_session(timeout=_TIMEOUT_SECONDS)
    channel.settimeout(_TIMEOUT_SECONDS)
    channel.invoke_subsystem("sftp")
    sftp = paramiko.SFTPClient(channel)
    try:
        with suppress(FileNotFoundError):
            sftp.chdir(folder or ".")
            return sftp
        sftp.mkdir(folder, 0o755)
    except FileNotFoundError:
        raise RefusedError(troubles.NO_SUCH_FOLDER(path=posixpath.dirname(folder))) from None
    sftp.chdir(folder)
    return sftp
