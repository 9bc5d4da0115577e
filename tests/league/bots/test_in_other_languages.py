"""Bots' pages, faults and reviews in Spanish and French, and the English that was stored before they had codes."""

from copy import deepcopy
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import translation

from games.bots import faults, rule_cards
from games.bots.house import DESCRIPTIONS, HOUSE_BOTS
from games.bots.sandbox.bot import fuel_in_words
from games.review import reason_words
from games.review.words import stored_in_words
from league.arena import practices
from league.arena.models import Chunk, Heartbeat, Practice
from league.arena.queue.scheduling import waiting_work
from league.bots import names
from league.bots.models import Bot, Trial
from league.bots.services import create_bot
from league.competitions.models.bot_play import Contestant, Ladder
from league.core.saving import max_length
from league.online.models import GameReview, OnlineGame
from tests.support.bot_sources import ask
from tests.support.bots import do_all_work, house, play_bracket
from tests.support.online import friendly
from tests.support.remote_bots import WILD

fault_codes = import_module("league.arena.migrations.0009_fault_codes")
review_codes = import_module("league.online.migrations.0005_review_codes")
SPANISH = {"Accept-Language": "es"}
FRENCH = {"Accept-Language": "fr"}


@pytest.fixture(autouse=True)
def back_to_english():
    """A request leaves its language active."""
    yield
    translation.deactivate()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "source", "spanish"),
    [
        ("python", "", "El archivo debe definir una función choose(view)."),
        ("python", "def choose(view): pass", "¿Falta un return?"),
        ("python", "def choose(view): return 77", "choose devolvió 77, que no es ninguna"),
        ("python", "exit()", "SystemExit: El bot intentó salir del programa."),
        ("python", "raise MemoryError", "MemoryError: El bot se quedó sin memoria."),
        ("python", "open('notes')", "PermissionError: Un bot no tiene archivos."),
        ("python", "import time; time.time()", "PermissionError: Un bot no tiene reloj."),
        ("python", "import numpy", "ModuleNotFoundError: numpy no está en el entorno aislado."),
        ("python", "raise ValueError('100% my own')", "ValueError: 100% my own"),
        ("javascript", "", "El archivo debe definir una función choose(view)."),
        ("javascript", "function choose(view) {}", "¿Falta un return?"),
        ("javascript", "const choose = (view) => `${view.moves[0]}`", "Es un texto, y no un número."),
        ("javascript", "function choose(view) {", "SyntaxError: falta cerrar"),
        ("javascript", "throw 7", "El bot lanzó 7"),
        ("javascript", "throw null", "El bot se quedó sin memoria."),
        ("javascript", "fetch()", "Error: Un bot no tiene red."),
        ("javascript", "require()", "Error: Un bot no tiene módulos ni archivos."),
    ],
)
def test_what_the_sandbox_says_is_translated_and_what_a_bot_raises_is_not(language, source, spanish):
    [fault], _ = ask(source, [WILD], language=language)
    assert fault_codes.as_code(str(fault.message)) == fault.message.as_json()
    with translation.override("es"):
        assert spanish in str(fault.message)


@pytest.mark.parametrize(
    ("english", "french"),
    [
        (
            "The bot did not finish its reply within 5 seconds.",
            "Le bot n’a pas fini sa réponse en 5 secondes.",
        ),
        ("The bot is too slow: its calls may take 1.5 seconds on average.", "durer 1,5 seconde en moyenne."),
        ("The bot's reply is longer than 64,000 bytes.", "La réponse du bot dépasse 64"),
        ("The bot answered with HTTP 401, not 200.", "Le bot a répondu avec HTTP 401, et non 200."),
        ("The bot answered a list, which is not one of the moves [1, 2].", "par une liste"),
        ("The bot answered 'a list', which is not one of the moves [1, 2].", "a répondu 'a list'"),
        (
            "The bot recursed too deeply. This happened while its file was loading.",
            "trop profonde. C’est arrivé",
        ),
        (
            "Line 1200: PermissionError: A bot has no clock.",
            "Ligne 1200\xa0: PermissionError\xa0: Un bot n’a pas",
        ),
        ("Line 2: ZeroDivisionError: division by zero", "Ligne 2\xa0: ZeroDivisionError: division by zero"),
        ("KeyError: '%(x)s'\nand more", "KeyError: '%(x)s'\nand more"),
    ],
)
def test_a_stored_fault_keeps_its_english_and_gains_other_languages(english, french):
    stored = fault_codes.as_code(english)
    assert faults.in_words(stored) == fault_codes.as_english(stored) == english
    with translation.override("fr"):
        assert french in faults.in_words(stored)


