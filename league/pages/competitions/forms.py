"""The forms for a season's and a bracket's settings."""

from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from league.competitions.brackets.entrants import with_classes
from league.competitions.formats import BRACKET_FORMATS
from league.competitions.limits import MAX_ENTRIES, MAX_EVENT_NAME, MAX_MOVING, MAX_TIERS
from league.competitions.models import Competition
from league.competitions.models.competitions import usual_tie_breaks
from league.competitions.ranking.notes import TIE_BREAK_LABELS
from league.competitions.setup.settings import OF_A_RUNNING_LADDER
from league.pages.common.forms import IN_THE_CLUBS_ZONE, with_model_limits
from league.pages.competitions.number_fields import LargeCountField
from league.pages.game.rules_form import RulesForm
from league.planning.ranking import TIE_BREAKS

_TIE_BREAKS = {"": pgettext_lazy("tie-break", "(none)"), **TIE_BREAK_LABELS}
_RANKINGS = {
    Competition.Ranking.LEAGUE_POINTS: gettext_lazy(
        "League points: up to 100 a game, for beating the others at the table"
    ),
    Competition.Ranking.TOURNAMENT_POINTS: gettext_lazy(
        "Tournament points: add up the points that each player scores"
    ),
}
_DUE_DATES = ["first_due", "days_a_stage"]
_MOMENT = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")


class _Selects(forms.MultiWidget):
    def decompress(self, value: Any) -> list[str]:
        return list(value or ())


def _tie_break_label(number: int) -> str:
    return _("Tie-break %(number)s") % {"number": number}


class _TieBreaksField(forms.MultiValueField):
    def __init__(self) -> None:
        fields = [forms.ChoiceField(choices=_TIE_BREAKS, required=False) for _tie_break in TIE_BREAKS]
        for number, each in enumerate(fields, 1):
            each.widget.attrs["aria-label"] = lazy(_tie_break_label, str)(number)
        widget = _Selects([each.widget for each in fields])
        super().__init__(
            fields,
            widget=widget,
            required=False,
            initial=usual_tie_breaks,
            label=gettext_lazy("Tie-breaks, in order"),
        )

    def compress(self, data_list: list[str]) -> list[str]:
        return [tie_break for tie_break in data_list if tie_break]


