"""What the play table says, run in Node with the site's own catalogues."""

import pytest
from django.urls import reverse

from tests.support.node import call_in_node

_IN_A_LANGUAGE = """(module, { lang, catalogue, name, args }) => {
  globalThis.document = { documentElement: { lang } };
  eval(catalogue);
  return module[name](...args);
}"""


@pytest.fixture
def run(client, db):
    def run(language, module, name, *args):
        catalogue = client.get(reverse("script_catalogue", args=[language])).text
        argument = {"lang": language, "catalogue": catalogue, "name": name, "args": args}
        return call_in_node(module, _IN_A_LANGUAGE, argument)

    return run


@pytest.mark.parametrize(
    ("language", "letter", "label"),
    [("en-gb", "J", "jack of spades"), ("es", "J", "jota de picas"), ("fr", "V", "valet de pique")],
)
def test_a_card_has_its_languages_letter_and_name_but_the_same_rank(run, language, letter, label):
    face = run(language, "cards/faces.js", "face", "JS")
    assert (face["letter"], face["label"]) == (letter, label)
    assert (face["rank"], face["look"]) == ("J", "spades court")


def test_a_screen_reader_hears_a_captions_cards_whole(run):
    game = {"players": ["Renard", "Hibou"], "ownSeat": 0}
    move = {"seat": 1, "card": "10H", "position": 10, "took": "QD"}
    caption = run("fr", "cards/captions.js", "placeCaption", game, move, True)
    assert caption.replace("\ufe0e", "") == "Tu poses 10♥ en position 10 et tu retournes D♦."
    heard = run("fr", "cards/faces.js", "spoken", caption)
    assert heard == "Tu poses le 10 de cœur en position 10 et tu retournes la dame de carreau."


def test_a_player_who_is_called_you_is_not_taken_for_the_reader(run):
    game = {"players": ["You", "Bao"], "ownSeat": 1}
    move = {"seat": 1, "card": "Joker"}
    assert run("en-gb", "cards/captions.js", "discardCaption", game, move) == "You discards a joker."
    assert run("es", "cards/captions.js", "discardCaption", game, move | {"seat": 2}) == "Descartas un jóker."


@pytest.mark.parametrize(
    ("winners", "seat", "teams", "english", "spanish"),
    [
        ("A", 1, False, "You win!", "¡Has ganado!"),
        ("A", None, False, "A wins!", "¡Gana A!"),
        ("AC", 3, True, "You and A win!", "¡Has ganado con A!"),
        ("AC", 2, True, "A and C win!", "¡Ganan A y C!"),
        ("AB", 2, False, "You and A share the win!", "¡Compartes la victoria con A!"),
        ("ABC", 2, False, "You, A and C share the win!", "¡Compartes la victoria con A y C!"),
        ("AB", 4, False, "A and B share the win!", "¡A y B comparten la victoria!"),
    ],
)
def test_the_headline_is_a_whole_sentence_for_whoever_won(run, winners, seat, teams, english, spanish):
    players = [{"name": name, "won": name in winners} for name in "ABCD"]
    state = {"players": players, "seat": seat, "options": {"teams": teams}}
    headlines = [run(language, "play/ending.js", "headline", state) for language in ("en-gb", "es")]
    assert headlines == [english, spanish]
