import uuid

from django.core.validators import MaxValueValidator, MinValueValidator, URLValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from games.messages import Message
from league.clubs.models import Club
from league.core.work import Leased


class Publication(Leased):
    """Where a club's pages are published, and how that is going. A club gets one when it first publishes."""

    class Destination(models.TextChoices):
        NONE = "none"
        FOLDER = "folder"
        SFTP = "sftp"

    club = models.OneToOneField(Club, models.CASCADE, related_name="publication")
    address = models.URLField(
        max_length=300,
        blank=True,
        validators=[URLValidator(schemes=["http", "https"])],
        help_text="Where people open the published pages. It ends in a slash.",
    )
    destination = models.CharField(max_length=10, choices=Destination, default=Destination.NONE)
    folder = models.CharField(max_length=500, blank=True, help_text="On the laptop, or on the SFTP server.")
    host = models.CharField(max_length=253, blank=True)
    port = models.PositiveIntegerField(
        default=22, validators=[MinValueValidator(1), MaxValueValidator(65535)]
    )
    username = models.CharField(max_length=100, blank=True)
    server_key = models.CharField(
        max_length=100, blank=True, help_text="The fingerprint of the key that the server had on first use."
    )
    offered_key = models.CharField(
        max_length=100, blank=True, help_text="The fingerprint of another key that it has shown since."
    )
    may_be_private = models.BooleanField(
        default=False, help_text="It was set at the laptop, so the server may have a private address."
    )
    agreed = models.JSONField(
        default=list, blank=True, help_text="The concerns about which the owner has been asked."
    )
    claim = models.UUIDField(
        default=uuid.uuid4, help_text="It is left with the pages, to show which site last sent them."
    )
    is_taking_down = models.BooleanField(
        default=False, help_text="The pages are to be removed, and the destination then forgotten."
    )
    try_at = models.DateTimeField(
        null=True,
        blank=True,
        default=timezone.now,
        help_text="When to send any changes. Null while only the owner can help.",
    )
    trouble = models.JSONField(
        default=dict, blank=True, help_text="Why the last try failed, as a message's code and values."
    )
    published_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        if self.destination != self.Destination.SFTP:
            return self.folder
        if self.folder:
            return _("%(folder)s on %(host)s") % {"folder": self.folder, "host": self.host}
        return _("the home folder on %(host)s") % {"host": self.host}

    @property
    def why_it_failed(self) -> Message | None:
        return Message.from_json(self.trouble) if self.trouble else None

    @property
    def has_destination(self) -> bool:
        return self.destination != self.Destination.NONE

    @property
    def place(self) -> dict[str, object]:
        """The fields that say where the pages go."""
        return {name: getattr(self, name) for name in ("destination", "host", "port", "username", "folder")}


class Change(models.Model):
    """Something that the published pages do not show yet. Rows are only added and deleted, so none waits for a lock."""

    publication = models.ForeignKey(Publication, models.CASCADE, related_name="changes")
    action = models.CharField(max_length=40, help_text="As in the audit trail.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.action


class Credentials(models.Model):
    """What signs in to an SFTP server. It has a table of its own, so that backups can leave it out."""

    publication = models.OneToOneField(Publication, models.CASCADE, related_name="credentials")
    encrypted = models.TextField()

    def __str__(self) -> str:
        return f"Credentials of publication {self.publication_id}"
