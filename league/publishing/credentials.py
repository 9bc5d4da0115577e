"""An SFTP server's password or key. It is stored encrypted, so a dump of the database alone does not give it away."""

import io
import json
from base64 import urlsafe_b64encode
from contextlib import suppress
from dataclasses import dataclass, field

import paramiko
from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac

from league.core.errors import RefusedError
from league.publishing import troubles
from league.publishing.models import Credentials, Publication

_KINDS_OF_KEY: list[type[paramiko.PKey]] = [paramiko.Ed25519Key, paramiko.ECDSAKey, paramiko.RSAKey]


@dataclass(frozen=True)
class Login:
    #: With a key, this is the key's passphrase, if it has one.
    password: str = field(default="", repr=False)
    private_key: str = field(default="", repr=False)

    def load_key(self) -> paramiko.PKey:
        for kind in _KINDS_OF_KEY:
            with suppress(paramiko.SSHException, ValueError, LookupError):
                return kind.from_private_key(io.StringIO(self.private_key), self.password or None)
        raise RefusedError(troubles.UNREADABLE_KEY())


def _cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("sftp credentials", "", algorithm="sha256").digest()))


def store(publication: Publication, login: Login) -> None:
    encrypted = _cipher().encrypt(json.dumps([login.password, login.private_key]).encode()).decode()
    Credentials.objects.update_or_create(publication=publication, defaults={"encrypted": encrypted})


def load(publication: Publication) -> Login | None:
    """Return None if there are none, as after a restore, or if the site's secret key has changed."""
    stored = Credentials.objects.filter(publication=publication).first()
    try:
        return Login(*json.loads(_cipher().decrypt(stored.encrypted))) if stored else None
    except InvalidToken:
        return None


def forget(publication: Publication) -> None:
    Credentials.objects.filter(publication=publication).delete()
