from django import forms

from games.rules import TABLE_SIZES
from games.series.plan import DEFAULT_GAMES, MAX_GAMES
from league.competitions.models import Competition

_PRESETS = [
    ("tournament", "Tournament: most points after ten rounds"),
    ("classic", "Classic: a race from ten cards down to one"),
]


def _table_size(initial: int, help_text: str) -> forms.Field:
    choices = [(size, size) for size in TABLE_SIZES]
    return forms.TypedChoiceField(
        choices=choices, coerce=int, initial=initial, label="Seats at a table", help_text=help_text
    )


class SeasonForm(forms.Form):
    name = forms.CharField(max_length=80, label="Season name")
    table_size = _table_size(4, "The most at one table. The site uses the fewest tables, as even as can be.")
    ranking = forms.ChoiceField(
        choices=[
            (
                Competition.Ranking.TOURNAMENT_POINTS,
                "Tournament points: add up the points that each player scores",
            ),
            (
                Competition.Ranking.LEAGUE_POINTS,
                "League points: for each game, the share of opponents beaten, out of 100; a tie counts half",
            ),
        ],
        initial=Competition.Ranking.TOURNAMENT_POINTS,
        widget=forms.RadioSelect,
        label="Rank players by",
        help_text="Tournament points favour small tables: a player averages 36 at a table of three, but 28 at a "
        "table of four. League points average 50 at any table, so they are fairer when table sizes differ.",
    )
    preset = forms.ChoiceField(choices=_PRESETS, initial="tournament", label="Rules")


class BracketForm(forms.Form):
    name = forms.CharField(max_length=80, label="Knock-out name")
    table_size = _table_size(2, "The winner of each table advances.")
    series_games = forms.IntegerField(
        min_value=2,
        max_value=MAX_GAMES,
        initial=DEFAULT_GAMES,
        label="Most games in a series",
        help_text="Luck decides most single games, so it takes thousands to tell two good bots apart.",
    )
    early_stop = forms.BooleanField(
        required=False, initial=True, label="Stop a series once its winner is clear"
    )
    preset = forms.ChoiceField(choices=_PRESETS, initial="classic", label="Rules")
