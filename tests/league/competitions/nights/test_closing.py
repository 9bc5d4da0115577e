from league.competitions.standings.competitions import standings
from tests.support.api import call
from tests.support.tables import score, totals


def test_closing_lists_the_open_tables_and_scores_or_voids_each(api, owner, season, night, sitting):
    done, scored, voided = sitting.tables.all()
    score(owner, done, [1], stop=True)
    score(owner, scored, [2])
    score(owner, voided, [3], [3])
    url = f"nights/{night.pk}/close/"
    assert "sitting 1 table 2, sitting 1 table 3" in call(api, "post", url, 400)["detail"]
    call(api, "post", url, score=[scored.pk], void=[voided.pk])
    assert (totals(scored)[1], totals(voided), voided.rounds.count()) == ((10, 1), [(0, None)] * 3, 2)
    assert sum(row.tournament_points for row in standings(season)) == 20
    assert "closed" in call(api, "post", f"tables/{scored.pk}/resume/", 400)["detail"]
