"""Choosing a language, and giving a page's scripts their messages in it."""

import json

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.views import i18n
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

# A token would give every visitor a cookie of their own, and the worst that a forger can do is change the language.
choose_language = csrf_exempt(require_POST(i18n.set_language))


class ScriptCatalogue(i18n.JavaScriptCatalog):
    """Django's catalogue for scripts, kept under its language's code so that the score pad can hold them all."""

    def get(self, request: HttpRequest, *args: object, **kwargs: str) -> HttpResponse:
        if kwargs["language"] not in dict(settings.LANGUAGES):
            raise Http404
        with translation.override(kwargs["language"]):
            response = super().get(request)
        patch_cache_control(response, max_age=settings.WHITENOISE_MAX_AGE)
        return response

    def render_to_response(self, context: dict[str, object], **kwargs: object) -> HttpResponse:
        language = json.dumps(translation.get_language())
        messages = json.dumps(context["catalog"])
        plural_index = f"(n) => Number({context['plural'] or 'n != 1'})"
        catalogue = f"{{ messages: {messages}, pluralIndex: {plural_index} }}"
        script = f"(globalThis.catalogues ??= {{}})[{language}] = {catalogue};"
        return HttpResponse(script, "text/javascript; charset=utf-8")
