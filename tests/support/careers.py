from league.clubs.models import Player
from league.competitions.standings.careers import career_of
from league.competitions.standings.happening import night_under_way
from league.competitions.standings.histories import entries_of


def career(player):
    player = Player.objects.get(pk=player.pk)
    return career_of(player, list(entries_of(player)), night_under_way(player.club))


def head_to_head(player, most=None):
    return career(player).head_to_head(most)
