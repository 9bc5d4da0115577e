from league.competitions.models.adjustments import Adjustment
from league.competitions.models.bot_play import Contestant, Ladder, Leaderboard, Series
from league.competitions.models.competitions import Competition, Entrant, Entry, Removal
from league.competitions.models.events import Event
from league.competitions.models.feeds import Feed
from league.competitions.models.from_players import Answer, Report, SignUp, SignUpLink
from league.competitions.models.nights import Draft, Night, Sitting
from league.competitions.models.past_results import ImportedScore, ResultsImport
from league.competitions.models.rounds import Conflict, Receipt, Round
from league.competitions.models.tables import SHARE_PARTS, Seat, Table, TakenBackTable, league_points
from league.competitions.models.wishes import SeatingPlan, Wish

__all__ = [
    "SHARE_PARTS",
    "Adjustment",
    "Answer",
    "Competition",
    "Conflict",
    "Contestant",
    "Draft",
    "Entrant",
    "Entry",
    "Event",
    "Feed",
    "ImportedScore",
    "Ladder",
    "Leaderboard",
    "Night",
    "Receipt",
    "Removal",
    "Report",
    "ResultsImport",
    "Round",
    "Seat",
    "SeatingPlan",
    "Series",
    "SignUp",
    "SignUpLink",
    "Sitting",
    "Table",
    "TakenBackTable",
    "Wish",
    "league_points",
]
