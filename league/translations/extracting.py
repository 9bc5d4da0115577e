"""Finding every marked message in the Python, the templates, the scripts and the manual."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract
from django.utils.translation.template import templatize

from league.core.languages import CATALOGUES
from league.translations import manual

CHECKOUT = CATALOGUES.parent.parent
_SOURCES = (
    "games/**/*.py",
    "league/**/*.py",
    "league/static/**/*.js",
    "templates/**/*.html",
    "templates/**/*.txt",
)
_CONTEXT = (1, "c")
# For each function that marks a message, these are the arguments that hold its text.
_FUNCTIONS: dict[str, Any] = {
    **dict.fromkeys(["_", "gettext", "gettext_lazy", "gettext_noop"]),
    **dict.fromkeys(["ngettext", "ngettext_lazy"], (1, 2)),
    **dict.fromkeys(["pgettext", "pgettext_lazy"], (_CONTEXT, 2)),
    **dict.fromkeys(["npgettext", "npgettext_lazy"], (_CONTEXT, 2, 3)),
    "Wording": {2: (_CONTEXT, 2), 3: (_CONTEXT, 2, 3)},
}


def marked_messages() -> Catalog:
    """Return a catalogue of every message, with no translations."""
    catalogue = Catalog()
    for path in _source_files():
        name = path.relative_to(CHECKOUT).as_posix()
        for _, text, comments, context in _messages_in(path):
            # Line numbers would change the catalogues with every edit to the source.
            catalogue.add(text, locations=[(name, None)], auto_comments=comments, context=context)  # type: ignore[list-item]
    for page in manual.PAGES:
        name = f"docs/{page}.md"
        for token in manual.markdown.parse((CHECKOUT / name).read_text("utf-8")):
            if text := manual.message_in(token):
                catalogue.add(text, locations=[(name, None)], context=manual.context_of(page))  # type: ignore[list-item]
    return catalogue


def _source_files() -> Iterator[Path]:
    for pattern in _SOURCES:
        yield from sorted(CHECKOUT.glob(pattern), key=Path.as_posix)


def _messages_in(path: Path) -> Iterator[Any]:
    source = path.read_text("utf-8")
    if path.is_relative_to(CHECKOUT / "templates"):
        # Django blanks out all but a template's messages, which it writes as calls. Their indentation is not Python's.
        source = "\n".join(line.strip() for line in templatize(source, str(path)).splitlines())
    # Babel counts a final comma as one more argument, and would take a `Wording` with one for a plural.
    source = re.sub(r'",(\n\s*\))', r'"\1', source)
    language = "javascript" if path.suffix == ".js" else "python"
    options = {"jsx": False, "parse_template_string": True}
    return extract(
        language, BytesIO(source.encode()), _FUNCTIONS, ["Translators:"], options, strip_comment_tags=True
    )
