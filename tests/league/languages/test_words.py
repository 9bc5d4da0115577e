import datetime as dt

import pytest
from django.utils import translation

from games.errors import RulesError
from games.messages import Message
from games.rules import Rules
from league.core import words
from league.core.cache import Cache


@pytest.mark.parametrize(
    ("write", "english", "spanish", "french"),
    [
        (lambda: words.figure(12345.54), "12,345.5", "12\xa0345,5", "12\xa0345,5"),
        (lambda: words.figure(49.98), "50", "50", "50"),
        (lambda: words.percent(0.518), "51.8%", "51,8\xa0%", "51,8\xa0%"),
        (lambda: words.ordinal(1), "1st", "1.º", "1er"),
        (lambda: words.ordinal(12), "12th", "12.º", "12e"),
        (lambda: words.ordinal(23), "23rd", "23.º", "23e"),
        (
            lambda: words.listed(["Ada", "Bao", "Cleo"]),
            "Ada, Bao and Cleo",
            "Ada, Bao y Cleo",
            "Ada, Bao et Cleo",
        ),
        (lambda: words.listed(["Ada", "Inés"]), "Ada and Inés", "Ada e Inés", "Ada et Inés"),
        (lambda: words.listed(["Ada", "Iago"]), "Ada and Iago", "Ada y Iago", "Ada et Iago"),
        (
            lambda: words.date_in_words(dt.date(2027, 2, 1), "EEEE d MMMM y"),
            "Monday 1 February 2027",
            "lunes 1 de febrero de 2027",
            "lundi 1er février 2027",
        ),
        (lambda: words.date_in_words(dt.date(2027, 9, 21), "d MMM"), "21 Sep", "21 sept", "21 sept."),
    ],
)
def test_each_language_writes_it_in_its_own_way(write, english, spanish, french):
    for language, expected in {"en-gb": english, "es": spanish, "fr": french}.items():
        with translation.override(language):
            assert write() == expected


@pytest.mark.parametrize(
    ("points", "spanish", "french"), [(0, 1, 0), (1, 0, 0), (1.5, 1, 0), (-1, 0, 0), (2.5, 1, 1)]
)
def test_a_fraction_takes_the_plural_that_the_language_gives_it(points, spanish, french):
    for language, is_plural in {"es": spanish, "fr": french}.items():
        with translation.override(language):
            count = words.plural_count(points)
            text = translation.ngettext("%(count)s tournament point", "%(count)s tournament points", count)
        assert text.split()[1].endswith("s") == is_plural


def test_an_error_of_the_game_has_a_code_and_values_and_is_worded_when_it_is_read():
    with pytest.raises(RulesError) as raised:
        Rules().sides(9)
    stored = raised.value.message.as_json()
    assert stored == {"code": "wrong_table_size", "values": {"players": 9}}
    assert str(raised.value) == "A table has 2 to 6 players, not 9."
    with translation.override("fr"):
        assert str(Message.from_json(stored)) == "Une table compte de 2 à 6 personnes, et non 9."


@pytest.mark.parametrize(("options", "second"), [({}, "fr"), ({"has_words": False}, "es")])
def test_a_cache_keeps_languages_apart_unless_it_has_no_words(options, second):
    cache = Cache(10, **options)
    found = []
    for language in ("es", "fr", "es"):
        with translation.override(language):
            found.append(cache.get("key", translation.get_language))
    assert found == ["es", second, "es"]
