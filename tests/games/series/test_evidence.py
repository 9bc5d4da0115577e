from games.series.evidence import interval


def test_an_interval_narrows_around_the_share():
    (low, high), (inner_low, inner_high) = (interval({1: 6 * n, 0: 4 * n}) for n in (10, 1000))
    assert low < 0.5 < inner_low < 0.6 < inner_high < high