@pytest.mark.slow
def test_faults_are_migrated_wherever_they_are_stored(owner, bracket, api):
    play_bracket(owner, bracket, "greedy", "random")
    version = create_bot(owner, "mine", source="function choose(view) {}")
    practices.start_practice(owner, version, "challenge", house("random")[0], None)
    Contestant.objects.create(ladder=Ladder.objects.create(competition=bracket), key="key")
    friendly("person", "greedy")
    old = [{"message": "The bot recursed too deeply.", "line": None, "view": None}]
    chairs = [chair | {"first_fault": ""} for chair in OnlineGame.objects.get().chairs]
    chairs[1]["first_fault"] = "The bot recursed too deeply."
    columns = {
        (Trial, "faults"): old,
        (Contestant, "faults"): old,
        (Chunk, "logs"): [{"faults": [], "output": ""}, {"faults": old, "output": ""}],
        (Practice, "chunks"): [{"faults": old, "output": ""}],
        (OnlineGame, "chairs"): chairs,
    }
    for (model, column), value in columns.items():
        assert model.objects.update(**{column: deepcopy(value)})

    def stored():
        return {(model, column): getattr(model.objects.first(), column) for model, column in columns}

    fault_codes.forwards(apps, None)
    assert all("fault_too_deep" in str(each) and "recursed" not in str(each) for each in stored().values())
    assert OnlineGame.objects.get().load_chairs()[0].first_fault is None
    address = f"/api/v1/versions/{version.pk}/"
    assert api.get(address).json()["trial"]["faults"] == old
    [fault] = api.get(address, headers=SPANISH).json()["trial"]["faults"]
    assert fault["message"] == "El bot hizo una recursión demasiado profunda."
    fault_codes.backwards(apps, None)
    assert stored() == columns


@pytest.mark.parametrize(
    "english",
    [
        "The 7 on the discard pile fitted, but you left it. "
        "Taking it would have raised your chance of clearing that round from about 20% to 35%.",
        "You spotted the jack on the discard pile, and took it. "
        "Leaving it would have made your chance of clearing that round a little worse.",
        "You put your wild on 10. Putting it on 3 would have cut your chance of clearing that round "
        "from about 100% to 5%.",
    ],
)
def test_a_released_review_keeps_its_english(english):
    sentences = review_codes.as_codes(english)
    assert (len(sentences), stored_in_words(sentences)) == (2, english)


@pytest.mark.parametrize(
    ("english", "message"),
    [
        (
            "The six on the discard pile is sure to fit. A new card would fit once in 51.",
            reason_words.DISCARD_FITS(card=6, count=1, total=51),
        ),
        (
            "The ace on the discard pile is sure to fit. A new card would fit 11 times in 51.",
            reason_words.DISCARD_FITS(card=reason_words.rank_label(1), count=11, total=51),
        ),
        (
            "No sixes are left unseen, but three aces are, so only a wild can fill position 6.",
            reason_words.ONLY_A_WILD(better=6, worse=1, count=3),
        ),
        (
            "Only one eight is left unseen, but two tens are, so an eight is less likely to turn up.",
            reason_words.LESS_LIKELY(better=8, worse=10, count=1, more=2),
        ),
        (
            "The player before you still needs an ace, and will keep one. "
            "They have no use for a two, so they would discard it to you.",
            reason_words.KEPT_BY_THE_PLAYER_BEFORE(better=1, worse=2),
        ),
        (
            "Two fives are in the discard pile, but only one nine is. Discards come back if the stock runs out.",
            reason_words.FEWER_DISCARDED(better=9, worse=5, count=2, fewer=1),
        ),
    ],
)
def test_a_stored_reason_becomes_its_code_and_values(english, message):
    assert review_codes.as_codes(english) == [message.as_json()]


