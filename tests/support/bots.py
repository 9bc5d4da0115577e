"""Entering bots, and playing their brackets in process."""

from league.arena.queue.kinds import KINDS, Lane
from league.arena.queue.scheduling import queues_in, work_once
from league.bots.models import Version
from league.bots.services import create_bot
from league.clubs.models import User
from league.competitions.brackets.entrants import join, open_registration
from league.competitions.brackets.entries import enter_bots
from league.competitions.brackets.starting import start_bracket


def house(*names):
    return [Version.objects.get(bot__name=name) for name in names]


def work_in(lane):
    """Do one piece of the work that a worker gives to its threads."""
    return any(queue.work() for queue in queues_in(lane))


def replace_work(monkeypatch, kind, run):
    monkeypatch.setitem(KINDS, kind, KINDS[kind]._replace(run=run))


def work_a_little():
    return work_in(Lane.MOVES) or work_in(Lane.TRIALS) or work_once() or work_in(Lane.REMOTE)


def do_all_work():
    while work_a_little():
        pass


def play_bracket(owner, bracket, *names):
    enter_bots(owner, bracket, house(*names))
    start_bracket(owner, bracket)
    do_all_work()
    bracket.refresh_from_db()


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
