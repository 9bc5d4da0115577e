"""Reading, updating and compiling one language's catalogue."""

from copy import deepcopy
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from league.core.languages import CATALOGUES

_NEW_HEADER = (
    "# Garbage League. Say here who translated this catalogue, and whether a native speaker has checked it."
)


def languages() -> list[str]:
    return sorted(path.parent.parent.name for path in CATALOGUES.glob("*/LC_MESSAGES/django.po"))


def path_of(language: str) -> Path:
    return CATALOGUES / language / "LC_MESSAGES" / "django.po"


def read(language: str) -> Catalog:
    """Return a language's catalogue, which is empty if the language is new."""
    if not path_of(language).exists():
        return Catalog(language, header_comment=_NEW_HEADER, project="Garbage League", fuzzy=False)
    with path_of(language).open("rb") as file:
        return read_po(file)


def update(catalogue: Catalog, marked: Catalog) -> None:
    """Give a catalogue the source's messages and no others, keeping the translations that it has."""
    # Babel would put the same objects into every language's catalogue.
    catalogue.update(deepcopy(marked), no_fuzzy_matching=True, update_creation_date=False)


def save(catalogue: Catalog) -> None:
    path = path_of(str(catalogue.locale))
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True)
    for name, content in compiled(catalogue).items():
        path.with_name(name).write_bytes(content)


def compiled(catalogue: Catalog) -> dict[str, bytes]:
    """Return the files that Django reads: one of every message, and one of those that browsers are sent."""
    for_scripts = Catalog()
    for_scripts.mime_headers = catalogue.mime_headers
    for message in catalogue:
        if _is_in_a_script(message):
            for_scripts[message.id] = message
    return {"django.mo": _as_mo(catalogue), "djangojs.mo": _as_mo(for_scripts)}


def _is_in_a_script(message: Message) -> bool:
    return any(name.endswith(".js") for name, _ in message.locations)


def _as_mo(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()
