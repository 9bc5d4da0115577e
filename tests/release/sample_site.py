"""A small site with something of every kind, made through the API alone. Its people are invented."""

from tests.release.sample_extras import add_extras
from tests.support.bot_sources import COUNTER
from tests.support.servers import wait_for

NAMES = [
    "Ada Okafor",
    "Bao Nguyen",
    "Cleo Bevan",
    "Dev Malhotra",
    "Eli Lindqvist",
    "Femi Adeyemi",
    "Gus Novak",
    "Hana Marchand",
    "Isla Drummond",
]
SHORT_GAME = {"rounds": 3}


class SampleSite:
    def __init__(self, owner, pupil, remote_url):
        self.api = owner
        self.pupil = pupil
        self.remote_url = remote_url
        self.club = owner.post("clubs/", name="The Crown", visibility="listed", time_zone="Europe/London")[
            "id"
        ]
        self.players = [owner.post("players/", club=self.club, name=name)["id"] for name in NAMES]

    def fill(self):
        season = self.add_season()
        self.add_final(season)
        self.add_knockouts()
        self.add_double_elimination()
        self.add_round_robins()
        self.add_swiss()
        self.add_team_season()
        self.add_bot_brackets()
        add_extras(self)
        self.api.post(f"players/{self.players[7]}/erase/")

    def competition(self, name, format, **settings):
        return self.api.post("competitions/", club=self.club, name=name, format=format, **settings)["id"]

    def bracket(self, name, format, entries, **settings):
        bracket = self.competition(name, format, options=SHORT_GAME, **settings)
        for player in self.players[:entries]:
            self.api.post("entries/", competition=bracket, player=player)
        self.api.post(f"competitions/{bracket}/start/")
        return bracket

    def night(self, season, date):
        return self.api.post("nights/", competition=season, date=date, time="19:30")["id"]

    def seat(self, night, tables, sitting_out=()):
        """Publish a sitting, from indexes into the roster. Returns its tables' ids."""
        self.api.call(
            "PUT",
            f"nights/{night}/draft/",
            tables=[[self.players[index] for index in table] for table in tables],
            sitting_out=[self.players[index] for index in sitting_out],
        )
        return [table["id"] for table in self.api.post("sittings/", night=night)["tables"]]

    def score(self, table, *rounds):
        for cleared in rounds:
            self.api.post(f"tables/{table}/rounds/", cleared=cleared, blocked=not cleared)

    def playing(self, competition):
        tables = self.api.all(f"tables/?competition={competition}")
        return [table for table in tables if table["status"] == "playing"]

    def play_out(self, bracket, absent=None):
        """Finish every table. The absent player never comes, and elsewhere the last seat wins."""
        while tables := self.playing(bracket):
            table = tables[0]
            staying = []
            for seat in table["seats"]:
                if seat["player"] == absent:
                    self.api.post(f"tables/{table['id']}/leave/", seat=seat["number"], after_round=0)
                elif seat["left_after"] is None:
                    staying.append(seat["number"])
            if len(staying) > 1:
                self.score(table["id"], [staying[-1]], [staying[-1]], [staying[0]])

    def add_season(self):
        api = self.api
        season = self.competition("Winter", "season", options=SHORT_GAME, best_nights=2)
        api.post("wishes/", competition=season, kind="apart", player=self.players[0], other=self.players[1])

        night = self.night(season, "2026-11-03")
        corrected, with_leaver = self.seat(night, [[0, 2, 3, 7], [1, 4, 5]], sitting_out=[6])
        self.score(corrected, [1], [], [2, 3], [4])
        api.call("PUT", f"tables/{corrected}/sheet/", rounds=[[1], [], [2, 3], [1]], reason="Misheard")
        self.score(with_leaver, [2])
        api.post(f"tables/{with_leaver}/leave/", seat=2)
        api.post(f"nights/{night}/latecomer/", player=self.players[8], table=with_leaver)
        self.score(with_leaver, [1, 4], [3])
        api.post(f"nights/{night}/close/")

        night = self.night(season, "2026-11-10")
        with_no_show, voided, left_alone = self.seat(night, [[0, 3, 4], [1, 2], [5, 6]])
        api.post(f"tables/{with_no_show}/leave/", seat=2, after_round=0)
        self.score(with_no_show, [1], [1], [3])
        self.score(voided, [1])
        api.post(f"tables/{left_alone}/leave/", seat=1, after_round=0)
        api.post(f"nights/{night}/close/", void=[voided])
        api.post(f"competitions/{season}/finish/")
        return season

    def add_final(self, season):
        final = self.competition("Winter final", "knockout", follows=season, options=SHORT_GAME)
        api = self.api
        api.post(f"competitions/{final}/start/")
        api.post(f"entries/{api.all(f'entries/?competition={final}')[-1]['id']}/drop-out/")
        self.play_out(final)

    def add_knockouts(self):
        cup = self.bracket("Cup", "knockout", 5, table_size=2)
        tied = self.playing(cup)[0]["id"]
        self.score(tied, [1], [2], [1, 2])
        self.api.call("PUT", f"tables/{tied}/sheet/", rounds=[[1], [2]], reason="Ended early", misfit="stop")
        self.api.post(f"tables/{tied}/play-off/", through=[2])
        self.play_out(cup)

        self.play_out(self.bracket("Cup with a no-show", "knockout", 4), absent=self.players[0])

        deserted = self.bracket("Cup with an empty semi-final", "knockout", 4, table_size=2)
        for seat in (1, 2):
            table = self.api.all(f"tables/?competition={deserted}")[0]["id"]
            self.api.post(f"tables/{table}/leave/", seat=seat, after_round=0)
        self.play_out(deserted)

        unfinished = self.bracket("Cup under way", "knockout", 6, table_size=3)
        self.score(self.playing(unfinished)[0]["id"], [1], [2], [1])

    def add_double_elimination(self):
        self.play_out(self.bracket("Second chance", "double_elimination", 4))

    def add_round_robins(self):
        self.play_out(self.bracket("All play all", "round_robin", 4, table_size=2))
        bracket = self.bracket("All but Eli", "round_robin", 5, table_size=2, ranking="league_points")
        self.play_out(bracket, absent=self.players[4])
        # Each player wins one game, so the three finish exactly level.
        level = self.bracket("Dead heat", "round_robin", 3, table_size=2)
        beats = dict(zip(self.players[:3], [*self.players[1:3], self.players[0]], strict=True))
        for table in self.playing(level):
            first, second = (seat["player"] for seat in table["seats"])
            winner = 1 if beats[first] == second else 2
            self.score(table["id"], [winner], [winner], [winner])

    def add_swiss(self):
        swiss = self.bracket("Swiss", "swiss", 6, table_size=2)
        for table in self.playing(swiss):
            self.score(table["id"], [1], [1], [2])
        self.api.post(f"entries/{self.playing(swiss)[0]['seats'][0]['entry']}/drop-out/")
        self.play_out(swiss)

    def add_team_season(self):
        """It is left in the middle of a night, with a conflict, a draft and a link that works."""
        season = self.competition("Spring pairs", "season", preset="team", ranking="league_points")
        night = self.night(season, "2027-03-02")
        [table] = self.seat(night, [[0, 2, 1, 3]])
        self.score(table, [1], [2, 3])
        assert self.api.send("POST", f"tables/{table}/rounds/", deal=2, cleared=[1]).status_code == 409
        self.api.call(
            "PUT", f"nights/{night}/draft/", tables=[[self.players[index] for index in (4, 5, 6, 8)]]
        )
        self.pad_key = self.api.get(f"tables/{table}/link/")["key"]

    def add_bot_brackets(self):
        api, pupil = self.api, self.pupil
        house = {bot["name"]: bot["versions"][0] for bot in api.all("bots/")}
        [uploaded] = pupil.post("bots/", name="Uploaded", source=COUNTER)["versions"]
        [remote] = api.post("bots/", name="Remote", url=self.remote_url)["versions"]
        wait_for(lambda: pupil.get(f"versions/{uploaded}/")["status"] == "working", 600)
        wait_for(lambda: api.get(f"versions/{remote}/")["status"] == "working")
        for format, games in {"knockout": 100, "double_elimination": 4, "round_robin": 4, "swiss": 4}.items():
            bracket = self.competition(f"Bots: {format}", format, has_bots=True, series_games=games)
            pupil.post("competitions/join/", **api.post(f"competitions/{bracket}/code/"))
            pupil.post("entries/", competition=bracket, version=uploaded)
            for version in (remote, house["greedy"], house["random"]):
                api.post("entries/", competition=bracket, version=version)
            api.post(f"competitions/{bracket}/start/")
            api.finished(bracket)
        twins = self.competition("Bots: twins", "round_robin", has_bots=True, series_games=4)
        for name in ("greedy", "greedy"):
            api.post("entries/", competition=twins, version=house[name])
        api.post(f"competitions/{twins}/start/")
        api.finished(twins)
