import re

from league.arena.next_work import work_once
from league.bots.models import Version
from league.bots.services import create_bot
from league.clubs.models import User
from league.competitions.brackets.entrants import join, open_registration
from league.competitions.brackets.entries import enter_bots
from league.competitions.brackets.starting import start_bracket
from league.competitions.scoring.endings import stop_game
from league.competitions.scoring.rounds import record_round


def house(*names):
    return [Version.objects.get(bot__name=name) for name in names]


def do_all_work():
    while work_once():
        pass


def play_bracket(owner, bracket, *names):
    enter_bots(owner, bracket, house(*names))
    start_bracket(owner, bracket)
    do_all_work()
    bracket.refresh_from_db()


def score(owner, table, *rounds, stop=False):
    for cleared in rounds:
        record_round(owner, table, cleared, blocked=not cleared)
    if stop:
        stop_game(owner, table)


GREEDY = 'def choose(view):\n    return view["moves"][-1]\n'


def entrant(owner, competition, username, source=GREEDY, **version):
    """A new account that has joined a competition, and its first version, which it has entered."""
    if not competition.join_code:
        open_registration(owner, competition)
    user = User.objects.create_user(username)
    join(user, competition.join_code)
    made = create_bot(user, f"{username[:3]} bot", **version or {"source": source})
    enter_bots(user, competition, [made])
    return user, made


def crawl(client, *starts):
    """Every page that links lead to, by address. Only the first few of a series' games are followed."""
    pages, queue = {}, list(starts or ["/"])
    while queue:
        if (path := queue.pop()) in pages or path.startswith("/static/") or re.search(r"games/\d\d", path):
            continue
        pages[path] = client.get(path, follow=True)
        if "html" in pages[path]["Content-Type"]:
            queue += re.findall(r'href="(?:http://testserver)?(/[^"?#]*)', pages[path].text)
    return pages


def seats(table):
    return list(table.seats.values_list("entry__player__name", flat=True))


def totals(table):
    return list(table.seats.values_list("points", "place"))
