"""Things to say, as a code and values, so that they can be stored and then read in any language.

This package has only their English. A program that has other languages gives `use_translator` its own function.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

_Translator = Callable[["Wording", Mapping[str, Any]], str]

_WORDINGS: dict[str, "Wording"] = {}


@dataclass(frozen=True)
class Wording:
    """The English for a code, with places such as `%(seat)s` for values. Declare each at the top of a module.

    If it has a plural, the value named `count` chooses between the two.
    """

    code: str
    english: str
    plural: str = ""

    def __post_init__(self) -> None:
        if _WORDINGS.setdefault(self.code, self) != self:
            raise ValueError(f"Two wordings have the code {self.code}.")

    def __call__(self, **values: Any) -> "Message":
        return Message(self.code, values)


@dataclass(frozen=True)
class Message:
    """A code and its values. `str` puts it into words.

    A value is text, which is shown as it is, or a number, which is written as the language writes figures,
    or another message.
    """

    code: str
    values: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        return _translator(_WORDINGS[self.code], self.values)

    def as_json(self) -> dict[str, Any]:
        values = {
            name: value.as_json() if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        return {"code": self.code, "values": values}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Message":
        values = {
            name: cls.from_json(value) if isinstance(value, dict) else value
            for name, value in stored["values"].items()
        }
        return cls(stored["code"], values)


def _in_english(wording: Wording, values: Mapping[str, Any]) -> str:
    is_plural = wording.plural and values["count"] != 1
    text = wording.plural if is_plural else wording.english
    return text % {
        name: f"{value:,}" if type(value) in (int, float) else value for name, value in values.items()
    }


_translator: _Translator = _in_english


def use_translator(translator: _Translator) -> None:
    global _translator
    _translator = translator
