"""The three ways to write a bot, trying code on one position, and what a review's page leads to."""

import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.bots import rule_cards
from games.bots.sandbox.build import default_folder, ensure_built
from games.review.words import chosen_in_words
from league.arena.models import Practice
from league.arena.practices import start_practice
from league.bots.models import Version
from league.bots.services import add_version, create_bot
from league.clubs import rate_limits
from league.core.errors import RefusedError
from tests.support.api import call
from tests.support.bot_sources import COUNTER, JS_COUNTER, JS_STARTER, STARTER, ask
from tests.support.bots import do_all_work, house
from tests.support.course import steps
from tests.support.remote_bots import DRAW, WILD

ORDER = list(rule_cards.FIRST_ORDER)


@pytest.fixture
def author(client, owner):
    client.force_login(owner)
    return client


def latest():
    return Version.objects.latest("pk")


def test_each_new_bot_is_offered_a_name_of_its_own(author, owner):
    names = {author.get("/bots/new/").context["form"]["name"].value() for _ in range(5)}
    assert len(names) == 5
    assert not any(owner.username in name.lower() for name in names)


def test_rule_cards_upload_the_python_that_the_page_shows_and_come_back_as_cards(author):
    moved = author.post("/bots/cards/", {"order": ORDER, "move": "top fewest"})
    order = re.findall(r'name="order" value="(.*?)"', moved.text)
    assert order == [*ORDER[:3], "fewest", *(name for name in ORDER[3:] if name != "fewest")]
    author.post("/bots/new/", {"name": "Cards", "order": order})
    assert latest().source == moved.context["code"]

    editor = f"/bots/{latest().bot_id}/versions/new/"
    assert author.get(editor).context["order"] == ",".join(order)
    link = unescape(re.search(r'href="(.*?)">Edit this Python', author.get(editor).text)[1])
    source = author.get(editor + link).context["form"]["source"].value()
    assert source == latest().source
    author.post(editor + link, {"source": source.replace("max(", "min(")})
    assert author.get(editor).context["way"] == "python"


@pytest.mark.parametrize("move", ["up take-wild", "down take", "up highest", "down discards"])
def test_a_card_stays_among_its_own_kind(author, move):
    assert author.post("/bots/cards/", {"order": ORDER, "move": move}).context["order"] == ",".join(ORDER)


def test_an_order_that_lacks_a_card_is_refused(author):
    assert (
        "Each rule card must be there once"
        in author.post("/bots/new/", {"name": "A", "order": ORDER[1:]}).text
    )
    assert author.post("/bots/cards/", {"order": ORDER[1:], "move": "up take"}).status_code == 400


@pytest.mark.parametrize(
    ("way", "fields", "kind"),
    [
        ("javascript", {"source": JS_STARTER, "language": "javascript"}, "javascript"),
        ("javascript", {"source": "funtion choose() {}", "language": "javascript"}, "javascript"),
        ("python", {"source": JS_COUNTER, "language": "python"}, "javascript"),
        ("javascript", {"source": COUNTER, "language": "javascript"}, "python"),
        (
            "python",
            {"source": STARTER, "language": "python", "file": ("BOT.JS", b"choose = v => 1")},
            "javascript",
        ),
    ],
)
def test_the_language_follows_the_code_then_the_file_and_then_the_editor(author, way, fields, kind):
    if "file" in fields:
        fields = fields | {"file": SimpleUploadedFile(*fields["file"])}
    author.post(f"/bots/new/?way={way}", {"name": "Mine"} | fields)
    assert latest().kind == kind
    assert author.get(f"/bots/{latest().bot_id}/versions/new/").context["way"] == kind


def test_the_api_takes_javascript(api):
    bot = call(api, "post", "bots/", 201, name="Mine", source=JS_COUNTER)
    assert call(api, "get", f"versions/{bot['versions'][0]}/")["kind"] == "javascript"
    assert (
        call(api, "post", f"bots/{bot['id']}/versions/", 201, source="x", language="javascript")["kind"]
        == "javascript"
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "said"),
    [
        (
            "def choose(view):\n    print('<b>', view['choice'])\n    return view['moves'][0]",
            "&lt;b&gt; wild",
        ),
        ("function choose(view) { console.log(view.rivals.length); return view.moves[0] }", ">3\n</pre>"),
        (COUNTER, "It chose to put the wild in position"),
        ("function choose(view) {\n  return viw\n}", "Line 2: ReferenceError: viw is not defined"),
        ("def choose(view):\n    while True: pass", "ran out of fuel"),
        ("function choose(view) { for (;;); }", "ran out of fuel"),
        ("#" * 100_001, "too large"),
    ],
    ids=range(7),
)
def test_code_runs_on_one_position_and_makes_no_version(author, source, said):
    ensure_built(default_folder())
    assert said in author.post("/bots/try/", {"source": source, "position": "0"}).text
    assert not Version.objects.exclude(bot__owner=None).exists()


