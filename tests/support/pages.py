"""Reading pages and their forms, and following every link on the site."""

import html
import re

from django.utils.html import strip_tags


def crawl(client, *starts):
    """Every page that links lead to, by address. Only the first few of a series' games are followed."""
    pages, queue = {}, list(starts or ["/"])
    while queue:
        if (path := queue.pop()) in pages or path.startswith("/static/") or re.search(r"games/\d\d", path):
            continue
        pages[path] = client.get(path, follow=True)
        if "html" in pages[path]["Content-Type"]:
            queue += re.findall(r'href="(?:http://testserver)?(/[^"?#]*)', pages[path].text)
    return pages


def all_pages_open(client, owner):
    client.force_login(owner)
    return {page.status_code for page in crawl(client).values()} == {200}


def form_values(form):
    """Return what a browser would post if the form were left as it is shown."""
    values = {}
    for field in form:
        value = field.value()
        if hasattr(field.field.widget, "widgets"):
            values |= {f"{field.name}_{index}": part for index, part in enumerate(value)}
        elif value is not False:
            values[field.name] = "" if value is None else value
    return values


def words_on(response):
    """Return a page's text, with one space wherever there was markup or a line break."""
    return " ".join(html.unescape(strip_tags(response.text.replace("<", " <"))).split())
