"""Children play this game, so what is withheld is looked for everywhere."""

import datetime as dt
import io
import zipfile

import pytest
from django.apps import apps
from django.urls import reverse

from league.api.urls import router
from league.clubs import services
from league.clubs.groupings import create_grouping
from league.clubs.models import Division
from league.competitions.nights import drafts, publishing
from league.competitions.nights.schedule import schedule_night
from league.competitions.scoring import typed_results
from league.competitions.scoring.links import make_cards
from league.competitions.setup.adjustments import adjust
from league.competitions.setup.finishing import finish_season
from league.competitions.standings.competitions import standings
from league.core.errors import RefusedError
from league.identities.erasing import erase_player
from league.identities.merging import merge_players
from league.keys.tables import key_of
from tests.support.api import call
from tests.support.pages import crawl
from tests.support.tables import score

WITHHELD = [
    "Zimmerman",
    "Abernathy",
    "Quillon",
    "Perpetua",
    "kin@example",
    "Scout Hut",
    "side door",
    "biting",
]


@pytest.fixture
def children(owner, club, players, season, night):
    services.update_club(owner, club, venue="The Scout Hut", notice="Use the side door")
    create_grouping(owner, club, Division, "Juniors", [player.pk for player in players[:3]])
    make_cards(owner, club, 1)
    services.update_player(owner, players[0], name="Sam Zimmerman", email="kin@example.com")
    services.update_player(owner, players[1], name="Abernathy, Tom")
    services.update_player(owner, players[2], name="Perpetua Quillon", alias="Bumblebee")
    drafts.set_draft(owner, night, [[player.pk for player in players[:4]]])
    table = publishing.publish(owner, night).tables.get()
    score(owner, table, [1], [3], stop=True)
    typed_results.write_sheet(owner, table, [[1], [2]], reason="Zimmerman says Pep Quillon did not clear")
    drafts.draw_draft(owner, night)
    return table


def text_of(response):
    if "spreadsheetml" in response["Content-Type"]:
        book = zipfile.ZipFile(io.BytesIO(response.content))
        return "".join(book.read(name).decode() for name in book.namelist())
    return str(response.headers) + response.text


def everything_public(client, table):
    """All that a visitor can fetch: pages by crawling, and every API list, row and view of a row."""
    night = table.sitting.night.get_absolute_url()
    club = table.club.get_absolute_url()
    unlinked = [
        table.competition.get_absolute_url() + "nights.ics",
        night + "?by=name",
        night + "?by=results",
        night + "projector/",
        club + "screen/",
        club + "seating/",
    ]
    pages = crawl(client, "/", *unlinked)
    # The manual is the same on every site, and has names of its own as examples.
    texts = {path: text_of(page) for path, page in pages.items() if not path.startswith("/manual/")}
    for prefix, viewset, _ in router.registry:
        listed = client.get(f"/api/v1/{prefix}/")
        texts[prefix] = listed.text
        for row in listed.json()["results"] if listed.status_code == 200 else ():
            for view in [
                "",
                *(f"{each.url_path}/" for each in viewset.get_extra_actions() if "(" not in each.url_path),
            ]:
                texts[f"{prefix}/{row['id']}/{view}"] = client.get(
                    f"/api/v1/{prefix}/{row['id']}/{view}"
                ).text
    return texts


@pytest.mark.parametrize("has_finished", [False, True])
@pytest.mark.slow
def test_nothing_withheld_is_in_any_public_page_address_feed_export_or_reply(
    client, owner, club, season, players, children, has_finished
):
    adjust(owner, season, "penalty", "For biting", {players[0].pk: 1})
    if has_finished:
        finish_season(owner, season)
    texts = everything_public(client, children)
    club.refresh_from_db()
    assert [
        key for key in (club.share_key, club.code_key, club.table_cards.get().key) if key in str(texts)
    ] == []
    assert {"nights.ics", "standings.csv", "standings.xlsx"} <= {path.split("/")[-1] for path in texts}
    assert key_of(children) not in str(texts)
    texts["pad"] = client.get(
        "/api/v1/pad/table/", headers={"Authorization": f"Bearer {key_of(children)}"}
    ).text
    client.force_login(owner)
    for name in ("results.html", "rounds.csv", "rounds.xlsx"):
        texts[name] = text_of(client.get(reverse("export", args=[season.pk, name])))
    assert [(path, word) for path, text in texts.items() for word in WITHHELD if word in path + text] == []
    names_shown_in = texts[reverse("certificates", args=[season.pk])] if has_finished else texts["pad"]
    assert all(name in names_shown_in for name in ("Sam Z.", "Tom A.", "Bumblebee"))
    assert "Perpetua Quillon" in client.get(reverse("players", args=[club.pk])).text


