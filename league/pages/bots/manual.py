"""The manual, from the same files as docs/."""

import re
from functools import cache
from itertools import pairwise

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

#: In the order of the menu. The other pages are reached by their links.
_FOR_BOT_AUTHORS = {
    "bots": "Writing a bot",
    "ladders": "Ladders",
    "review": "Review",
    "series": "Series",
    "engine": "The engine",
}
_SCROLLS = '<div class="panel flush scroll" tabindex="0" role="group" aria-label="Table">'


@require_safe
def manual(request: HttpRequest, name: str = "bots") -> HttpResponse:
    if not (settings.DOCS_DIR / f"{name}.md").is_file():
        raise Http404
    title, html = _rendered(name)
    return render(
        request, "bots/manual.html", {"title": title, "html": html, "name": name, "menu": _FOR_BOT_AUTHORS}
    )


@cache
def _rendered(name: str) -> tuple[str, SafeString]:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse((settings.DOCS_DIR / f"{name}.md").read_text("utf-8"))
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", slugify(following.content))
        for child in token.children or ():
            if child.type == "link_open":
                _point_at_the_site(child)
    html = markdown.renderer.render(tokens, markdown.options, {})
    html = html.replace("<table>", f"{_SCROLLS}<table>").replace("</table>", "</table></div>")
    return tokens[1].content, mark_safe(html.replace("<pre>", '<pre class="panel" tabindex="0">'))


def _point_at_the_site(link: Token) -> None:
    address = str(link.attrGet("href"))
    if page := re.fullmatch(r"(\w+)\.md(#.*)?", address):
        link.attrSet("href", reverse("manual_page", args=[page[1]]) + (page[2] or ""))
    elif starter := re.search(r"starters/starter\.(py|js)$", address):
        link.attrSet("href", reverse(f"starter_{starter[1]}"))
