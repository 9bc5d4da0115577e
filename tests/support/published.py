"""Reading published pages."""

import posixpath
from html.parser import HTMLParser


class _Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def faults_in(files):
    """Return whatever in these files needs a running site, or leads to no other of them."""
    faults = []
    for name, content in files.items():
        if not name.endswith(".html"):
            continue
        if b"Published on " not in content or b"<!--when-->" in content:
            faults.append((name, "no time"))
        for tag, attributes in _Page(content.decode()).tags:
            if tag in ("script", "form", "button", "input") or (tag == "a" and "href" not in attributes):
                faults.append((name, tag, attributes))
            picture = attributes.get("content") if attributes.get("property") == "og:image" else None
            for address in filter(None, [attributes.get("href"), attributes.get("src"), picture]):
                path = address.partition("#")[0]
                if path and posixpath.normpath(posixpath.join(posixpath.dirname(name), path)) not in files:
                    faults.append((name, address))
    return faults
