"""What can be wrong with a translation."""

import re
from collections import Counter
from collections.abc import Iterator

from babel.messages import Catalog, Message

from league.translations import manual

_PARAMETER = re.compile(r"%\(\w+\)[sd]|\{\w+\}")
# Django does not escape a template's messages, so a translation must bring no markup of its own.
_MARKUP = re.compile(r"""<[^<>]*>|[<>"]|&\w+;""")
_MANUAL = {manual.context_of(page) for page in manual.PAGES}
_LINK_OR_CODE = re.compile(r"\]\([^()]*\)|`[^`]*`")


def faults_in(catalogue: Catalog) -> Iterator[str]:
    for message in catalogue:
        if message.id and (fault := _fault_in(message, catalogue.num_plurals)):
            yield f"“{_forms(message.id)[0]}” {fault}."


def _fault_in(message: Message, plural_forms: int) -> str | None:
    english = _forms(message.id)
    translations = _forms(message.string or "")
    expected = plural_forms if message.pluralizable else 1
    if len(translations) != expected or not all(translations):
        return "has no translation"
    if message.fuzzy:
        return "is marked fuzzy"
    if message.context in _MANUAL:
        is_same = Counter(_LINK_OR_CODE.findall(english[0])) == Counter(
            _LINK_OR_CODE.findall(translations[0])
        )
        return None if is_same else "has different links or code"
    return _fault_in_text(english, translations)


def _fault_in_text(english: list[str], translations: list[str]) -> str | None:
    # A form for one thing may leave out what only the plural has, unless the English singular has it too.
    needed = set(_PARAMETER.findall(english[0])) & set(_PARAMETER.findall(english[-1]))
    allowed = set(_PARAMETER.findall(" ".join(english)))
    used = [set(_PARAMETER.findall(translation)) for translation in translations]
    if not all(needed <= each <= allowed for each in used) or used[-1] != set(
        _PARAMETER.findall(english[-1])
    ):
        return "has different parameters"
    if any(_has_a_stray_percent_sign(each) for each in translations) and not _has_a_stray_percent_sign(
        english[0]
    ):
        return "has a percent sign that must be written %%"
    if any(Counter(_MARKUP.findall(each)) - Counter(_MARKUP.findall(english[-1])) for each in translations):
        return "has markup, or a straight quotation mark, that the English has not"
    if Counter(re.findall("<[^<>]*>", english[-1])) - Counter(_MARKUP.findall(translations[-1])):
        return "lacks some of the English's markup"
    return None


def _has_a_stray_percent_sign(text: str) -> bool:
    return "%" in _PARAMETER.sub("", text.replace("%%", ""))


def _forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)
