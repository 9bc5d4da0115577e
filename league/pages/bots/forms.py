"""Forms for a new bot and for a new version."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.bots.sandbox.source import MAX_SOURCE_BYTES, read_source
from games.errors import GarbageError
from league.bots.models import Bot


class VersionForm(forms.Form):
    file = forms.FileField(
        allow_empty_file=True,
        required=False,
        label="or choose a Python file",
        widget=forms.FileInput({"accept": ".py"}),
    )
    source = forms.CharField(
        required=False,
        strip=False,
        label="Its code",
        widget=forms.Textarea(
            {"rows": 20, "class": "code", "spellcheck": "false", "autocapitalize": "off", "wrap": "off"}
        ),
        help_text='It defines choose(view), which returns one item of view["moves"]. '
        "Tab indents. To move on, press Esc and then Tab.",
    )
    url = forms.CharField(required=False, label="or give the URL of a remote bot")

    field_order = ["name", "source", "file", "url", "about"]

    def clean(self) -> dict[str, Any]:
        """The form starts with code or a URL in it. Whichever the author has supplied takes that one's place."""
        data = self.cleaned_data
        if (file := data.pop("file", None)) is not None:
            self._put_in_the_box(file.read(MAX_SOURCE_BYTES + 1))
        source = data.get("source", "")
        has_new_code = bool(source.strip()) and source.split() != self.initial.get("source", "").split()
        has_new_url = data.get("url", "") not in ("", self.initial.get("url"))
        if (file or has_new_code) and has_new_url:
            raise ValidationError("You have given both code and a URL. Clear the one that you do not mean.")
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
            raise ValidationError("That file is empty.")


class BotForm(VersionForm, forms.ModelForm):
    class Meta:
        model = Bot
        fields = ["name", "about"]
        labels = {"name": "Bot name", "about": "About it (optional)"}
        help_texts = {"name": "Anyone may see it. Your username is not public."}