def test_running_code_too_often_is_explained_in_the_panel(author, monkeypatch):
    monkeypatch.setattr(rate_limits, "TRIES", rate_limits.TRIES._replace(limit=0))
    assert (
        "runs of code from one account"
        in author.post("/bots/try/", {"source": JS_COUNTER}).context["refusal"]
    )


def test_other_positions_include_both_kinds_of_choice(author):
    position, choices = "nonsense", set()
    for _ in range(3):
        context = author.post("/bots/try/", {"position": position, "another": "1"}).context
        position = context["position"]
        choices.add(re.search(r'"choice": "(\w+)"', context["view_text"])[1])
    assert choices == {"draw", "wild"}


@pytest.mark.slow
def test_a_review_leads_with_the_pattern_and_its_positions_open_in_the_editor(
    author, client, owner, outsider
):
    version = create_bot(owner, "Mine", source=JS_STARTER.replace("Math.max(...view.moves)", "view.moves[0]"))
    review = start_practice(owner, version, "review", *house("counter"), None)
    Practice.objects.update(seed="review")
    do_all_work()
    page = author.get(review.get_absolute_url())
    assert page.text.index("It spends a wild where the real card") < page.text.index(
        "Its costliest decisions"
    )
    assert "view.moves.reduce" in page.text and " ringed" in page.text
    # So plain a result ends the review early.
    assert page.context["review"].games < 1000

    decision = page.context["decisions"][0]
    editor = author.get(decision["editor"])
    assert editor.context["form"]["source"].value() == version.source
    position = editor.context["position"]
    tried = [
        author.post("/bots/try/", {"source": each, "position": position})
        for each in (version.source, COUNTER)
    ]
    moves = (decision["decision"].chosen, decision["decision"].better)
    assert [each.context["chosen"] for each in tried] == [chosen_in_words(move) for move in moves]

    client.force_login(outsider)
    assert client.post("/bots/try/", {"source": COUNTER, "position": position}).context["position"] == "0"


@pytest.mark.slow
def test_a_version_is_compared_with_the_last_one_that_worked(author, owner, outsider):
    first = create_bot(owner, "Mine", source=STARTER)
    faulty = add_version(owner, first.bot, source="pass")
    third = add_version(owner, first.bot, source=JS_COUNTER)
    do_all_work()
    assert "Compare with version 1" in author.get(third.get_absolute_url()).text
    author.post(
        f"/versions/{third.pk}/practise/", {"compare_with": first.pk, "rival": house("counter")[0].pk}
    )
    Practice.objects.update(games=200, seed="review")
    do_all_work()
    page = author.get(Practice.objects.get().get_absolute_url()).text
    assert "It plays better than Mine v1" in page
    assert "It saves its wilds for the cards that are least likely to come" in page
    with pytest.raises(RefusedError, match="has not passed its trial"):
        start_practice(owner, third, "review", faulty, None)


@pytest.mark.slow
def test_a_review_that_was_stored_with_no_patterns_still_opens(author, owner):
    review = start_practice(
        owner, create_bot(owner, "Mine", source=STARTER), "review", *house("counter"), None
    )
    Practice.objects.update(games=200, seed="review")
    do_all_work()
    [chunk] = Practice.objects.get().chunks
    Practice.objects.update(chunks=[chunk | {"review": chunk["review"][:5]}])
    page = author.get(review.get_absolute_url()).text
    assert ("left unseen" in page, "no kind of mistake" in page) == (True, False)


@pytest.mark.slow
def test_a_comparison_stops_if_the_old_version_goes_wrong_at_its_table(author, owner):
    first = create_bot(
        owner, "Mine", source=STARTER.replace("    return max(", '    [_] = view["rivals"]\n    return max(')
    )
    second = add_version(owner, first.bot, source=COUNTER)
    do_all_work()
    review = start_practice(owner, second, "review", Version.objects.get(pk=first.pk), None)
    do_all_work()
    page = author.get(review.get_absolute_url()).text
    assert ("Mine v1 goes wrong under these rules" in page, "Share of opponents" in page) == (True, False)


@pytest.mark.slow
def test_an_idea_that_no_card_can_carry_out_is_put_into_the_cards_python(author, owner):
    bot = create_bot(owner, "Mine", source=rule_cards.source_of(["take", *ORDER[:2], *ORDER[3:]])).bot
    source = (
        author.get(f"/bots/{bot.pk}/versions/new/?way=python&idea=discard_pile")
        .context["form"]["source"]
        .value()
    )
    views = [DRAW, WILD]
    assert ask(source, views) == ask(steps()[-1].python, views)
    assert 'view["discards"].count' in source
