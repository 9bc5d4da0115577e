"""What a club is doing now, did last, and does next."""

import datetime as dt
from collections.abc import Hashable

from django.db.models import Max, Min, Q, QuerySet
from django.utils import timezone

from league.clubs.models import Club, Player
from league.competitions.models import Competition, Event, Night

#: A night that nobody closed is over this long after its last sitting was published.
_LONGEST_NIGHT = dt.timedelta(hours=18)
#: Until this time of the morning, last evening's night can still be started.
_END_OF_THE_EVENING = dt.time(6)
#: A sitting that is published this long after its night's start is probably being entered from paper.
_LONGEST_DELAY = dt.timedelta(hours=6)


def _nights(club: Club) -> QuerySet[Night]:
    return Night.objects.filter(competition__club=club).select_related("competition__club")


def _open_nights(club: Club) -> QuerySet[Night]:
    return _nights(club).filter(is_closed=False, competition__status=Competition.Status.RUNNING)


def _yesterday(club: Club) -> dt.date:
    return club.today() - dt.timedelta(days=1)


def _end_of_last_evening(club: Club) -> dt.datetime:
    return dt.datetime.combine(club.today(), _END_OF_THE_EVENING, club.zone)


def nights_under_way(club: Club) -> QuerySet[Night]:
    """Return today's seated nights, and last evening's if they have run past midnight.

    A night that is seated in advance is not under way until its day, and one that is entered afterwards never is.
    """
    seated = _open_nights(club).filter(date__range=(_yesterday(club), club.today()), sittings__isnull=False)
    timed = seated.annotate(first_seated=Min("sittings__seated_at"), last_seated=Max("sittings__seated_at"))
    ran_past_midnight = Q(
        first_seated__lt=_end_of_last_evening(club), last_seated__gt=timezone.now() - _LONGEST_NIGHT
    )
    return timed.filter(Q(date=club.today()) | ran_past_midnight).order_by("-last_seated", "-pk")


def night_under_way(club: Club) -> Night | None:
    """Return the night that was seated last, preferring one that is being played to one that is being typed in."""
    return min(nights_under_way(club), key=_was_seated_late, default=None)


def own_night_under_way(player: Player) -> Night | None:
    """Do the same, but of tiers return the night of the player's own."""
    tonight = night_under_way(player.club)
    if tonight is None or not tonight.competition.is_tier:
        return tonight
    own = (night for night in tonight.in_the_room if night.competition.entries.filter(player=player).exists())
    return next(own, tonight)


def _was_seated_late(night: Night) -> bool:
    last_seated = night.last_seated  # type: ignore[attr-defined]
    return last_seated is not None and last_seated > night.starts_at + _LONGEST_DELAY


def _yet_to_start_last_evening(club: Club) -> Q:
    if timezone.now() >= _end_of_last_evening(club):
        return Q(pk__in=[])
    return Q(date=_yesterday(club), time__gte=dt.time(12), sittings=None)


def open_night_today(club: Club) -> Night | None:
    """Return the night that Start tonight opens. In the small hours that can still be last evening's."""
    return _open_nights(club).filter(Q(date=club.today()) | _yet_to_start_last_evening(club)).first()


def next_night(club: Club) -> Night | None:
    is_to_come = Q(date__gt=club.today()) | Q(date=club.today(), sittings=None)
    return _open_nights(club).filter(is_to_come | _yet_to_start_last_evening(club)).first()


def last_night(club: Club, under_way: Night | None) -> Night | None:
    """The latest that was played, other than the one under way. Of tiers it is the highest that played."""
    played = _nights(club).filter(Q(date__lte=club.today()) | Q(is_closed=True), sittings__isnull=False)
    if under_way:
        played = played.exclude(pk__in=[night.pk for night in under_way.in_the_room])
    last = played.last()
    if last and last.competition.is_tier:
        return played.filter(pk__in=[night.pk for night in last.in_the_room]).first()
    return last


def current_season(club: Club) -> Competition | None:
    """The newest that is under way, or else the newest of all. Of tiers it is the top one."""
    seasons = club.competitions.filter(format=Competition.Format.SEASON)
    newest = seasons.filter(status=Competition.Status.RUNNING).first() or seasons.first()
    return newest and next(tier for tier in newest.tiers if tier.status == newest.status)


def current_standings(club: Club) -> Competition | Event | None:
    """Return what the club's Standings link leads to."""
    tonight = night_under_way(club)
    competition = tonight.competition if tonight else current_season(club) or club.competitions.first()
    return competition and (competition.event or competition)


def brackets_under_way(club: Club) -> QuerySet[Competition]:
    return club.competitions.filter(status=Competition.Status.RUNNING).exclude(
        format=Competition.Format.SEASON
    )


def revision_of(club: Club) -> Hashable:
    """Return a value that changes with anything in the club, with the day, and when last evening ends."""
    revisions = list(club.competitions.values_list("revision", flat=True))
    is_morning_yet = timezone.now() >= _end_of_last_evening(club)
    return club.revision, sum(revisions), club.today(), is_morning_yet
