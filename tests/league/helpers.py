from league.arena.tasks import work_once
from league.bots.models import Version
from league.competitions import brackets, sheets


def house(*names):
    return [Version.objects.get(bot__name=name) for name in names]


def do_all_work():
    while work_once():
        pass


def play_bracket(owner, bracket, *names):
    brackets.enter_bots(owner, bracket, house(*names))
    brackets.start_bracket(owner, bracket)
    do_all_work()
    bracket.refresh_from_db()


def score(owner, table, *rounds, stop=False):
    for cleared in rounds:
        sheets.record_round(owner, table, cleared, blocked=not cleared)
    if stop:
        sheets.stop_game(owner, table)