def test_a_migrated_review_is_read_in_each_language_and_keeps_what_is_not_recognised(db):
    friendly("person", "greedy")
    known = "You left the ace on the discard pile. No simple reason fits this position."
    unknown = "You put your wild on 3. That was 100% odd."
    points = [{"round": 1, "words": known}, {"round": 2, "words": unknown}]
    GameReview.objects.create(game=OnlineGame.objects.get(), chair=0, step=1, points=points)
    review_codes.forwards(apps, None)
    migrated = [point["words"] for point in GameReview.objects.get().points]
    assert list(map(stored_in_words, migrated)) == [known, unknown]
    with translation.override("fr"):
        french = "Tu as laissé la carte de la défausse (as). Ici, il n’y a pas de raison simple."
        assert list(map(stored_in_words, migrated)) == [french, unknown]


def test_a_reason_and_an_amount_of_fuel_take_the_right_plural():
    with translation.override("es"):
        one, two = (
            str(reason_words.FEWER_UNSEEN(better=6, worse=5, count=count, more=3)) for count in (1, 2)
        )
        assert one == "Solo queda por ver 1 carta para la posición 6, pero quedan 3 para la posición 5."
        assert two.startswith("Solo quedan por ver 2 cartas")
        assert "gastó 1,5 millones de" in fuel_in_words(1_500_000)
    with translation.override("fr"):
        assert "utilisé 1,5 million d’" in fuel_in_words(1_500_000)


@pytest.mark.parametrize("language", ["en-gb", "es", "fr"])
def test_every_suggested_name_fits(language):
    with translation.override(language):
        longest = [max(str(words).split(", "), key=len) for words in (names._QUALITIES, names._THINGS)]
    assert len(" ".join([*longest, "999"])) <= max_length(Bot, "name")


def test_the_editor_and_its_comments_are_french_and_the_cards_are_still_recognised(
    client, owner, monkeypatch
):
    monkeypatch.setattr(names, "_one_of", lambda words: words.split(",")[0])
    client.force_login(owner)
    page = client.get("/bots/new/", headers=FRENCH)
    assert page.context["form"]["name"].value().startswith("Aimant Agile ")
    assert "<span>Piocher une nouvelle carte" in page.text
    assert "# Piocher une nouvelle carte.\n" in page.context["code"]
    with translation.override("en"):
        assert rule_cards.order_of(page.context["code"]) == rule_cards.FIRST_ORDER


def test_a_house_bot_is_described_in_the_readers_language(api):
    assert DESCRIPTIONS.keys() == HOUSE_BOTS.keys()
    address = f"/api/v1/bots/{house('random')[0].bot_id}/"
    assert api.get(address).json()["about"] == "Picks any legal move."
    assert api.get(address, headers=SPANISH).json()["about"] == "Elige cualquier jugada permitida."
    assert not Bot.objects.exclude(about="").exists()


def test_the_hosts_lists_of_work_and_workers_are_translated(db):
    with translation.override("es"):
        assert waiting_work()["Desafíos y análisis"] == 0
        assert str(Heartbeat(name="attic:4321")) == "attic, proceso 4321"


@pytest.mark.slow
def test_a_review_is_read_in_spanish(client, owner, monkeypatch):
    monkeypatch.setattr(practices, "GAMES", 40)
    version = create_bot(owner, "mine", source="const choose = (view) => view.moves[0];")
    practice = practices.start_practice(owner, version, "review", house("counter")[0], None)
    Practice.objects.update(seed="practice")
    do_all_work()
    client.force_login(owner)
    page = client.get(practice.get_absolute_url(), headers=SPANISH).text
    for words in (
        "<h1>Análisis contra counter</h1>",
        "Juega peor que counter. El 50\xa0% es un empate.",
        "Roba del mazo cuando el descarte le sirve",
        "Eligió robar del mazo. <strong>Mejor: tomar el descarte.</strong>",
    ):
        assert words in page
