"""Forms for a new bot and for a new version."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.bots import rule_cards
from games.bots.languages import Language, language_of_file, language_of_source
from games.bots.sandbox.source import MAX_SOURCE_BYTES, read_source
from games.errors import GarbageError
from league.bots.models import Bot


class VersionForm(forms.Form):
    file = forms.FileField(
        allow_empty_file=True,
        required=False,
        label=gettext_lazy("A .py or .js file"),
        widget=forms.FileInput({"accept": ".py,.js"}),
    )
    source = forms.CharField(
        required=False,
        strip=False,
        label=gettext_lazy("Its code"),
        widget=forms.Textarea(
            {"rows": 16, "class": "code", "spellcheck": "false", "autocapitalize": "off", "wrap": "off"}
        ),
        help_text=gettext_lazy(
            "It defines choose(view), which returns one of the view's moves. "
            "Tab indents. To move on, press Esc and then Tab."
        ),
    )
    url = forms.CharField(required=False, label=gettext_lazy("The URL of a remote bot"))
    language = forms.ChoiceField(
        choices=[(each, each) for each in Language], required=False, widget=forms.HiddenInput
    )

    def clean(self) -> dict[str, Any]:
        """The form starts with code or a URL in it. Whichever the author has supplied takes that one's place."""
        data = self.cleaned_data
        if (file := data.pop("file", None)) is not None:
            self._put_in_the_box(file.read(MAX_SOURCE_BYTES + 1))
        source = data.get("source", "")
        # Code in the other language can be pasted into either editor.
        named = language_of_file(file.name) if file else None
        data["language"] = language_of_source(source) or named or data.get("language", "")
        has_new_code = bool(source.strip()) and source.split() != self.initial.get("source", "").split()
        has_new_url = data.get("url", "") not in ("", self.initial.get("url"))
        if (file or has_new_code) and has_new_url:
            raise ValidationError(
                _("You have given both code and a URL. Clear the one that you do not mean.")
            )
        if file or has_new_code:
            data["url"] = ""
        elif data.get("url"):
            data["source"] = ""
        return data

    def _put_in_the_box(self, content: bytes) -> None:
        """A browser forgets the chosen file if the form is refused, but keeps what is in the box."""
        posted = self.data.copy()  # type: ignore[attr-defined]
        self.data = posted
        try:
            posted["source"] = self.cleaned_data["source"] = read_source(content)
        except GarbageError as error:
            # Left as it was, a second Save would store the code that the box began with.
            if posted.get("source", "").split() == self.initial.get("source", "").split():
                posted["source"] = ""
            raise ValidationError(str(error)) from None
        if not posted["source"].strip():
            raise ValidationError(_("That file is empty."))


class CardsForm(forms.Form):
    #: The template draws it, as one hidden input on each card.
    order = forms.MultipleChoiceField(choices=[(name, name) for name in rule_cards.CARDS])

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        order = rule_cards.as_order(data.pop("order", []))
        if order is None:
            raise ValidationError(
                _("Each rule card must be there once. Reload the page, and order them again.")
            )
        data["source"] = rule_cards.source_of(order)
        return data


class _NameForm(forms.ModelForm):
    class Meta:
        model = Bot
        fields = ["name", "about"]
        labels = {"name": gettext_lazy("Bot name"), "about": gettext_lazy("About it (optional)")}
        help_texts = {
            "name": gettext_lazy(
                "Anyone may see it, so do not use your own name. Your username is not public."
            )
        }


class BotForm(VersionForm, _NameForm):
    pass


class CardsBotForm(CardsForm, _NameForm):
    pass