class _CompetitionForm(RulesForm, forms.ModelForm):
    """The words for every setting. Each form below picks its `fields`."""

    has_bots = False

    class Meta:
        model = Competition
        fields = ["name"]
        formfield_callback = with_model_limits
        widgets = {
            "ranking": forms.RadioSelect,
            "registration_closes": _MOMENT,
            "starts_at": _MOMENT,
            "closes_at": _MOMENT,
            "first_due": forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        }
        field_classes = {"series_games": LargeCountField, "daily_games": LargeCountField}
        labels = {
            "name": gettext_lazy("Name"),
            "seeding": gettext_lazy("Seeding"),
            "ranking": gettext_lazy("Rank players by"),
            "max_tables": gettext_lazy("Tables in the room (optional)"),
            "best_nights": gettext_lazy("Count only the best nights"),
            "min_nights": gettext_lazy("Minimum attendance"),
            "advancing": gettext_lazy("How many advance from a table?"),
            "third_place": gettext_lazy("Play a game for third place"),
            "plate": gettext_lazy("Play a plate"),
            "planned_sittings": gettext_lazy("Stages (optional)"),
            "first_due": gettext_lazy("The first stage is due by (optional)"),
            "days_a_stage": gettext_lazy("Days for each later stage"),
            "seeded_from": gettext_lazy("Whose standings?"),
            "series_games": gettext_lazy("Most games in a series"),
            "early_stop": gettext_lazy("Stop a series once its result is clear"),
            "entries_per_owner": gettext_lazy("Bots for each entrant"),
            "registration_closes": gettext_lazy("Registration closes (optional)"),
            "starts_at": gettext_lazy("Start by itself (optional)"),
            "closes_at": gettext_lazy("Close the ladder (optional)"),
            "daily_games": gettext_lazy("Most games in a day"),
        }
        help_texts = {
            "ranking": gettext_lazy(
                "Tournament points favour small tables: a player averages 36 at a table of three, but 28 at "
                "a table of four. League points average 50 at any table, so they are fairer when table sizes differ."
            ),
            "max_tables": gettext_lazy("If the room cannot seat everyone, the others take turns to sit out."),
            "best_nights": gettext_lazy("How many. Blank counts all."),
            "min_nights": gettext_lazy("In nights. Those who cannot reach it rank last."),
            "advancing": gettext_lazy("In a knock-out."),
            "first_due": gettext_lazy(
                "Players see these dates on their own links, and you see which games are overdue."
            ),
            "days_a_stage": "",
            "third_place": "",
            "plate": gettext_lazy("A second knock-out, for those who go out first."),
            "planned_sittings": gettext_lazy(
                "Left blank, a round robin has enough for everyone to meet, and a Swiss enough "
                "to find a leader."
            ),
            "series_games": gettext_lazy(
                "Luck decides most single games, so it takes thousands to tell two good bots apart."
            ),
            "registration_closes": IN_THE_CLUBS_ZONE,
            "starts_at": IN_THE_CLUBS_ZONE,
            "closes_at": format_lazy(
                "{} {}", IN_THE_CLUBS_ZONE, gettext_lazy("It finishes once every entry has settled.")
            ),
            "daily_games": gettext_lazy(
                "About 2,000 games for each bot sort a class. Part is kept for new bots and versions."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "ranking" in self.fields:
            self.fields["ranking"].choices = _RANKINGS  # type: ignore[attr-defined]

    def format_traits(self) -> dict[str, dict[str, Any]]:
        """What rules.js needs to show only the settings that the chosen format uses."""
        return {
            name: {
                "settings": each.own_settings,
                "unused": each.unused_settings,
                "isHeadToHead": each.is_head_to_head,
            }
            for name, each in BRACKET_FORMATS.items()
        }


class SeasonForm(_CompetitionForm):
    field_order = ["name", "table_size"]

    tie_breaks = _TieBreaksField()

    class Meta(_CompetitionForm.Meta):
        fields = ["name", "ranking", "max_tables", "best_nights", "min_nights"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.folds = {
            _("Ranking, best nights and tie-breaks"): ["ranking", "best_nights", "min_nights", "tie_breaks"],
            _("The tables and the room"): ["table_size", "max_tables"],
        }
        self.fields["name"].label = _("Season name")
        self.fields["min_nights"].required = False
        self.fields["min_nights"].initial = None
        table_size = self.fields["table_size"]
        table_size.help_text = _("The most at one table. The fewest tables are used, as even as can be.")

    def clean_min_nights(self) -> int:
        return self.cleaned_data["min_nights"] or 0


class TiersForm(SeasonForm):
    field_order = ["name", "tiers", "moving", "table_size"]

    name = forms.CharField(max_length=MAX_EVENT_NAME)
    tiers = forms.IntegerField(
        label=gettext_lazy("How many tiers?"), min_value=2, max_value=MAX_TIERS, initial=2
    )
    moving = forms.IntegerField(
        label=gettext_lazy("How many go up from each?"),
        help_text=gettext_lazy("As many come down from the tier above."),
        min_value=1,
        max_value=MAX_MOVING,
        initial=2,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["max_tables"].label = _("Tables for each tier (optional)")


class _BracketForm(_CompetitionForm):
    """What brackets of people and of bots share. `initial` gives the `club`, and says whether it `is_fed`."""

    field_order = ["name", "qualifiers", "format", "table_size"]

    format = forms.ChoiceField(
        label=gettext_lazy("Format"),
        choices={name: each.description for name, each in BRACKET_FORMATS.items()},
        widget=forms.RadioSelect,
    )

    qualifiers = forms.IntegerField(
        label=gettext_lazy("How many qualify?"), min_value=2, max_value=MAX_ENTRIES
    )

    class Meta(_CompetitionForm.Meta):
        fields = ["name", "advancing", "planned_sittings", "seeding", "seeded_from"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.has_bots or self.initial["is_fed"]:
            formats = {name: each.description for name, each in BRACKET_FORMATS.items() if each.is_for_people}
            self.fields["format"].choices = formats  # type: ignore[attr-defined]
        if "qualifiers" not in self.initial:
            del self.fields["qualifiers"]
        if self.initial["is_fed"]:
            del self.fields["seeding"]
            del self.fields["seeded_from"]
            return
        alike = self.initial["club"].competitions.filter(has_bots=self.has_bots)
        self.fields["seeded_from"].queryset = alike.exclude(status=Competition.Status.OPEN)  # type: ignore[attr-defined]
        if not self.has_bots:
            unrated = {
                each: each.label for each in Competition.Seeding if each != Competition.Seeding.RATINGS
            }
            self.fields["seeding"].choices = unrated  # type: ignore[attr-defined]


class PeopleBracketForm(_BracketForm):
    tie_breaks = _TieBreaksField()

    class Meta(_BracketForm.Meta):
        fields = [*_BracketForm.Meta.fields, "third_place", "plate", "ranking", "max_tables", *_DUE_DATES]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.folds = {
            _("Ranking and the room"): ["ranking", "tie_breaks", "max_tables"],
            _("If it is played at home"): _DUE_DATES,
        }
        self.fields["days_a_stage"].required = False

    def clean_days_a_stage(self) -> int:
        return int(self.cleaned_data["days_a_stage"] or self.fields["days_a_stage"].initial)


class RunningBracketForm(forms.ModelForm):
    class Meta(_CompetitionForm.Meta):
        fields = ["name", *_DUE_DATES]


class BotBracketForm(_BracketForm):
    has_bots = True

    class Meta(_BracketForm.Meta):
        fields = [
            *_BracketForm.Meta.fields,
            "series_games",
            "early_stop",
            "entries_per_owner",
            "daily_games",
            "closes_at",
            "registration_closes",
            "starts_at",
        ]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.folds = {
            _("Registration and starting time"): ["entries_per_owner", "registration_closes", "starts_at"]
        }
        self.fields["daily_games"].required = False
        self.fields["table_size"].help_text = _(
            "Four is best. At a table of two a one-line bot is as good as any, so luck picks the winner. "
            "At four, the steps of skill are three to six times larger."
        )

    def clean_daily_games(self) -> int:
        return int(self.cleaned_data["daily_games"] or self.fields["daily_games"].initial)


class NewBotBracketForm(BotBracketForm):
    field_order = ["name", "class_from", *BotBracketForm.field_order[1:]]

    class_from = forms.ModelChoiceField(
        Competition.objects.none(),
        required=False,
        label=gettext_lazy("Who is in it?"),
        empty_label=gettext_lazy("A new class, who will join with a code"),
        help_text=gettext_lazy("A class that carries over needs no code. Others can still join with one."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        classes = with_classes(self.initial["club"])
        if not classes:
            del self.fields["class_from"]
            return
        field: Any = self.fields["class_from"]
        field.queryset = classes
        field.initial = classes[0]
        field.label_from_instance = lambda contest: _("The class of %(contest)s") % {"contest": contest}


class RunningLadderForm(forms.ModelForm):
    class Meta(_CompetitionForm.Meta):
        fields = OF_A_RUNNING_LADDER
