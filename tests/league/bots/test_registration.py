import csv
import datetime as dt
import io

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from games.errors import GarbageError
from league.bots import services
from league.bots.models import Version
from league.clubs.services import update_club
from league.competitions.brackets.entrants import join, open_registration
from league.competitions.brackets.entries import enter_bots, withdraw_entry
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Competition, Seat
from league.competitions.setup.settings import update_competition
from league.core.errors import RefusedError
from tests.support.bots import GREEDY, do_all_work, entrant, house

pytestmark = pytest.mark.slow

BROKEN = '# my secret plan\ndef choose(view):\n    print("thinking\\0")\n    return 1 / 0\n'
PAST = timezone.now() - dt.timedelta(minutes=1)


def test_an_upload_plays_a_trial_and_its_owner_sees_the_line_and_the_view(client, outsider):
    client.force_login(outsider)
    upload = {
        "name": "Mine",
        "source": GREEDY,
        "file": SimpleUploadedFile("bot.py", BROKEN.encode("utf-8-sig")),
    }
    url = client.post(reverse("new_bot"), upload).url
    assert "Testing" in client.get(url).text
    do_all_work()
    page = client.get(url).text
    for expected in ("Faulty", "Line 4: ZeroDivisionError", "&quot;moves&quot;", "thinking"):
        assert expected in page


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "Greedy", "source": GREEDY}, "house bot's name"),
        ({"name": "greedy\u200b", "source": GREEDY}, "invisible"),
        ({"name": "a", "source": " \n"}, "either"),
        ({"name": "a", "source": GREEDY, "url": "https://example.com/"}, "not both"),
        ({"name": "a", "url": "ftp://example.com/"}, "http"),
        ({"name": "a", "source": "#" * 2_000_000}, "kB|KB|bytes"),
    ],
)
def test_a_refused_bot_leaves_nothing_behind(outsider, fields, cause):
    with pytest.raises(GarbageError, match=cause):
        services.create_bot(outsider, **fields)
    assert not outsider.bots.exists()


def test_an_account_can_queue_only_so_many_trials(outsider):
    bot = services.create_bot(outsider, "a", source=GREEDY).bot
    with pytest.raises(RefusedError, match="trials waiting"):
        for _ in range(services.MAX_TRIALS_WAITING):
            services.add_version(outsider, bot, source=GREEDY)


def test_a_competition_pins_a_version_until_its_owner_enters_another(owner, bracket):
    user, first = entrant(owner, bracket, "kim")
    second = services.add_version(user, first.bot, source=BROKEN)
    assert bracket.entries.get().version == first
    enter_bots(user, bracket, [second])
    assert bracket.entries.get().name == "kim bot v2"


def test_entrants_are_held_to_the_limit_the_deadline_and_their_own_bots(owner, outsider, bracket):
    (user, _), (_, theirs) = entrant(owner, bracket, "kim"), entrant(owner, bracket, "lee")
    another = services.create_bot(user, "another", source=GREEDY)
    with pytest.raises(RefusedError, match="can enter 1 bot"):
        enter_bots(user, bracket, [another])
    for actor, version in [(user, theirs), (owner, theirs), (user, *house("counter")), (outsider, another)]:
        with pytest.raises(PermissionDenied):
            enter_bots(actor, bracket, [version])
    with pytest.raises(PermissionDenied):
        withdraw_entry(user, theirs.entries.get())
    update_competition(owner, bracket, entries_per_owner=2)
    Competition.objects.update(registration_closes=PAST)
    with pytest.raises(RefusedError, match="has closed"):
        enter_bots(user, bracket, [another])
    with pytest.raises(RefusedError, match="has closed"):
        join(outsider, bracket.join_code)


def test_a_code_is_read_as_people_type_it_and_can_be_replaced(owner, outsider, bracket):
    open_registration(owner, bracket)
    code = bracket.join_code
    assert join(outsider, f" {code[:4].lower()}-{code[4:]} ") == bracket
    open_registration(owner, bracket)
    for stale in (code, "", "-"):
        with pytest.raises(RefusedError, match="No competition has this code"):
            join(outsider, stale)


def test_a_bracket_starts_by_itself_or_says_why_not(owner, bracket):
    enter_bots(owner, bracket, house("greedy"))
    Competition.objects.update(starts_at=PAST)
    do_all_work()
    bracket.refresh_from_db()
    assert bracket.start_refusal == {"code": "bracket_one_entry", "values": {}}
    enter_bots(owner, bracket, house("random"))
    update_competition(owner, bracket, starts_at=timezone.now() + dt.timedelta(hours=1))
    do_all_work()
    assert not bracket.sittings.exists()
    Competition.objects.update(starts_at=PAST)
    do_all_work()
    bracket.refresh_from_db()
    assert (bracket.is_finished, bracket.start_refusal) == (True, "")


