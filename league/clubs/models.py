import datetime as dt
import re
import secrets
import uuid
from functools import cache
from typing import ClassVar, Self
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from league.clubs.names import MAX_GROUPING_NAME, MAX_NAME, MAX_SORT_KEY, REMOVED, Name, NameStyle, Order
from league.core.languages import ENGLISH
from league.live.topics import topic
from league.revisions import new_revision

#: So many characters of a visitor's club are shown beside their name.
MAX_VISITORS_CLUB = 30


def languages() -> list[tuple[str, str]]:
    return list(settings.LANGUAGES)


@cache
def time_zones() -> list[tuple[str, str]]:
    return [
        (zone, zone.replace("_", " ")) for zone in sorted(available_timezones() - {"localtime", "Factory"})
    ]


def new_share_key() -> str:
    return secrets.token_urlsafe(16)


class User(AbstractUser):
    is_host = models.BooleanField(default=False)
    can_make_clubs = models.BooleanField(default=True)
    has_made_password = models.BooleanField(
        default=False,
        help_text="The site made the password, so it guards nothing else and may cross the wifi.",
    )
    came_with = models.ForeignKey(
        "Club",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="former_accounts",
        help_text="This only stands for an account on the site that the club was imported from.",
    )
    made_by_code_of = models.ForeignKey(
        "Club",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="pupils",
        help_text="The club with whose join code this account was made.",
    )

    def __str__(self) -> str:
        if self.username.startswith(REMOVED):
            return gettext("Deleted account %(number)s") % {"number": self.pk}
        if self.came_with_id:
            return gettext("%(name)s (elsewhere)") % {"name": self.username_elsewhere}
        return self.username

    @property
    def username_elsewhere(self) -> str:
        """The username that this stands for. Its id follows that here, after a space that no real one can have."""
        return self.username.removesuffix(f" ({self.pk})")


class OneTimeLink(models.Model):
    class Purpose(models.TextChoices):
        HOST = "host"
        ORGANISER = "organiser"
        SIGN_IN = "sign_in"

    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.HOST)
    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(
        User, models.CASCADE, null=True, related_name="one_time_links", help_text="Whom it signs in."
    )
    expires_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"A link for {self.purpose}"


class WifiSignIn(models.Model):
    """A sign-in that has crossed the network as plain HTTP. Deleting its session ends it."""

    session = models.OneToOneField("sessions.Session", models.CASCADE, related_name="wifi_sign_in")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    address = models.CharField(max_length=64)
    began_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.user} at {self.address}"


class PasswordTry(models.Model):
    """A wrong password, or one that is still being checked."""

    subject = models.CharField(max_length=80, db_index=True, help_text="The account that it counts against.")
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.subject


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


