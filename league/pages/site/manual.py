"""The manual, from the same files as docs/."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

_FRONT_PAGE = "index"
_SCROLLS = '<div class="panel flush scroll" tabindex="0" role="group" aria-label="Table">'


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
    context = _rendered(name)._asdict() | {"is_front_page": name == _FRONT_PAGE}
    return render(request, "manual.html", context)


@cache
def _rendered(name: str) -> _Page:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    # Every page starts with its title, which is three tokens: an opening tag, the text and a closing tag.
    _, title, _, *body = markdown.parse((settings.DOCS_DIR / f"{name}.md").read_text("utf-8"))
    sections = {}
    for token, following in pairwise(body):
        if token.type == "heading_open":
            heading_id = slugify(following.content)
            token.attrSet("id", heading_id)
            if token.tag == "h2":
                sections[heading_id] = following.content.replace("`", "")
        for child in token.children or ():
            if child.type == "link_open":
                _point_at_the_site(child)
    html = markdown.renderer.render(body, markdown.options, {})
    html = html.replace("<table>", f"{_SCROLLS}<table>").replace("</table>", "</table></div>")
    html = html.replace("<pre>", '<pre class="panel" tabindex="0">')
    return _Page(title.content, sections, mark_safe(html))


def _point_at_the_site(link: Token) -> None:
    address = str(link.attrGet("href"))
    if page := re.fullmatch(r"([\w-]+)\.md(#.*)?", address):
        link.attrSet("href", reverse("manual_page", args=[page[1]]) + (page[2] or ""))
