"""A made-up language in which every marked message is longer, and has no Latin letter.

It takes the place of Russian, so that what Django, allauth and Babel say has no Latin letter either, and so that
numbers have a decimal comma. Any Latin word on a page was therefore never marked, or is somebody's own text.
"""

import re
from io import BytesIO

from babel.messages.pofile import read_po

from league.translations import catalogues

CODE = "ru"
_LATIN = "abcdefghijklmnopqrstuvwxyz"
_CYRILLIC = "абцдефгхийклмнопярстувшжыз"
_LETTERS = str.maketrans(_LATIN + _LATIN.upper(), _CYRILLIC + _CYRILLIC.upper())
_KEPT = re.compile(r"(%\(\w+\)[sd]|\{\w+\}|<code>.*?</code>|<[^<>]*>|&\w+;|`[^`]*`|\]\([^()]*\))")
_HEADER = f'msgid ""\nmsgstr "Language: {CODE}\\nPlural-Forms: nplurals=2; plural=(n != 1);\\n"\n'


def _disguised(text):
    """Spanish and French run about a quarter longer than English, so each word grows by a third."""
    pieces = _KEPT.split(text)
    pieces[::2] = [
        re.sub("[A-Za-z]+", lambda word: word[0].translate(_LETTERS) + "ь" * (len(word[0]) // 3), piece)
        for piece in pieces[::2]
    ]
    return "".join(pieces)


def write_catalogue(folder):
    """Another test holds the Spanish catalogue to the source, so its messages are all that there are."""
    catalogue = read_po(BytesIO(_HEADER.encode()))
    for message in catalogues.read("es"):
        if message.id:
            if message.context == "date pattern":
                text = message.id
            else:
                text = tuple(map(_disguised, message.id)) if message.pluralizable else _disguised(message.id)
            catalogue.add(message.id, text, locations=message.locations, context=message.context)
    messages = folder / CODE / "LC_MESSAGES"
    messages.mkdir(parents=True)
    for name, content in catalogues.compiled(catalogue).items():
        (messages / name).write_bytes(content)


def use_in(site):
    """Make a site that has not started speak it too."""
    write_catalogue(site.folder / "locale")
    (site.folder / "pseudo_settings.py").write_text(
        "from league.settings import *\n"
        f"LANGUAGES += [({CODE!r}, 'Псевдо')]\n"
        f"LOCALE_PATHS.insert(0, {str(site.folder / 'locale')!r})\n"
    )
    site.env |= {"DJANGO_SETTINGS_MODULE": "pseudo_settings", "PYTHONPATH": str(site.folder)}
    return site