# The remainders keep the sum from overflowing.
@topic("revision", Coalesce(models.Sum(models.F("competitions__revision") % 2**31), 0))
class Club(models.Model):
    class Visibility(models.TextChoices):
        LISTED = "listed", gettext_lazy("Listed: anyone can follow it, with no login")
        UNLISTED = "unlisted", gettext_lazy("Unlisted: only people with its link can follow it")
        PRIVATE = "private", gettext_lazy("Private: only its organisers can see it")

    CLUB_PATH = "pk"

    name = models.CharField(max_length=80)
    time_zone = models.CharField(max_length=64, choices=time_zones, default="UTC")
    language = models.CharField(max_length=10, choices=languages, default=ENGLISH)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.UNLISTED)
    share_key = models.CharField(max_length=32, default=new_share_key, unique=True)
    # It opens the club as `share_key` does. Tables' codes hand it out, so it changes whenever one is revoked.
    code_key = models.CharField(max_length=32, default=new_share_key)
    description = models.TextField(max_length=500, blank=True)
    venue = models.CharField(max_length=200, blank=True)
    times_moved = models.PositiveIntegerField(
        default=0, help_text="A calendar app takes a new venue or time zone only if this is higher."
    )
    notice = models.TextField(max_length=500, blank=True)
    venue_is_public = models.BooleanField(
        default=False, help_text="Otherwise the venue and the notice need the follow link or a table's code."
    )
    full_names = models.BooleanField(
        default=False, help_text="Otherwise the public sees a first name and initial."
    )
    name_order = models.CharField(  # noqa: DJ001
        max_length=20,
        null=True,
        blank=True,
        choices=[
            (Order.FIRST_NAME_FIRST.value, gettext_lazy("First name first, as in Ada Okafor")),
            (Order.FAMILY_NAME_FIRST.value, gettext_lazy("Family name first, as in Okafor Ada")),
        ],
        help_text="How the club writes whole names. Until it has said, the public sees their initials.",
    )
    two_family_names = models.BooleanField(
        default=False, help_text="Then Sofía García López is shown as Sofía G., and not as Sofía L."
    )
    players_can_answer = models.BooleanField(gettext_lazy("say whether they are coming"), default=True)
    players_can_report = models.BooleanField(
        gettext_lazy("report and confirm results in a bracket"), default=True
    )
    players_can_open_tables = models.BooleanField(gettext_lazy("open their online table"), default=True)
    has_erased_since_import = models.BooleanField(
        default=False, editable=False, help_text="The club's own list may still have someone who was erased."
    )
    former_address = models.CharField(
        max_length=300,
        blank=True,
        editable=False,
        help_text="What the site's address was, from when it changes until an organiser has printed the codes again.",
    )
    revision = models.BigIntegerField(default=new_revision)
    uid = models.UUIDField(
        default=uuid.uuid4, editable=False, help_text="It stays the same when the club moves to another site."
    )
    is_demo = models.BooleanField(default=False, editable=False)
    sort_key = models.CharField(max_length=MAX_SORT_KEY, editable=False, blank=True)

    class Meta:
        ordering = ["sort_key", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.pk])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> dt.date:
        return timezone.localdate(timezone=self.zone)

    @property
    def name_style(self) -> NameStyle:
        return NameStyle(Order(self.name_order) if self.name_order else None, self.two_family_names)

    @property
    def members(self) -> "PlayerQuerySet":
        """Its own players, present and former, without visitors and the erased."""
        return self.players.filter(is_erased=False, visiting_from="")

    @property
    def roster(self) -> "models.QuerySet[Player]":
        """Those who still play, in the order of their full names, so for organisers only."""
        return self.players.filter(is_active=True).by_full_name()

    @property
    def club(self) -> "Club":
        """Everything that belongs to a club names it this way, the club included."""
        return self


class Organiser(models.Model):
    """A club's owner, or a deputy, who can do everything but change its settings and erase players."""

    CLUB_PATH = "club"

    club = models.ForeignKey(Club, models.CASCADE, related_name="organisers")
    user = models.ForeignKey(User, models.CASCADE, related_name="roles")
    is_owner = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_role_in_a_club")]

    def __str__(self) -> str:
        return f"{self.user} at {self.club}"


