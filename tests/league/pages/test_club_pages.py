"""The front page, a player's page and the big screen."""

import datetime as dt
import html
import re

import pytest
from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from games.rules import PRESETS
from league.clubs import sharing
from league.clubs.services import add_players, update_club, update_player
from league.competitions.brackets.entrants import open_registration
from league.competitions.models import Night, Sitting, Table
from league.competitions.nights import drafts, publishing
from league.competitions.nights.closing import close_night
from league.competitions.nights.schedule import schedule_night
from league.competitions.scoring.endings import void_game
from league.competitions.setup.adjustments import adjust
from league.competitions.setup.creating import create_competition
from league.competitions.setup.finishing import finish_season
from league.identities.erasing import remove_player
from league.keys.tables import key_of
from tests.support.pages import crawl
from tests.support.tables import by_name, playing, score, wins


def words(client, path):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", client.get(path).text)).split())


def scene(client, club):
    templates = [each.name for each in client.get(reverse("screen", args=[club.pk])).templates]
    return next(name for name in templates if name.startswith("screen/"))


def test_the_front_page_opens_on_the_next_night_then_on_play_then_on_the_winner(
    client, owner, club, season, players
):
    front = club.get_absolute_url()
    night = schedule_night(owner, season, club.today() + dt.timedelta(days=2), dt.time(19, 30))
    assert f"Next night {night.date:%A} {night.date.day} {night.date:%B}, 19:30" in words(client, front)
    Night.objects.update(date=club.today())
    drafts.set_draft(owner, night, [[player.pk for player in players[:2]]])
    table = publishing.publish(owner, night).tables.get()
    assert "Playing now Game 1: 1 table in play" in words(client, front)
    score(owner, table, [2], stop=True)
    close_night(owner, night, {})
    assert "Bao won the night with 10 points" in words(client, front)
    assert "Winner of the night Bao" in words(client, night.get_absolute_url())


@pytest.mark.parametrize("way_in", ["none", "follow link", "table's code", "made public"])
def test_the_venue_and_notice_need_a_link_or_a_code_unless_made_public(client, owner, club, table, way_in):
    update_club(owner, club, venue="Scout Hut", notice="Side door", venue_is_public=way_in == "made public")
    if way_in == "follow link":
        client.get(reverse("read_by_link", args=[club.share_key]))
    if way_in == "table's code":
        client.post("/pad/follow/", headers={"Authorization": f"Bearer {key_of(table)}"})
    page = words(client, club.get_absolute_url())
    assert ["Scout Hut" in page, "Side door" in page] == [way_in != "none"] * 2


def test_only_the_owner_can_make_the_venue_public_but_a_deputy_can_post_a_notice(owner, outsider, club):
    sharing.accept_invitation(outsider, sharing.invite_deputy(owner, club))
    update_club(outsider, club, notice="No play on Tuesday")
    with pytest.raises(PermissionDenied):
        update_club(outsider, club, venue_is_public=True)


def test_a_players_page_gives_her_table_rank_last_night_and_seasons(
    client, owner, club, season, players, two_nights
):
    for table in Table.objects.all():
        close_night(owner, table.sitting.night, {})
    Night.objects.update(date=F("date") - dt.timedelta(days=365))
    finish_season(owner, season)
    spring = create_competition(owner, club, name="Spring", format="season")
    night = schedule_night(owner, spring, club.today(), dt.time(19, 30))
    drafts.set_draft(owner, night, [[player.pk for player in players[:3]]])
    score(owner, publishing.publish(owner, night).tables.get(), [2])
    page = words(client, players[1].get_absolute_url())
    for expected in (
        "Table 1 with Ada and Carys",
        "Spring 1st of 3 10 points",
        "12 January 1st of 3 19 points",
    ):
        assert expected in page
    assert "Best night 19 points" in page
    assert page.index("Spring 1st of 3 so far") < page.index("2nd of 3")


def test_the_screen_follows_the_evening_by_itself(client, owner, club, season, night, tonight):
    assert scene(client, club) == "screen/welcome.html"
    for _ in range(2):
        tables = list(publishing.publish(owner, night).tables.all())
        assert scene(client, club) == "screen/seating.html"
        for table in tables:
            score(owner, table, [1], stop=True)
        assert scene(client, club) == "screen/tables.html"
    close_night(owner, night, {})
    assert scene(client, club) == "screen/podium.html"
    Night.objects.update(closed_at=timezone.now() - dt.timedelta(hours=4))
    assert scene(client, club) == "screen/welcome.html"


