"""The languages in which a bot can be uploaded."""

import re
from enum import StrEnum
from pathlib import PurePath


class Language(StrEnum):
    PYTHON = "python"
    JAVASCRIPT = "javascript"


_BY_SUFFIX = {".py": Language.PYTHON, ".js": Language.JAVASCRIPT}
_DEFINITIONS = {
    Language.PYTHON: re.compile(r"^def +choose\b", re.MULTILINE),
    Language.JAVASCRIPT: re.compile(r"^(function|const|let|var) +choose\b", re.MULTILINE),
}
_COMMENT_MARKS = {Language.PYTHON: "#", Language.JAVASCRIPT: "//"}


def language_of_file(name: str) -> Language | None:
    return _BY_SUFFIX.get(PurePath(name).suffix.lower())


def language_of_source(source: str) -> Language | None:
    """Return the language in which some code defines `choose`, if it plainly does so in only one."""
    found = [language for language, definition in _DEFINITIONS.items() if definition.search(source)]
    return found[0] if len(found) == 1 else None


def code_lines(source: str, language: Language) -> list[str]:
    """Return the lines that matter: no blank lines, lines of comment or spaces at the end of a line."""
    lines = [line.rstrip() for line in source.splitlines()]
    return [line for line in lines if line and not line.lstrip().startswith(_COMMENT_MARKS[language])]
