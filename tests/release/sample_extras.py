"""The parts of the sample site that the first release did not have: totals, divisions, ladders and online play."""

from tests.support.bot_sources import COUNTER
from tests.support.servers import Api, wait_for


def add_extras(site):
    add_season_with_divisions(site)
    add_race_of_totals(site)
    add_withdrawn_leaders(site)
    add_online_games(site)
    add_ladders(site)


def type_totals(site, table, totals, **answers):
    site.api.call("PUT", f"tables/{table}/totals/", totals=totals, **answers)


def add_season_with_divisions(site):
    """It has totals of every kind, a sit-out, points brought forward and a penalty after the last night."""
    api, players = site.api, site.players
    juniors = api.post("divisions/", club=site.club, name="Juniors", players=players[2:5])["id"]
    settings = {"preset": "tournament", "ranking": "tournament_points", "best_nights": None, "min_nights": 2}
    season = site.competition("Autumn", "season", **settings)
    given = {"competition": season, "reason": "From the old book"}
    api.post("adjustments/", player=players[6], kind="brought_forward", points=30, nights=3, **given)

    night = site.night(season, "2026-09-01")
    first, second = site.seat(night, [[0, 1, 2], [3, 4]], sitting_out=[5])
    type_totals(site, first, [45, 34, 19])
    type_totals(site, second, [42, 27], odd="keep")
    first, second = site.seat(night, [[0, 3, 5], [1, 4]], sitting_out=[2])
    site.score(first, [1], [2])
    type_totals(site, first, [27, 27, 45], reason="The phone died")
    type_totals(site, second, [0, 0])
    api.post(f"nights/{night}/close/")

    night = site.night(season, "2026-09-08")
    [table] = site.seat(night, [[0, 2, 3, 6]])
    type_totals(site, table, [10, 55, 34, 19])
    api.post(f"nights/{night}/close/")
    api.post("adjustments/", player=players[0], kind="penalty", points=20, **given)
    api.post(f"competitions/{season}/finish/")
    api.call("PATCH", f"divisions/{juniors}/", players=[players[0], *players[2:5]])


def add_race_of_totals(site):
    """Both players are given the whole race's points."""
    race = site.competition("Race of totals", "round_robin", preset="classic", table_size=2)
    for player in site.players[:2]:
        site.api.post("entries/", competition=race, player=player)
    site.api.post(f"competitions/{race}/start/")
    type_totals(site, site.playing(race)[0]["id"], [55, 55])


def add_withdrawn_leaders(site):
    """In each, the leader withdraws before the last stage and still has the most points."""
    for format in ("swiss", "round_robin"):
        bracket = site.bracket(f"Leader leaves: {format}", format, 4, table_size=2, planned_sittings=3)
        leader = site.players[0]
        while tables := site.playing(bracket):
            table = min(tables, key=lambda table: table["sitting"])
            seats = {seat["player"]: seat for seat in table["seats"]}
            games_won = site.api.get(f"players/{leader}/history/")["results"]
            games_won = [game for game in games_won if game["competition"] == bracket and game["place"]]
            if leader not in seats:
                site.api.call("PUT", f"tables/{table['id']}/sheet/", rounds=[[1]])
                site.api.post(f"tables/{table['id']}/stop/")
            elif len(games_won) < 2:
                site.score(table["id"], *[[seats[leader]["number"]]] * 3)
            else:
                site.api.post(f"entries/{seats[leader]['entry']}/drop-out/")


def add_online_games(site):
    """A bracket's table and a friendly, each left after a few moves."""
    api = site.api
    [table] = site.playing(site.bracket("Online cup", "knockout", 2, table_size=2))
    seat_keys = [seat["key"] for seat in api.post(f"tables/{table['id']}/online/")["seats"]]
    friendly_keys = api.post("friendlies/", seats=["person", "person"])["keys"]
    for keys in (seat_keys, friendly_keys):
        for key in keys * 6:
            seat = Api(api.url, key)
            game = seat.get("play/")
            if game["moves"]:
                seat.post("play/", step=game["step"], move=game["moves"][0])
    site.seat_key = seat_keys[0]


def add_ladders(site):
    """The organiser has entered `expert` in one. In the other, the leader uploads again just before the close."""
    api, pupil = site.api, site.pupil
    house = {bot["name"]: bot["versions"][0] for bot in api.all("bots/")}
    bot = pupil.post("bots/", name="Climber", source=COUNTER)
    wait_for(lambda: pupil.get(f"versions/{bot['versions'][0]}/")["status"] == "working", 600)
    for name, rival in {"Ladder with expert": "expert", "Ladder with a late upload": "random"}.items():
        ladder = site.competition(name, "ladder", has_bots=True, preset="trash", daily_games=20_000)
        api.post(f"competitions/{ladder}/start/")
        pupil.post("competitions/join/", **api.post(f"competitions/{ladder}/code/"))
        pupil.post("entries/", competition=ladder, version=bot["versions"][0])
        api.post("entries/", competition=ladder, version=house[rival])
        wait_for(lambda ladder=ladder: has_settled(api, ladder), 900)
        if rival == "random":
            version = pupil.post(f"bots/{bot['id']}/versions/", source=f"{COUNTER}\nAGAIN = True\n")["id"]
            wait_for(lambda version=version: pupil.get(f"versions/{version}/")["status"] == "working", 600)
        api.post(f"competitions/{ladder}/finish/")


def has_settled(api, ladder):
    rows = [row for row in api.all(f"competitions/{ladder}/standings/") if not row["is_yardstick"]]
    return all(row["interval"] and "Provisional" not in row["notes"] for row in rows)