def test_a_deadline_is_typed_in_the_clubs_time_zone(client, owner, bracket):
    client.force_login(owner)
    url = reverse("edit_competition", args=[bracket.pk])
    shown = {field.name: field.value() for field in client.get(url).context["form"] if field.value()}
    client.post(url, shown | {"starts_at": "2127-07-01T19:30"})
    bracket.refresh_from_db()
    assert bracket.starts_at == dt.datetime(2127, 7, 1, 18, 30, tzinfo=dt.UTC)
    assert "2127-07-01T19:30" in client.get(url).text


def test_source_and_logs_are_for_the_owner_and_the_organisers(client, api_as, owner, outsider, bracket):
    (author, version), (rival, _) = entrant(owner, bracket, "kim", BROKEN), entrant(owner, bracket, "lee")
    unentered = services.add_version(author, version.bot, source=GREEDY)
    start_bracket(owner, bracket)
    seat = Seat.objects.get(entry__version=version)
    client.force_login(author)
    assert client.get(reverse("log", args=[seat.pk])).status_code == 404  # it would show the deals
    do_all_work()
    for user, status in [(author, 200), (owner, 200), (rival, 404), (outsider, 404)]:
        client.force_login(user)
        pages = [client.get(version.get_absolute_url()), client.get(reverse("log", args=[seat.pk]))]
        pages += [
            api_as(user).get(f"/api/v1/versions/{version.pk}/{end}") for end in ("", f"logs/{seat.table_id}/")
        ]
        assert [(page.status_code, "thinking" in page.text) for page in pages] == [
            (status, status == 200)
        ] * 4
        assert client.get(unentered.get_absolute_url()).status_code == (200 if user == author else 404)
        assert (version.bot.secret in api_as(user).get("/api/v1/bots/").text) == (user == author)


def test_an_entrant_of_a_private_club_sees_that_competition_alone(
    client, owner, club, bracket, season, players
):
    update_club(owner, club, visibility="private")
    client.force_login(entrant(owner, bracket, "kim")[0])
    seen = [client.get(row.get_absolute_url()).status_code for row in (bracket, club, season, players[0])]
    assert seen == [200, 404, 404, 404]
    assert bracket.join_code[:4] not in client.get(bracket.get_absolute_url()).text


def test_the_organiser_sees_who_is_ready_and_exports_by_owner(client, owner, outsider, bracket):
    entrant(owner, bracket, "kim")
    entrant(owner, bracket, "@lee", BROKEN)
    join(outsider, bracket.join_code)
    do_all_work()
    client.force_login(owner)
    page = client.get(bracket.get_absolute_url()).text
    assert "1 of 3 has a working bot" in page
    assert "one worker needs about 1 minute" in page
    start_bracket(owner, bracket)
    do_all_work()
    url = reverse("export", args=[bracket.pk, "owners.csv"])
    assert list(csv.reader(io.StringIO(client.get(url).content.decode("utf-8-sig"))))[1:] == [
        [
            "'@lee",
            "'@le bot",
            "1",
            "faulty",
            "2",
            "1",
            "0",
            "'@le bot v1",
            "Forfeited 1 series for its faults",
        ],
        ["kim", "kim bot", "1", "working", "1", "1", "1", "kim bot v1", "Champion"],
        ["outsider", "", "", "", "", "", "", "", ""],
    ]
    client.force_login(outsider)
    assert client.get(url).status_code == 403


def test_the_api_registers_joins_and_enters(api, api_as, outsider, bracket):
    author = api_as(outsider)
    bot = author.post("/api/v1/bots/", {"name": "Mine", "source": BROKEN}).json()
    version = author.post(f"/api/v1/bots/{bot['id']}/versions/", {"source": GREEDY}).json()["id"]
    do_all_work()
    assert [each["status"] for each in author.get("/api/v1/versions/").json()["results"]] == [
        "faulty",
        "working",
    ]
    code = api.post(f"/api/v1/competitions/{bracket.pk}/code/").json()
    assert author.post("/api/v1/competitions/join/", code).json()["id"] == bracket.pk
    assert author.post("/api/v1/entries/", {"competition": bracket.pk, "version": version}).status_code == 201
    assert api.get("/api/v1/entrants/").json()["results"][0]["versions"] == [version]
    assert author.get("/api/v1/entrants/").json()["count"] == 0
    assert author.delete(f"/api/v1/bots/{bot['id']}/").status_code == 400
    assert Version.objects.filter(bot=bot["id"]).count() == 2
