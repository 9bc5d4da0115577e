from typing import Any

from django import forms

from games.series.plan import DEFAULT_GAMES, MAX_GAMES
from league.competitions.models import Competition
from league.competitions.models.competitions import usual_tie_breaks
from league.pages.rules_form import RulesForm
from league.planning.ranking import TIE_BREAKS


def _moment(label: str) -> forms.Field:
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    return forms.DateTimeField(
        required=False, widget=widget, label=label, help_text="In the club's time zone."
    )


_TIE_BREAKS = {
    "": "(none)",
    "wins": "Most wins",
    "head_to_head": "Head-to-head",
    "other_points": "The other kind of points",
    "best_night": "Best night",
    "nights": "Most nights attended",
}


class _Selects(forms.MultiWidget):
    def decompress(self, value: Any) -> list[str]:
        return list(value or ())


class _TieBreaks(forms.MultiValueField):
    def __init__(self, **options: Any) -> None:
        fields = [forms.ChoiceField(choices=_TIE_BREAKS, required=False) for _ in TIE_BREAKS]
        for number, field in enumerate(fields, 1):
            field.widget.attrs["aria-label"] = f"Tie-break {number}"
        super().__init__(
            fields, widget=_Selects([field.widget for field in fields]), required=False, **options
        )

    def compress(self, data_list: list[str]) -> list[str]:
        return list(dict.fromkeys(filter(None, data_list)))


def _ranking() -> forms.Field:
    return forms.ChoiceField(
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


def _max_tables() -> forms.Field:
    help_text = "If the room cannot seat everyone, the others take turns to sit out."
    return forms.IntegerField(
        required=False,
        min_value=1,
        max_value=2500,
        label="Tables in the room (optional)",
        help_text=help_text,
    )


class SeasonForm(RulesForm):
    field_order = ["name"]

    name = forms.CharField(max_length=80, label="Season name")
    ranking = _ranking()
    max_tables = _max_tables()
    best_nights = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=400,
        label="Count only the best nights",
        help_text="How many. Blank counts all.",
    )
    min_nights = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=400,
        label="Minimum attendance",
        help_text="In nights. Those who cannot reach it rank last.",
    )
    tie_breaks = _TieBreaks(initial=usual_tie_breaks, label="Tie-breaks, in order")
    folds = {
        "Best nights, tie-breaks and the room": ["best_nights", "min_nights", "tie_breaks", "max_tables"]
    }

    def clean_min_nights(self) -> int:
        return self.cleaned_data["min_nights"] or 0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"preset": "tournament", "table_size": 4, **self.initial}
        self.fields[
            "table_size"
        ].help_text = "The most at one table. The fewest tables are used, as even as can be."


_FORMATS = {
    Competition.Format.KNOCKOUT: "Knock-out: the best at each table advance",
    Competition.Format.DOUBLE_ELIMINATION: "Double elimination: out after two losses, at tables of two",
    Competition.Format.ROUND_ROBIN: "Round robin: everyone meets, by a plan made at the start",
    Competition.Format.SWISS: "Swiss: each sitting seats neighbours in the standings",
}


class BracketForm(RulesForm):
    """What brackets of people and of bots share. `initial` gives the `club`, and for a final what it `follows`."""

    field_order = ["name", "qualifiers", "format", "table_size"]
    for_bots = False

    name = forms.CharField(max_length=80)
    qualifiers = forms.IntegerField(min_value=2, max_value=256, initial=4, label="How many qualify?")
    format = forms.ChoiceField(
        choices=_FORMATS, initial=Competition.Format.KNOCKOUT, widget=forms.RadioSelect
    )
    advancing = forms.IntegerField(
        min_value=1,
        max_value=5,
        initial=1,
        label="How many advance from a table?",
        help_text="In a knock-out.",
    )
    planned_sittings = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=30,
        label="Sittings (optional)",
        help_text="Left blank, a round robin has enough for everyone to meet, and a Swiss enough to find a leader.",
    )
    seeding = forms.ChoiceField(choices=Competition.Seeding.choices, initial=Competition.Seeding.BY_HAND)
    seeded_from = forms.ModelChoiceField(Competition.objects.none(), required=False, label="Whose standings?")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        preset, size = ("classic", 2) if self.for_bots else ("tournament", 4)
        self.initial = {"preset": preset, "table_size": size, **self.initial}
        others = self.initial["club"].competitions.filter(has_bots=self.for_bots)
        self.fields["seeded_from"].queryset = others.exclude(status=Competition.Status.OPEN)  # type: ignore[attr-defined]
        if not self.for_bots:
            self.fields["seeding"].choices = Competition.Seeding.choices[:-1]  # type: ignore[attr-defined]
        for name in ("seeding", "seeded_from") if self.initial.get("follows") else ("qualifiers",):
            del self.fields[name]


class PeopleBracketForm(BracketForm):
    ranking = _ranking()
    tie_breaks = _TieBreaks(initial=usual_tie_breaks, label="Tie-breaks, in order")
    max_tables = _max_tables()
    folds = {"Ranking and the room": ["ranking", "tie_breaks", "max_tables"]}


class BotBracketForm(BracketForm):
    for_bots = True

    series_games = forms.IntegerField(
        min_value=2,
        max_value=MAX_GAMES,
        initial=DEFAULT_GAMES,
        label="Most games in a series",
        help_text="Luck decides most single games, so it takes thousands to tell two good bots apart.",
    )
    early_stop = forms.BooleanField(
        required=False, initial=True, label="Stop a series once its result is clear"
    )
    entries_per_owner = forms.IntegerField(
        min_value=1, max_value=20, initial=1, label="Bots for each entrant"
    )
    registration_closes = _moment("Registration closes (optional)")
    starts_at = _moment("Start by itself (optional)")
    folds = {"Registration and starting time": ["entries_per_owner", "registration_closes", "starts_at"]}
