"""Real workers on a ladder."""

from threading import Event

from tests.support.remote_bots import greedily, serving
from tests.support.servers import wait_for


def start_ladder(api, **settings):
    """Two copies of a bot keep it from settling early. With the yardsticks they fill one table of five."""
    club = api.post("clubs/", name="Year 9")["id"]
    settings |= {"format": "ladder", "has_bots": True, "table_size": 5}
    ladder = api.post("competitions/", club=club, name="Ladder", **settings)["id"]
    [counter] = [bot for bot in api.all("bots/") if bot["name"] == "counter"]
    for _ in range(2):
        api.post("entries/", competition=ladder, version=counter["versions"][0])
    api.post(f"competitions/{ladder}/start/")
    return ladder


def games_of_each(api, ladder):
    return {row["played"] for row in api.all(f"competitions/{ladder}/standings/")}


def test_killing_workers_loses_no_game_and_counts_none_twice(stage):
    ladder = start_ladder(stage.api, daily_games=5000)
    for games in (400, 1600):
        wait_for(lambda games=games: min(games_of_each(stage.api, ladder)) >= games)
        for worker in stage.workers:
            worker.kill()
    wait_for(lambda: min(games_of_each(stage.api, ladder)) >= 4000)
    counts = (
        "print(Ladder.objects.get().tables_drawn, Ladder.objects.get().games, LadderTable.objects.count())"
    )
    wait_for(lambda: stage.site.shell(counts).endswith(" 0"))
    drawn, games, _ = map(int, stage.site.shell(counts).split())
    assert games_of_each(stage.api, ladder) == {games} == {200 * drawn}
    stage.api.call("DELETE", f"competitions/{ladder}/")


def test_one_worker_plays_on_while_it_waits_for_a_remote_bot(new_site):
    site = new_site(GARBAGE_ALLOW_PRIVATE_BOTS="true").start("--workers", "1")
    slow, teacher, hurry = site.api("slow"), site.api("teacher"), Event()

    def slowly(call):
        hurry.wait(1)
        greedily(call)

    with serving(slowly) as server:
        [version] = slow.post("bots/", name="Slow", url=server.url)["versions"]
        wait_for(lambda: server.calls)
        ladder = start_ladder(teacher, preset="trash", daily_games=1000)
        wait_for(lambda: games_of_each(teacher, ladder) == {1000})
        assert slow.get(f"versions/{version}/")["status"] == "testing"
        hurry.set()
        wait_for(lambda: slow.get(f"versions/{version}/")["status"] == "working")
