from league.competitions.standings.careers import career_of
from league.competitions.standings.histories import entries_of


def career(player):
    return career_of(player, entries_of(player))


def head_to_head(player, most=None):
    return career(player).head_to_head(most)
