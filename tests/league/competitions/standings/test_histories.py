from league.competitions.standings.histories import head_to_head


def test_head_to_head(players, two_nights):
    records = [(str(each.opponent), each.ahead, each.level, each.behind) for each in head_to_head(players[0])]
    assert records == [("Bao", 1, 0, 1), ("Carys", 0, 1, 0)]
