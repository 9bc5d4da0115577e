"""Loading what `league.planning.seating` needs, and saving the tables that it draws.

A night seats players, who are entered only once they have a seat. A bracket seats entries, which may be pairs.
"""
