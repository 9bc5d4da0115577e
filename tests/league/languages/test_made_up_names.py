"""A name that the site makes up is stored as a code, and each reader gets it in their own language."""

import datetime as dt
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import translation

from league.bots.models import Bot
from league.clubs.models import AuditEntry, Club, Player, User
from league.clubs.services import update_club
from league.competitions.models import Competition, Event, ResultsImport
from league.competitions.setup.adjustments import adjust
from league.competitions.setup.creating import create_competition
from league.competitions.setup.events import update_event
from league.competitions.setup.feeds import Ranks
from league.competitions.setup.settings import update_competition
from league.competitions.setup.tiers import finish_tiers, open_tiers
from league.competitions.setup.tonight import start_tonight
from league.identities.erasing import erase_player
from league.identities.leaving import delete_account


def in_each_language(row):
    names = []
    for language in ("en-gb", "es", "fr"):
        with translation.override(language):
            names.append(str(row))
    return names


def test_a_season_that_opens_by_itself_is_named_for_each_reader(owner, club, monkeypatch):
    monkeypatch.setattr(Club, "today", lambda club: dt.date(2027, 2, 9))
    with translation.override("es"):
        season = start_tonight(owner, club).competition
    assert in_each_language(season) == [
        "League from February 2027",
        "Liga desde febrero de 2027",
        "Ligue depuis février 2027",
    ]


def test_a_tier_follows_its_reader_and_its_event_until_it_is_renamed(owner, club, players, api):
    event = open_tiers(owner, club, name="Winter", tiers=2)
    update_event(owner, event, name="Hiver")
    top, lower = event.competitions.order_by("pk")
    assert in_each_language(lower) == ["Hiver, tier 2", "Hiver, nivel 2", "Hiver, niveau 2"]
    reply = api.get(f"/api/v1/competitions/{lower.pk}/", headers={"accept-language": "fr"})
    assert reply.json()["name"] == "Hiver, niveau 2"
    # A form sends the name back as it was shown, which may not be in the language that is active now.
    update_competition(owner, lower, name="Hiver, niveau 2", best_nights=3)
    update_competition(owner, top, name="Hiver")
    assert in_each_language(Competition.objects.get(pk=top.pk)) == ["Hiver"] * 3
    later = finish_tiers(owner, event, "Printemps")
    assert in_each_language(later.competitions.order_by("pk").last())[1] == "Printemps, nivel 2"


def test_the_erased_are_named_for_each_reader_from_one_cached_ranking(owner, season, table, client, api):
    first, second = (seat.entry.player for seat in table.seats.all()[:2])
    for player in (first, second):
        erase_player(owner, player)
    for language, name in {"es": "Persona borrada", "fr": "Personne effacée", "en": "Erased player"}.items():
        headers = {"accept-language": language}
        for row in (season, table, table.sitting.night, second):
            page = client.get(row.get_absolute_url(), headers=headers).text
            assert (f"{name} (2)" in page, Player.ERASED in page) == (True, False), row
        screen = client.get(reverse("projector", args=[table.sitting.night_id]), {"language": language}).text
        assert Player.ERASED not in screen
        shown = api.get(f"/api/v1/players/{second.pk}/", headers=headers).json()
        assert (shown["name"], shown["public_name"]) == (name, f"{name} (2)")


def test_a_final_keeps_the_name_on_offer_as_a_code_and_any_other_as_typed(owner, season, client):
    client.force_login(owner)
    form = {"format": "knockout", "qualifiers": 4, "table_size": 4, "preset": "classic"}
    page = client.get(reverse("new_final", args=[season.pk]), headers={"accept-language": "fr"})
    form = {field.html_name: field.value() for field in page.context["form"] if field.value()} | form
    for name, english in {form["name"]: "Winter final", "La finale": "La finale"}.items():
        client.post(reverse("new_final", args=[season.pk]), form | {"name": name})
        assert in_each_language(Competition.objects.latest("pk"))[0] == english


