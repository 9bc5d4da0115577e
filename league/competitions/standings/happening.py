"""What a club is doing now, did last, and does next."""

import datetime as dt

from django.db.models import Q, QuerySet
from django.utils import timezone

from league.clubs.models import Club
from league.competitions.models import Competition, Night

#: A night that nobody closed is over this long after its last sitting was published.
_LONGEST_NIGHT = dt.timedelta(hours=18)


def _nights(club: Club) -> QuerySet[Night]:
    return Night.objects.filter(competition__club=club).select_related("competition__club")


def _open_nights(club: Club) -> QuerySet[Night]:
    return _nights(club).filter(is_closed=False, competition__status=Competition.Status.RUNNING)


def nights_under_way(club: Club) -> QuerySet[Night]:
    """A night that is seated in advance is not under way until its day."""
    is_recent = Q(date__lt=club.today(), sittings__seated_at__gt=timezone.now() - _LONGEST_NIGHT)
    is_today = Q(date=club.today(), sittings__isnull=False)
    return _open_nights(club).filter(is_recent | is_today).order_by("-sittings__pk")


def night_under_way(club: Club) -> Night | None:
    """If there are several, the one that was seated last."""
    return nights_under_way(club).first()


def open_night_today(club: Club) -> Night | None:
    return _open_nights(club).filter(date=club.today()).first()


def next_night(club: Club) -> Night | None:
    is_to_come = Q(date__gt=club.today()) | Q(date=club.today(), sittings=None)
    return _open_nights(club).filter(is_to_come).first()


def last_night(club: Club, under_way: Night | None) -> Night | None:
    """The latest that was played, other than the one under way."""
    played = _nights(club).filter(Q(date__lte=club.today()) | Q(is_closed=True), sittings__isnull=False)
    return (played.exclude(pk=under_way.pk) if under_way else played).last()


def current_season(club: Club) -> Competition | None:
    """The newest that is under way, or else the newest of all."""
    seasons = club.competitions.filter(format=Competition.Format.SEASON)
    return seasons.filter(status=Competition.Status.RUNNING).first() or seasons.first()


def brackets_under_way(club: Club) -> QuerySet[Competition]:
    return club.competitions.filter(status=Competition.Status.RUNNING).exclude(
        format=Competition.Format.SEASON
    )


def revision_of(club: Club) -> str:
    """It changes with anything in the club, and with the day."""
    revisions = list(club.competitions.values_list("revision", flat=True))
    return f"{club.revision}.{sum(revisions)}.{club.today()}"