class Invitation(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation to {self.club}"


class Grouping(models.Model):
    """A named part of a club's players: a division or a house. A player is in one of each at most."""

    CLUB_PATH = "club"
    #: Its kind, as a code. It is also the name of the field that refers to one, on a player and on an entry.
    WORD: ClassVar[str]
    #: How many a club can have.
    LIMIT: ClassVar[int]

    name = models.CharField(max_length=MAX_GROUPING_NAME)
    club = models.ForeignKey(Club, models.CASCADE, related_name="%(class)ss")

    class Meta:
        abstract = True
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def of(cls, club: Club) -> "models.QuerySet[Self]":
        return cls._default_manager.filter(club=club)

    @property
    def members(self) -> "models.QuerySet[Player]":
        return Player.objects.filter(**{self.WORD: self})


class Division(Grouping):
    """It has standings of its own, as Juniors might."""

    WORD = "division"
    LIMIT = 20

    class Meta(Grouping.Meta):
        constraints = [models.UniqueConstraint(fields=["club", "name"], name="a_clubs_divisions_differ")]


class House(Grouping):
    """Its members' scores are added together, as those of a school house, a class or a family might be."""

    WORD = "house"
    LIMIT = 100

    class Meta(Grouping.Meta):
        constraints = [models.UniqueConstraint(fields=["club", "name"], name="a_clubs_houses_differ")]


class TableCard(models.Model):
    """A printed QR code that stays on a real table, and opens whichever game is at it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="table_cards")
    number = models.PositiveSmallIntegerField()
    # It is stored as it is, so that the card can be printed again.
    key = models.CharField(max_length=32, default=new_share_key, unique=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="one_card_a_table")]

    def __str__(self) -> str:
        return gettext("Table %(number)s") % {"number": self.number}


class PlayerQuerySet(models.QuerySet["Player"]):
    def by_full_name(self) -> Self:
        """This order gives away something of the full names, so it is for organisers only."""
        return self.order_by("sort_key", "pk")


class Player(models.Model):
    """The public sees only `public_name`. A player prints and sorts by it, so a slip leaks nothing."""

    #: An erased player has this code for a name. `str` and `shown_name` put it into words.
    ERASED = "erased_player"
    CLUB_PATH = "club"

    club = models.ForeignKey(Club, models.CASCADE, related_name="players")
    name = models.CharField(max_length=MAX_NAME)
    # These two are filled only if the source, or an organiser, has told them apart.
    first_name = models.CharField(max_length=MAX_NAME, blank=True)
    family_name = models.CharField(max_length=MAX_NAME, blank=True)
    alias = models.CharField(
        max_length=MAX_NAME, blank=True, help_text="If there is one, it is all that the public sees."
    )
    email = models.EmailField(blank=True, help_text="Only for your own records.")
    division = models.ForeignKey(Division, models.SET_NULL, null=True, blank=True, related_name="players")
    house = models.ForeignKey(House, models.SET_NULL, null=True, blank=True, related_name="players")
    public_name = models.CharField(max_length=90, editable=False, blank=True)
    kept_short_name = models.CharField(
        max_length=90,
        editable=False,
        blank=True,
        help_text="What earlier rules made of the name. It stands until the name, or how it is read, is changed.",
    )
    sort_key = models.CharField(max_length=MAX_SORT_KEY, editable=False, blank=True)
    public_sort_key = models.CharField(max_length=MAX_SORT_KEY, editable=False, blank=True)
    is_erased = models.BooleanField(default=False, editable=False)
    is_active = models.BooleanField(
        "still plays here",
        default=True,
        help_text="Former players keep their history, but are not offered at nights.",
    )
    visiting_from = models.CharField(
        max_length=MAX_VISITORS_CLUB,
        editable=False,
        blank=True,
        help_text="A visitor is another club's player in a final here. Their `name` is their public name there.",
    )
    home = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        editable=False,
        blank=True,
        related_name="visitors",
        help_text="The player whom a visitor stands for, and whose name and erasure they follow.",
    )

    objects = PlayerQuerySet.as_manager()

    class Meta:
        ordering = ["public_sort_key", "pk"]

    def __str__(self) -> str:
        return self.shown_name + self.namesake_number if self.is_erased else self.public_name

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.pk])

    @property
    def is_visitor(self) -> bool:
        return bool(self.visiting_from)

    @property
    def shown_name(self) -> str:
        return gettext("Erased player") if self.is_erased else self.name

    @property
    def namesake_number(self) -> str:
        """What follows a public name that someone else had first, such as " (2)". It is empty for most."""
        number = re.search(r" \(\d+\)$", self.public_name)
        return number[0] if number else ""

    @property
    def name_for_organisers(self) -> str:
        """The full name, with whatever tells this player from a namesake on the public pages."""
        if self.is_visitor or self.is_erased:
            return str(self)
        if self.alias:
            return f"{self.name} ({self.public_name})"
        return self.name.removesuffix(self.namesake_number) + self.namesake_number

    @property
    def name_parts(self) -> Name:
        return Name(self.name, self.first_name, self.family_name)

    @name_parts.setter
    def name_parts(self, name: Name) -> None:
        self.name, self.first_name, self.family_name = name
        self.kept_short_name = ""


class PlayerLink(models.Model):
    """A player's own link. The club's settings say what they can do with it."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="link")
    # It is stored as it is, so that the slip can be printed again.
    secret = models.CharField(max_length=32, default=new_share_key, unique=True)

    def __str__(self) -> str:
        return f"The link of {self.player}"

    def get_absolute_url(self) -> str:
        return reverse("me", args=[self.key])

    @property
    def key(self) -> str:
        return f"player-{self.secret}"


class FormerName(models.Model):
    """Another name that a player has gone by, so that an import finds them and an erasure removes it.

    It is what they were called before a change, the name of a duplicate that was merged away, or a legal name.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=MAX_NAME)
    email = models.EmailField(blank=True)

    class Meta:
        db_table = "clubs_mergedname"

    def __str__(self) -> str:
        return f"A former name of {self.player}"


class AuditEntry(models.Model):
    """Who did what. It holds ids and never a player's name, which lives only on the player's row."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="audit_entries")
    actor = models.ForeignKey(User, models.SET_NULL, null=True)
    action = models.CharField(max_length=40)
    details = models.JSONField(default=dict)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.action


class RateCount(models.Model):
    key = models.CharField(max_length=150)
    minute = models.PositiveIntegerField(db_index=True)
    count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "minute"], name="one_count_a_minute")]

    def __str__(self) -> str:
        return self.key
