"""What the published pages hold, and what they never do."""

import io
from zipfile import ZipFile

import pytest
from django.core.management import call_command

from league.clubs.groupings import update_grouping
from league.clubs.models import Club
from league.clubs.services import add_players, update_club
from league.competitions.from_players.sign_ups import sign_up
from league.competitions.models import Table
from league.competitions.scoring.typed_results import write_sheet
from league.competitions.setup.adjustments import adjust
from league.core.errors import RefusedError
from league.demo import ensure_demo, waiting_seat
from league.publishing.rendering import published_files
from league.publishing.services import set_address
from tests.support import every_page, world
from tests.support.moving import words_of
from tests.support.published import faults_in, files_in
from tests.support.tables import score


def files_of(club):
    return {file.name: file.content for file in published_files(Club.objects.get(pk=club.pk))}


@pytest.mark.slow
def test_every_kind_of_page_opens_with_no_site_and_every_game_has_one(db):
    every_page.build()
    for club in Club.objects.all():
        files = files_of(club)
        assert faults_in(files) == []
        tables = Table.objects.filter(sitting__competition__club=club, is_bye=False)
        assert {f"tables/{table.pk}.html" for table in tables} <= files.keys()


@pytest.mark.slow
def test_no_key_is_published(db):
    w = world.build("unlisted")
    ensure_demo()
    demo = Club.objects.get(is_demo=True)
    everything = b"".join([*files_of(w.club).values(), *files_of(demo).values()]).decode(errors="replace")
    keys = [w.club.share_key, w.club.code_key, w.cup.join_code, w.ladder.join_code, w.season.seed, w.cup.seed]
    assert [
        key for key in (*keys, waiting_seat().partition("#")[2], "entrant", "localhost") if key in everything
    ] == []


@pytest.mark.slow
def test_tiers_groups_houses_and_imported_nights_are_published_but_no_request_or_report(db):
    w = world.build("listed")
    update_grouping(w.owner, w.house, name="Kestrel")
    sign_up(w.sign_up_link, "Secretname")
    pages = {name: content.decode() for name, content in files_of(w.club).items() if name.endswith(".html")}
    imported = w.imported.competition
    assert "Crown, tier 2" in pages[f"events/{w.tiers.pk}.html"]
    assert "Crown, group B" in pages[f"events/{w.groups.pk}.html"]
    assert "Kestrel" in pages[f"competitions/{w.season.pk}.html"]
    assert "Winning house" in pages["honours.html"]
    assert "Imported, with no tables" in pages[f"nights/{imported.nights.first().pk}.html"]
    assert "55" not in words_of(pages[f"tables/{w.home_table.pk}.html"].partition("<footer")[0])
    assert [name for name, page in pages.items() if "Secretname" in page or "/my/" in page] == []


def test_they_hold_what_a_stranger_may_see_and_no_more(owner, club, players, table, season):
    update_club(owner, club, venue="Secret Hall", notice="Secret notice", venue_is_public=True)
    [child] = add_players(owner, club, ["Noor Secretname"])
    child.email = "secret@example.org"
    child.save()
    adjust(owner, season, "penalty", "Secret reason", {players[0].pk: 1})
    score(owner, table, [1], stop=True)
    write_sheet(owner, table, rounds=[[2]], reason="Secret correction")
    pages = b"".join(content for name, content in files_of(club).items() if name.endswith(".html"))
    assert (b"Noor S." in pages, b"Corrected" in pages, b"secret" in pages.lower()) == (True, True, False)


def test_a_published_sheet_reads_as_the_sites_does(owner, club, table, client):
    score(owner, table, [1, 2], [], [3])

    def sheet(html):
        return words_of(html[html.index('<table class="sheet">') : html.index("</tfoot>")])

    published = sheet(files_of(club)[f"tables/{table.pk}.html"].decode())
    assert published == sheet(client.get(table.get_absolute_url()).text)
    assert "+10 1st started +10 2nd" in published


@pytest.mark.parametrize(
    ("visibility", "is_indexed"), [("listed", True), ("unlisted", False), ("private", False)]
)
def test_only_a_listed_clubs_pages_may_be_indexed(owner, club, table, visibility, is_indexed):
    update_club(owner, club, visibility=visibility)
    pages = [content for name, content in files_of(club).items() if name.endswith(".html")]
    assert {b"noindex" not in page for page in pages} == {is_indexed}


def test_text_that_looks_like_a_link_stays_text(owner, club):
    text = '<!--when--> href="/status/" {{ 7 }}'
    update_club(owner, club, name=text, description=text)
    files = files_of(club)
    assert faults_in(files) == []
    assert b"<p>&lt;!--when--&gt; href=&quot;/status/&quot; {{ 7 }}</p>" in files["index.html"]


def test_with_a_web_address_only_the_previews_picture_uses_it(owner, club, tmp_path):
    set_address(owner, club, "https://example.org/results/index.html")
    call_command("publish", club.pk, tmp_path, stdout=io.StringIO())
    front = (tmp_path / "index.html").read_text()
    assert front.count("example.org") == 1
    assert 'content="https://example.org/results/static/preview.png"' in front


@pytest.mark.parametrize(
    "settings_", [{"visibility": "private"}, {"visibility": "unlisted", "full_names": True}]
)
def test_a_club_that_strangers_cannot_see_is_asked_first(owner, club, client, tmp_path, settings_):
    update_club(owner, club, **settings_)
    with pytest.raises(RefusedError, match="add --yes"):
        call_command("publish", club.pk, tmp_path / "out")
    assert files_in(tmp_path) == {}
    call_command("publish", club.pk, tmp_path / "out", "--yes", stdout=io.StringIO())
    assert "out/index.html" in files_in(tmp_path)

    client.force_login(owner)
    assert "Publish it all the same?" in client.post(f"/clubs/{club.pk}/publish/zip/").text
    download = client.post(f"/clubs/{club.pk}/publish/zip/", {"agree": "yes"})
    assert "index.html" in ZipFile(io.BytesIO(download.getvalue())).namelist()
