"""How large things may be. Models, services, forms and the API all read these."""

from games.rules import TABLE_SIZES

MAX_SEATS = max(TABLE_SIZES)  # at a table
MAX_DEALS = 500  # in a game
MAX_CONFLICTS = 50  # at a table
MAX_REASON = 300  # characters, for a correction
MAX_ONLINE_ROUNDS = 30  # in a game that is played in the browser
MOVE_SECONDS = range(5, 601)  # a time limit for a move
PLANNED_GAMES = range(2, 13)  # at an online night that seats its own games

MAX_NIGHTS = 400  # in a season
MAX_WEEKS = 104  # scheduled at once
YEARS = range(2000, 2200)
MAX_IMPORTED_SCORES = 50_000  # in a season
MAX_IMPORTED_POINTS = 9999  # for one player at one night

MAX_TABLES = 2500  # in a room, or in a whole bracket
MAX_ENTRIES = 256  # in a bracket
MAX_ENTRANTS = 500  # in a bracket of bots
MAX_WISHES = 500  # in a competition

MAX_FEEDS = 64  # into a competition
MAX_RANK = 25_000  # in a feed
MAX_PLACES_PER_CLUB = 32  # in a final between clubs
MAX_GROUPS = 26  # one for each letter
MAX_TIERS = 10
MAX_MOVING = 20  # up from one tier to the next
MAX_EVENT_NAME = 70  # characters, which leaves room for ", tier 10" if a competition's whole name is typed

MAX_SIGN_UP_PLACES = 5000
MAX_SIGN_UPS_WAITING = 500  # for an organiser's answer, with one link

MAX_COMPETITIONS = 1000  # in a club
MAX_GAMES_QUEUED = 10_000_000  # in all the clubs of one owner
MAX_HOURS_QUEUED = 48  # of one worker's time, in all the clubs of one owner
MAX_LADDERS = 10  # under way in all the clubs of one owner
MAX_DAILY_GAMES = 2_000_000  # in a ladder
MAX_DAILY_HOURS = 4  # of one worker's time, in a ladder
MAX_FORFEITS = 3  # tables in a row, after which a ladder stops seating a bot
