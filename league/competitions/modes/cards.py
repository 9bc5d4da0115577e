"""People play with real cards, and report who cleared in each round."""

from django.utils.translation import gettext as _

from league.competitions.models import Competition, Table
from league.competitions.modes.base import Mode
from league.core.errors import RefusedError


class CardsMode(Mode):
    name = Table.Mode.CARDS
    has_sheet = True
    is_scored_by_hand = True
    defaults = {"preset": "tournament", "table_size": 4}

    def check_settings(self, competition: Competition) -> None:
        if competition.seeding == Competition.Seeding.RATINGS:
            raise RefusedError(_("Only bots have ratings. Seed people from standings, by a draw or by hand."))
