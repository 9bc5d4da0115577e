"""Asking for a challenge or a review, and playing it."""

from base64 import b64decode, b64encode
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.base import distinct
from games.engine import resume
from games.review.reviewing import REVIEWED, Review, review_chunk
from games.rules import PRESETS
from games.series import chunks
from games.series.judging import Tally, judge
from games.series.plan import FAULT_LIMIT
from games.view import View
from league.arena.bots import bot_of, storable, stored_faults
from league.arena.models import Practice
from league.arena.stored_games import StoredGame
from league.bots.models import Version
from league.celery import wake_workers
from league.clubs.access import Actor, organised, require_account
from league.clubs.accounts import lock_account
from league.clubs.models import User
from league.competitions.models import Competition, Entry
from league.core.errors import NotFoundError, RefusedError

GAMES = 1000
MAX_WAITING = 2
#: An account keeps this many practices, and its older ones are deleted.
MOST_KEPT = 30
USUAL_TABLE_SIZE = 4
# More games would teach nothing about so large a difference, and a class is waiting for the workers.
_ERRORS_THAT_END_A_REVIEW = 7


def contests_of(user: User) -> QuerySet[Competition]:
    """Return the contests under whose rules the user may practise."""
    is_theirs = Q(pk__in=user.entrants.values("competition")) | Q(club__in=organised(user))
    return Competition.objects.filter(is_theirs, has_bots=True)


def rivals_of(version: Version) -> QuerySet[Version]:
    """Return the bots that a version may play: house bots, its owner's, and classmates' that take challenges."""
    owner = version.bot.owner
    assert owner
    unfinished = contests_of(owner).exclude(status=Competition.Status.FINISHED)
    allowed = Entry.objects.filter(competition__in=unfinished, takes_challenges=True)
    is_open = Q(bot__owner=None) | Q(bot__owner=owner) | Q(pk__in=allowed.values("version"))
    return Version.objects.filter(is_open).exclude(pk=version.pk).select_related("bot", "trial")


@transaction.atomic
def start_practice(
    actor: Actor, version: Version, kind: str, rival: Version, contest: Competition | None
) -> Practice:
    """Queue a challenge or a review under a contest's rules, or with no contest as `classic` at a table of four."""
    if version.bot.is_house or version.bot.owner_id != actor.pk:
        raise PermissionDenied(_("Only its owner can practise with a bot."))
    owner = lock_account(require_account(actor))
    if not rivals_of(version).filter(pk=rival.pk).exists():
        raise RefusedError(_("That bot does not take challenges."))
    if kind == Practice.Kind.REVIEW:
        _check_reference(version, rival)
    if contest and not contests_of(owner).filter(pk=contest.pk).exists():
        raise RefusedError(_("Choose a contest that you have joined."))

    settings = {
        "kind": kind,
        "version": version,
        "rival": rival,
        "preset": contest.preset if contest else "classic",
        "options": contest.options if contest else PRESETS["classic"].as_dict(),
        "table_size": contest.table_size if contest else USUAL_TABLE_SIZE,
    }
    own = Practice.objects.filter(version__bot__owner=owner)
    # A second tap on the button finds the first one's practice.
    if same := own.filter(done=False, **settings).first():
        return same
    if own.filter(done=False).count() >= MAX_WAITING:
        raise RefusedError(
            ngettext(
                "You have %(count)s challenge or review under way. Wait for it to finish.",
                "You have %(count)s challenges or reviews under way. Wait for one to finish.",
                MAX_WAITING,
            )
            % {"count": MAX_WAITING}
        )
    practice = Practice(**settings, games=GAMES, is_remote=version.is_remote or rival.is_remote)
    # Making the plan refuses rules that a review cannot judge.
    practice.games = practice.plan.games
    practice.save()
    own.filter(pk__in=list(own.values_list("pk", flat=True)[MOST_KEPT:]), done=True).delete()
    wake_workers()
    return practice


def _check_reference(version: Version, rival: Version) -> None:
    """A review asks the rival what it would have done, which a classmate has not agreed to."""
    is_own_upload = rival.bot.owner_id == version.bot.owner_id and not rival.is_remote
    if not rival.bot.is_house and not is_own_upload:
        raise RefusedError(
            _(
                "A review compares a bot with a house bot, or with code of your own. "
                "Choose one of those, or make a challenge."
            )
        )
    if rival.status != Version.Status.WORKING:
        raise RefusedError(
            _("%(bot)s has not passed its trial, so nothing can be compared with it.") % {"bot": rival}
        )