def test_a_final_and_a_reason_that_were_offered_in_english_get_codes(owner, club, season, players):
    Competition.objects.update(name="League from May 2026")
    name = "League from May 2026 final"
    final = create_competition(owner, club, name=name, format="knockout", feeds=[Ranks(season)])
    reason = "Scored before the season was kept here"
    [brought] = adjust(owner, season, "brought_forward", reason, {players[0].pk: 5})
    import_module("league.competitions.migrations.0032_fill_made_up_names").store_codes(apps, None)
    final.refresh_from_db()
    brought.refresh_from_db()
    assert in_each_language(final)[::2] == [name, "Ligue depuis mai 2026, finale"]
    assert (brought.reason, brought.reason_in_words) == ("scored_earlier", reason)


def test_a_deleted_account_is_named_for_each_reader(outsider):
    delete_account(outsider)
    number = outsider.pk
    assert outsider.username == f"[…] {number}"
    assert in_each_language(outsider)[::2] == [f"Deleted account {number}", f"Compte supprimé {number}"]


@pytest.mark.parametrize(
    ("name", "origin", "spanish"),
    [
        ("League from March 2026", "season", "Liga desde marzo de 2026"),
        ("Cup, group B", "event", "Cup, grupo B"),
        ("A, B, tier 10", "event", "A, B, nivel 10"),
        ("May 2019", "import", "Mayo de 2019"),
        ("January to June 2019", "import", "De enero a junio de 2019"),
        ("September 2019 to June 2020", "import", "De septiembre de 2019 a junio de 2020"),
        # Somebody typed these.
        ("May 2019", "season", "May 2019"),
        ("Cup, group B", "season", "Cup, group B"),
        ("May 2019 to June 2019", "import", "May 2019 to June 2019"),
    ],
)
def test_competitions_that_were_named_in_english_get_codes(owner, club, name, origin, spanish):
    event = Event.objects.create(club=club, name="Cup", kind="groups") if origin == "event" else None
    competition = create_competition(owner, club, name=name, format="season", event=event)
    if origin == "import":
        ResultsImport.objects.create(competition=competition, made_the_season=True)
    import_module("league.competitions.migrations.0032_fill_made_up_names").store_codes(apps, None)
    competition.refresh_from_db()
    assert in_each_language(competition)[:2] == [name, spanish]


def test_english_that_stood_for_people_is_replaced(owner, club, players):
    erased, unnamed, real = (Player.objects.filter(pk=each.pk) for each in players[:3])
    erased.update(name="Erased player", public_name="Erased player (2)", is_erased=True)
    unnamed.update(name="王", public_name="Player")
    real.update(name="Player", public_name="Player (2)")
    deleted = User.objects.create(pk=70, username="Deleted account 70", is_active=False)
    bot = Bot.objects.create(owner=deleted, name="Deleted bot 9")
    former = User.objects.create(pk=71, username="pat (elsewhere, 71)", came_with=club)
    update_club(owner, club, notice="Ask (name removed), who removed the sign")
    entry = AuditEntry.objects.create(club=club, details={"reason": "(Removed when a player was erased.)"})
    for step in import_module("league.clubs.migrations.0019_no_english_names").Migration.operations:
        step.code(apps, None)
    for row in (deleted, bot, former, club, entry):
        row.refresh_from_db()
    assert in_each_language(erased.get())[:2] == ["Erased player (2)", "Persona borrada (2)"]
    assert (str(unnamed.get()), str(real.get())) == ("?", "Player (2)")
    assert in_each_language(deleted)[1] == "Cuenta eliminada 70"
    assert (bot.name, *in_each_language(bot)[:2]) == ("[…] 9", "Deleted bot 9", "Bot eliminado 9")
    assert (former.username_elsewhere, in_each_language(former)[2]) == ("pat", "pat (autre site)")
    assert (club.notice, entry.details["reason"]) == ("Ask […], who removed the sign", "[…]")
