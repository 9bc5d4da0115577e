"""No walk through the pages meets every refusal, so these tests read the source."""

import ast
import re

import pytest

from league.translations import catalogues
from tests.support.servers import ROOT

# These speak to a terminal, which stays in English.
_FOR_A_TERMINAL = re.compile(r"league/(management/|demo|hosting/web/)|.*/(migrations|starters)/|.*/guest\.py")
_SPEAKS_TO_A_READER = re.compile(
    r"(Garbage|Rules|ImpossibleRound|IllegalMove|\w*Record|Refused|Conflict|Question|NotFound|TooFast|Validation"
    r"|Shape|Unreachable|Disagreement|TwoTables|NoFreeSeat)Error|PermissionDenied|Http404|AuthenticationFailed"
    r"|messages\.(success|info|warning|error)"
)


def calls_in(folder):
    for path in sorted((ROOT / folder).rglob("*.py")):
        name = path.relative_to(ROOT).as_posix()
        if not _FOR_A_TERMINAL.match(name):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Call):
                    yield f"{name}:{node.lineno}", node


def has_bare_words(argument):
    pieces = argument.values if isinstance(argument, ast.JoinedStr) else [argument]
    texts = [each.value for each in pieces if isinstance(each, ast.Constant) and isinstance(each.value, str)]
    return any(re.search("[A-Za-z]+ | [a-z]+", text) for text in texts)


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["games", "league"])
def test_no_refusal_or_note_is_written_in_bare_english(folder):
    speaking = [
        (place, call)
        for place, call in calls_in(folder)
        if _SPEAKS_TO_A_READER.fullmatch(
            ast.unparse(call.func).removeprefix("forms.").removeprefix("serializers.")
        )
    ]
    assert len(speaking) > 50
    assert [place for place, call in speaking if any(map(has_bare_words, call.args))] == []


@pytest.mark.slow
def test_every_wording_reaches_the_catalogues():
    contexts = {message.context for message in catalogues.read("es")}
    wordings = [
        call
        for folder in ("games", "league")
        for _, call in calls_in(folder)
        if ast.unparse(call.func) == "Wording"
    ]
    assert len(wordings) > 200
    assert {ast.literal_eval(call.args[0]) for call in wordings} - contexts == set()


def test_every_message_of_the_scripts_reaches_the_catalogues():
    """Babel passes over a call that is inside another call's arguments."""
    known = {text for each in catalogues.read("es") for text in (each.context, each.id, *each.id[:1])}
    scripts = [path.read_text("utf-8") for path in (ROOT / "league/static").rglob("*.js")]
    first_arguments = {text for script in scripts for text in re.findall(r'gettext\(\s*"([^"]*)"', script)}
    assert len(first_arguments) > 200
    assert first_arguments - known == set()
