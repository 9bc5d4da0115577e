"""Which bots forfeited their series, for the standings of any bracket."""

from collections import defaultdict

from league.competitions.models import Competition, Series, Table


def forfeited_tables(bracket: Competition) -> dict[int, set[int]]:
    """Return, by entry, the ids of the finished tables at which it forfeited."""
    if not bracket.has_bots:
        return {}
    finished = Series.objects.filter(table__sitting__competition=bracket, table__status=Table.Status.FINISHED)
    tables = defaultdict(set)
    for series in finished:
        for bot in series.tallies[-1]["forfeited"]:
            tables[series.entries[bot]].add(series.table_id)
    return dict(tables)


def forfeit_note(series: int) -> str:
    return f"Forfeited {series} series for its faults"