def test_neither_order_nor_ids_follow_the_withheld_names(client, owner, club):
    added = services.add_players(
        owner, club, [f"Sam A{letter}" for letter in "abcdefgh"] + ["Aaron Aardvark"]
    )
    services.update_player(owner, added[-1], alias="Zebra")
    listed = client.get("/api/v1/players/").json()["results"]
    assert [each["name"] for each in listed] == ["Sam A.", *(f"Sam A. ({n})" for n in range(2, 9)), "Zebra"]
    assert [each["id"] for each in listed[:-1]] != [player.pk for player in added[:-1]]


def test_a_club_can_show_full_names_and_an_alias_still_wins(client, owner, club, season, children):
    services.update_club(owner, club, full_names=True)
    page = client.get(season.get_absolute_url()).text
    assert ("Sam Zimmerman" in page, "Quillon" in page) == (True, False)


FAMILY_NAMES = [
    "Whitfield",
    "Pemberton",
    "Macallister",
    "Blenkiron",
    "Eastwood",
    "Oliveira",
    "Nguyễn",
    "山田",
    "Kowalska",
]


@pytest.mark.parametrize(
    ("text", "choices", "shown"),
    [
        ("Name,Class\nWHITFIELD Oscar,4B\nIvy PEMBERTON,4B", {}, ["Ivy P.", "Oscar W."]),
        ("WHITFIELD OSCAR\nIVY PEMBERTON", {}, ["IVY P.", "W. O."]),
        ("Last name First name\nMacallister Euan\nWhitfield Ada", {}, ["Ada W.", "Euan M."]),
        ("Macallister Euan\nWhitfield Ada", {"family_name_first": True}, ["Ada W.", "Euan M."]),
        ("Surname,Forename\nBlenkiron,\nWhitfield,Jo", {}, ["B.", "Jo W."]),
        (
            'Student,Quiz 1\n  Points Possible,10.00\n"Eastwood, Clint",9\n"Whitfield, Jo",7',
            {},
            ["Clint E.", "Jo W."],
        ),
        ("Child's name,Age\nIvy Pemberton,8\nOscar Whitfield,9", {}, ["Ivy P.", "Oscar W."]),
        ("identifier,name\nIvy Pemberton,\nJo Whitfield,", {"columns": ["name"]}, ["Ivy P.", "Jo W."]),
        (
            "Nome,Sobrenome\nAna,Oliveira\nAna,Whitfield",
            {"columns": ["first_name", "family_name"]},
            ["Ana O.", "Ana W."],
        ),
        (
            "Nazwisko;Imię\nKowalska;Ola\nWhitfield;Jo",
            {"header_row": 1, "columns": ["family_name", "first_name"]},
            ["Jo W.", "Ola K."],
        ),
        ("Nguyễn Văn An\n山田 太郎\nIvy Pemberton", {}, ["Ivy P.", "N. A.", "太郎"]),
    ],
)
@pytest.mark.slow
def test_no_form_of_roster_shows_a_family_name(api, client, owner, club, season, text, choices, shown):
    call(api, "post", f"clubs/{club.pk}/roster/", text=text, **choices)
    assert [player.public_name for player in club.players.all()] == shown
    night = schedule_night(owner, season, dt.date(2027, 1, 5), dt.time(19, 30))
    drafts.set_draft(owner, night, [[player.pk for player in club.players.all()]])
    table = publishing.publish(owner, night).tables.get()
    score(owner, table, [1], stop=True)
    public = " ".join(everything_public(client, table).values()).casefold()
    assert [name for name in FAMILY_NAMES if name.casefold() in public] == []
    assert all(name.casefold() in public for name in shown)


def test_erasing_removes_an_identity_from_every_row_and_changes_no_result(owner, season, players, children):
    def results():
        season.refresh_from_db()
        return {row.entry.pk: (row.rank, row.score, row.nights) for row in standings(season)}

    before = results()
    erase_player(owner, players[2])
    stored = str([list(model.objects.values()) for model in apps.get_models()])
    assert [word for word in ("Perpetua", "Quillon", "Bumblebee", "Pep ") if word in stored] == []
    assert results() == before


def test_duplicates_merge_with_their_history(owner, club, season, night, players, children):
    [again] = services.add_players(owner, club, ["Samuel Zimmerman"])
    drafts.set_draft(owner, night, [[again.pk, players[3].pk]])
    score(owner, publishing.publish(owner, night).tables.get(), [1], stop=True)
    with pytest.raises(RefusedError, match="two people"):
        merge_players(owner, players[0], players[1])
    merge_players(owner, players[0], again)
    season.refresh_from_db()
    leader = standings(season)[0]
    assert (leader.entry.name, leader.played, leader.score) == ("Sam Z.", 2, 20)
    assert not club.players.filter(pk=again.pk).exists()
