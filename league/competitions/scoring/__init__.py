"""Services that change a table's result: rounds, conflicts, early endings, corrections, play-offs and series."""