def test_a_room_that_scores_on_paper_moves_on_from_the_seating_by_the_clock(client, club, sitting, tonight):
    Sitting.objects.update(seated_at=timezone.now() - dt.timedelta(minutes=11))
    assert scene(client, club) == "screen/tables.html"


def test_the_screen_of_an_open_bracket_has_no_buttons_and_shows_the_code_only_for_an_organiser(
    client, owner, club, bracket
):
    open_registration(owner, bracket)
    path = reverse("screen", args=[club.pk])
    code = f"{bracket.join_code[:4]}-{bracket.join_code[4:]}"
    assert code not in client.get(path).text
    client.force_login(owner)
    page = client.get(path).text
    assert code in page and "<button" not in page and "<form" not in page


@pytest.mark.slow
def test_players_pages_use_everyday_words_and_offer_no_bots(client, owner, club, season, sitting, duel):
    void_game(owner, sitting.tables.last())
    duel(4)
    for path, page in crawl(client, club.get_absolute_url()).items():
        is_about_the_club = re.match("/(clubs|competitions|nights|tables|players)/", path)
        if is_about_the_club and "html" in page["Content-Type"]:
            assert not re.findall(
                r"(?i)\bsittings?\b(?! (?:this game )?out)|\bvoid\b|\bAPI\b|\bbots?\b", words(client, path)
            ), path


def test_a_final_of_one_table_has_nothing_to_swipe_and_a_name_has_one_stop(client, owner, players, duel):
    update_player(owner, players[0], name="Bao Lee")
    table = duel()
    wins(owner, table, "Bao Lee")
    pages = words(client, table.competition.get_absolute_url()) + words(client, table.get_absolute_url())
    assert "Champion: Bao L." in pages
    assert "Swipe" not in pages and "L.." not in pages


def test_the_summary_of_house_rules_follows_the_rounds(client, owner):
    client.force_login(owner)
    page = words(client, "/rules-advice/?preset=tournament&table_size=4&rounds=6")
    assert "ten rounds" not in page and "6" in page.partition("Table of")[0]


def test_how_to_play_agrees_with_the_rules_about_decks(client):
    assert [PRESETS["classic"].decks(players) for players in (4, 5, 6)] == [1, 2, 2]
    page = words(client, reverse("how_to_play"))
    assert "five or six need two" in page and "If the stock runs out" in page


def test_only_a_whole_name_is_taken_out_of_the_clubs_own_words(owner, club):
    update_club(owner, club, description="In the hall, from May", venue="May Hall's house")
    remove_player(owner, add_players(owner, club, ["May Hall"])[0])
    club.refresh_from_db()
    assert (club.description, club.venue) == ("In the hall, from May", "[…]'s house")


def test_a_new_venue_reaches_subscribed_calendars(client, owner, club, season, night):
    update_club(owner, club, venue="Scout Hut")
    feed = client.get(reverse("calendar", args=[season.pk]), {"key": club.share_key}).text
    assert "LOCATION:Scout Hut" in feed and "SEQUENCE:1" in feed


def test_the_seating_names_partners(client, owner, club, players):
    pairs = create_competition(owner, club, name="Pairs", format="season", preset="team")
    night = schedule_night(owner, pairs, club.today(), dt.time(19, 30))
    first, second, third, fourth = (player.pk for player in players[:4])
    drafts.set_draft(owner, night, [[first, second, third, fourth]])
    publishing.publish(owner, night)
    [table] = client.get(reverse("seating", args=[club.pk])).json()["tables"]
    assert (table["partners"][str(first)], table["partners"][str(fourth)]) == (third, second)


def test_a_large_bracket_opens_on_where_to_sit(client, owner, club, start):
    swiss = start(10, format="swiss", table_size=2)
    assert scene(client, club) == "screen/seating.html"
    for table in playing(swiss)[:3]:
        score(owner, table, [1])
    assert scene(client, club) == "screen/bracket.html"


def test_nobody_leads_before_a_score_and_nobody_moves_on_a_first_night(
    client, owner, club, season, players, table
):
    assert "Leaders" not in words(client, club.get_absolute_url())
    adjust(owner, season, "bonus", "Helped", {players[0].pk: 5})
    score(owner, table, [1], [2])
    assert {row.movement for row in by_name(season).values()} == {None}
