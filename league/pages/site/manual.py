"""The manual, from the same files as docs/."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from django.utils.translation import get_language, override, pgettext
from django.views.decorators.http import require_safe
from markdown_it.token import Token

from league.core.languages import ENGLISH
from league.translations.manual import PAGES, context_of, markdown, message_in

_FRONT_PAGE = "index"
_SCROLLS = '<div class="panel flush scroll" tabindex="0" role="group" aria-label="{}">'


class _Page(NamedTuple):
    title: str
    #: The text of each second-level heading, by its id.
    sections: dict[str, str]
    #: Everything below the title.
    html: SafeString


@require_safe
def manual(request: HttpRequest, name: str = _FRONT_PAGE) -> HttpResponse:
    if not (settings.DOCS_DIR / f"{name}.md").is_file():
        raise Http404
    language = get_language() if name in PAGES else ENGLISH
    with override(language):
        page = _rendered(name, language)
    context = page._asdict() | {"is_front_page": name == _FRONT_PAGE, "page_language": language}
    return render(request, "manual.html", context)


@cache
def _rendered(name: str, language: str) -> _Page:
    tokens = markdown.parse((settings.DOCS_DIR / f"{name}.md").read_text("utf-8"))
    # A heading's id comes from its English, so that a link to it works in every language.
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", slugify(following.content))
    for token in tokens:
        _translate(token, name)
    # Every page starts with its title, which is three tokens: an opening tag, the text and a closing tag.
    _, title, _, *body = tokens
    sections = {}
    for token, following in pairwise(body):
        if token.type == "heading_open" and token.tag == "h2":
            sections[str(token.attrGet("id"))] = following.content.replace("`", "")
        for child in token.children or ():
            if child.type == "link_open":
                _point_at_the_site(child)
    html = markdown.renderer.render(body, markdown.options, {})
    scrolls = format_html(_SCROLLS, pgettext("of rows and columns", "Table"))
    html = html.replace("<table>", f"{scrolls}<table>").replace("</table>", "</table></div>")
    html = html.replace("<pre>", '<pre class="panel" tabindex="0">')
    return _Page(title.content, sections, mark_safe(html))


def _translate(token: Token, page: str) -> None:
    if message := message_in(token):
        token.content = pgettext(context_of(page), message)
        [inline] = markdown.parseInline(token.content)
        token.children = inline.children


def _point_at_the_site(link: Token) -> None:
    address = str(link.attrGet("href"))
    if page := re.fullmatch(r"([\w-]+)\.md(#.*)?", address):
        link.attrSet("href", reverse("manual_page", args=[page[1]]) + (page[2] or ""))
