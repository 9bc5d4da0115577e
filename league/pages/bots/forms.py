"""Forms for a new bot and for a new version."""

from typing import Any

from django import forms

from games.bots.sandbox.source import MAX_SOURCE_BYTES
from league.bots.models import Bot


class VersionForm(forms.Form):
    file = forms.FileField(
        required=False, label="Upload a Python file", widget=forms.FileInput({"accept": ".py"})
    )
    source = forms.CharField(
        required=False,
        strip=False,
        label="or paste it",
        widget=forms.Textarea({"rows": 16, "class": "code", "spellcheck": "false", "wrap": "off"}),
        help_text='It defines choose(view), which returns one item of view["moves"].',
    )
    url = forms.CharField(
        required=False,
        label="or give the URL of a remote bot",
        help_text="A file or a URL wins over the box above.",
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if file := data.pop("file", None):
            data["source"] = file.read(MAX_SOURCE_BYTES + 1)
        elif data.get("url"):
            data["source"] = ""
        return data


class BotForm(VersionForm, forms.ModelForm):
    class Meta:
        model = Bot
        fields = ["name", "about"]
        labels = {"name": "Bot name", "about": "About it (optional)"}
        help_texts = {"name": "Anyone may see it. Your username is not public."}