def version_before(version: Version) -> Version | None:
    """Return the latest earlier version of the same bot with which a review can compare this one."""
    earlier = version.bot.versions.filter(number__lt=version.number, trial__done=True, trial__faults=[])
    return earlier.exclude(kind=Version.Kind.REMOTE).defer("source").order_by("number").last()


def play_next_chunk(pk: int) -> None:
    """Play and store a practice's next chunk. The rival's faults and output are not kept, so they cannot leak."""
    practice = Practice.objects.select_related("version__bot", "rival__bot").filter(pk=pk, done=False).first()
    if practice is None:
        return
    if practice.rival is None:
        # The rival has been deleted, so the games played so far are the result.
        Practice.objects.filter(pk=pk).update(done=True)
        return
    plan = practice.plan
    number = practice.chunks_played
    bots = [bot_of(practice.version, measures_fuel=True)] + [bot_of(practice.rival)] * (plan.bots - 1)
    played, [conduct, *of_rivals] = chunks.play_chunk(plan, number, bots)
    has_forfeited = len(conduct.faults) >= FAULT_LIMIT
    stored: dict[str, Any] = {
        "packed": b64encode(played.packed).decode(),
        "faults": stored_faults(distinct(conduct.faults)),
        "output": storable(conduct.output) if number == 0 else "",
        "fuel": conduct.fuel,
        "has_forfeited": has_forfeited,
    }
    is_over = has_forfeited or number + 1 == plan.chunks
    if practice.is_review and not has_forfeited:
        if any(len(each.faults) >= FAULT_LIMIT for each in of_rivals):
            # The table's moves for it would be taken for its own choices.
            stored["has_faulty_rival"] = is_over = True
        else:
            stored["review"] = review_chunk(plan, number, played.packed, bots[-1])
            is_over = is_over or _is_beyond_doubt(review_of(practice).plus(stored["review"]))
    Practice.objects.filter(pk=pk, chunks_played=number).update(
        chunks=[*practice.chunks, stored],
        chunks_played=number + 1,
        done=is_over,
    )


def _is_beyond_doubt(review: Review) -> bool:
    return abs(review.share - 0.5) > _ERRORS_THAT_END_A_REVIEW * review.error


def tally_of(practice: Practice) -> Tally:
    """Judge the games played so far. A rival's faults are not known here, so nobody forfeits."""
    bots = practice.plan.bots
    played = [chunks.Chunk(b64decode(each["packed"]), [1] * bots, [0] * bots) for each in practice.chunks]
    return judge(practice.plan, played)


def review_of(practice: Practice) -> Review:
    review = Review()
    for each in practice.chunks:
        if "review" in each:
            review = review.plus(Review.from_json(each["review"]))
    return review


def view_at(practice: Practice, game_number: int, choices_before: int) -> View:
    """Return what the bot saw at one of its own decisions. Games are numbered from 1."""
    game = game_of(practice, game_number)
    view = resume(game.rules, len(game.names), game.seed, game.choices[:choices_before]).view
    if view is None or practice.plan.seating(game_number - 1)[view.seat] != REVIEWED:
        raise NotFoundError(_("The bot made no such decision."))
    return view


def games_played(practice: Practice) -> int:
    return min(practice.games, practice.chunks_played * practice.plan.chunk_size)


def game_of(practice: Practice, number: int) -> StoredGame:
    """Return one of a practice's games, by its number from 1."""
    if not 1 <= number <= games_played(practice):
        raise NotFoundError(_("There is no such game."))
    plan = practice.plan
    chunk, index = divmod(number - 1, plan.chunk_size)
    played = chunks.unpack(b64decode(practice.chunks[chunk]["packed"]), plan.bots)[index]
    rivals = [
        _("Rival %(number)s (%(bot)s)") % {"number": copy, "bot": practice.rival_name}
        for copy in range(1, plan.bots)
    ]
    names = [str(practice.version), *rivals]
    seating = plan.seating(number - 1)
    has_forfeited = practice.chunks[-1]["has_forfeited"]
    return StoredGame(
        number=number,
        names=[names[bot] for bot in seating],
        places=[played.places[bot] for bot in seating],
        rules=plan.rules,
        seed=plan.game_seed(number - 1),
        forfeited=[seat for seat, bot in enumerate(seating) if bot == 0 and has_forfeited],
        choices=played.choices,
    )
