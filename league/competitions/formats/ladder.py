"""A ladder of bots: entries come at any time, and workers keep drawing tables until it closes."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from league.clubs.models import Club
from league.competitions.formats.base import Layout
from league.competitions.formats.bracket import BracketFormat
from league.competitions.limits import MAX_LADDERS
from league.competitions.models import Competition, Table
from league.competitions.models.bot_play import Ladder
from league.competitions.models.start_refusals import CLOSING_TIME_PASSED, TOO_MANY_LADDERS
from league.competitions.ranking.ladder import ladder_standings
from league.competitions.ranking.rows import Standing
from league.competitions.seating.contestants import add_yardsticks, follow_latest_versions
from league.core.errors import RefusedError
from league.core.words import number
from league.planning.ladder import PROVISIONAL_GAMES


def require_room_for_a_ladder(club: Club) -> None:
    clubs = club.organisers.get(is_owner=True).user.roles.filter(is_owner=True).values("club")
    running = Ladder.objects.filter(
        competition__club__in=clubs, competition__status=Competition.Status.RUNNING
    )
    if running.count() >= MAX_LADDERS:
        raise RefusedError(TOO_MANY_LADDERS(most=MAX_LADDERS))


class LadderFormat(BracketFormat):
    """It is entered and started as a bracket is, but has no sittings. `league.arena.ladders` plays it."""

    description = gettext_lazy("Ladder: join at any time, and watch the order settle. Best for a class")
    layout = Layout.LADDER
    own_settings = ["daily_games", "closes_at"]
    unused_settings = ["seeding", "series_games", "early_stop"]
    is_for_people = False
    #: The yardsticks are always there to play.
    fewest_entries = 0

    def check_settings(self, competition: Competition) -> None:
        if not competition.has_bots:
            raise RefusedError(_("A ladder is for bots."))
        if competition.is_fed:
            raise RefusedError(_("A final is a bracket, not a ladder."))
        if competition.closes_at and competition.starts_at and competition.closes_at <= competition.starts_at:
            raise RefusedError(_("A ladder must start before it closes."))

    def table_count(self, bracket: Competition, entries: int) -> int:
        return 0

    def start(self, bracket: Competition) -> None:
        if bracket.closes_at and bracket.closes_at <= timezone.now():
            raise RefusedError(CLOSING_TIME_PASSED())
        require_room_for_a_ladder(bracket.club)
        Ladder.objects.create(competition=bracket)
        super().start(bracket)
        self.entries_changed(bracket)

    def entries_changed(self, competition: Competition) -> None:
        if competition.is_running:
            add_yardsticks(competition)
            follow_latest_versions(competition)

    def seat_next(self, bracket: Competition, changed: Table | None) -> bool:
        return False

    def standings(self, competition: Competition) -> Sequence[Standing]:
        return ladder_standings(competition)

    def how_it_ranks(self, competition: Competition) -> str:
        # Translators: “counter” is the name of a bot, and stays.
        return _(
            "A rating is how often a bot finishes ahead of counter. "
            "Those that share a rank cannot be told apart from the first of them."
        )

    def small_print(self, competition: Competition) -> list[str]:
        return [
            _("The order allows for doubt, so a bot with few games is placed below its rating."),
            ngettext(
                "A place is provisional until %(count)s game.",
                "A place is provisional until %(count)s games.",
                PROVISIONAL_GAMES,
            )
            % {"count": number(PROVISIONAL_GAMES)},
            _("New code takes its bot's place once it has that many, and the same code keeps its games."),
            _("House bots are yardsticks to measure by. They have no rank, and cannot win."),
        ]
