"""A club is the same after it has moved, and takes nothing with it that it should not."""

from zipfile import ZipFile

import pytest
from django.apps import apps
from django.conf import settings

from league.arena.stored_games import open_game, open_games
from league.bots import services as bots
from league.bots.models import Bot, Version
from league.club_files.importing import import_club
from league.club_files.parts import PARTS
from league.clubs.models import Club, User
from league.clubs.services import add_players
from league.competitions.brackets.entries import enter_bots
from league.competitions.models import Entry, Table
from league.competitions.setup.creating import create_competition
from league.competitions.setup.feeds import Ranks
from league.competitions.setup.ladder_closing import close_ladder
from league.competitions.standings import ratings
from league.competitions.standings.competitions import standings
from league.core.errors import QuestionError
from league.demo import ensure_demo
from league.identities.erasing import remove_player
from league.identities.leaving import delete_club
from league.identities.merging import merge_players
from league.keys.tables import key_of
from league.online.models import OnlineGame
from league.online.supervising import pause_table
from league.pages.clubs.audit_words import described
from tests.support import world
from tests.support.bots import GREEDY, do_all_work
from tests.support.moving import copy_of, exported, parts_of, what_visitors_read
from tests.support.tables import candidates, score

pytestmark = pytest.mark.slow

#: Every model that has no part in a club file, under the reason why not.
LEFT_OUT = {
    "It is an account's, or the site's": """
        clubs.User_groups clubs.User_user_permissions clubs.OneTimeLink clubs.WifiSignIn clubs.PasswordTry
        clubs.ApiToken clubs.RateCount competitions.Leaderboard online.Uptime arena.Heartbeat arena.Practice""",
    "It lets an account in, and no account moves": """
        clubs.Organiser clubs.Invitation competitions.Entrant competitions.Removal""",
    "It serves links and phones, and no link moves": """
        competitions.TakenBackTable competitions.Receipt clubs.PlayerLink""",
    "A worker makes it again": "bots.Trial online.GameReview arena.LadderTable arena.CompetitionLease",
    "It is a friendly's": "online.FriendlySheet online.FriendlyRound online.FriendlyReceipt online.FriendlyConflict",
    "Two sites must not publish to one place": "publishing.Publication publishing.Change publishing.Credentials",
}


@pytest.fixture
def w(db):
    return world.build("listed", "Crown")


@pytest.fixture
def importer(db):
    return User.objects.create_user("importer")


def test_every_model_has_a_part_or_a_reason():
    ours = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model.__module__.startswith("league.")
    ]
    covered = [part.model._meta.label for part in PARTS.values()]
    assert sorted(model._meta.label for model in ours) == sorted(
        covered + " ".join(LEFT_OUT.values()).split()
    )


def trail_in_words(club):
    entries = described(club, club.audit_entries.exclude(action="club imported").select_related("actor"))
    return [
        (
            each.entry.at,
            str(each.entry.actor).partition(" (")[0],
            each.heading,
            each.lines,
            [subject.words for subject in each.subjects],
        )
        for each in entries
    ]


def replays_of(club):
    tables = Table.objects.filter(sitting__competition__club=club)
    return [open_game(table, number).record() for table in tables for number in open_games(table)[:2]]


def test_a_club_with_something_of_every_kind_is_the_same_and_the_first_is_untouched(w, importer):
    first, second, third, gone = add_players(w.owner, w.club, ["Ann", "Anne", "Annie", "Visitor"])
    merge_players(w.owner, second, third)
    merge_players(w.owner, first, second)
    remove_player(w.owner, gone)
    before = (
        what_visitors_read(w.club),
        trail_in_words(w.club),
        replays_of(w.club),
        parts_of(exported(w.club))[1],
    )
    copy = copy_of(w.club, importer)
    assert (what_visitors_read(copy), trail_in_words(copy), replays_of(copy)) == before[:3]
    after = parts_of(exported(w.club))[1]
    for parts in (before[3], after):
        for competition in parts["competitions"]:
            del competition["seed"]
    assert after == before[3]
    assert list(copy.organisers.values_list("user__username", "is_owner")) == [("importer", True)]


def test_the_demo_moves_and_moves_again(importer):
    ensure_demo()
    club = Club.objects.get(is_demo=True)
    second = copy_of(copy_of(club, importer), importer)
    assert what_visitors_read(second) == what_visitors_read(club)
    assert (trail_in_words(second), replays_of(second)) == (trail_in_words(club), replays_of(club))


def test_the_file_holds_no_account_key_or_other_peoples_code(w):
    User.objects.update(email="someone@accounts.test")
    with ZipFile(exported(w.club)) as archive:
        text = b"".join(map(archive.read, archive.namelist())).decode()
    secrets = [
        settings.SECRET_KEY,
        w.owner.password.rpartition("$")[2],
        "accounts.test",
        w.club.share_key,
        w.club.code_key,
        w.club.table_cards.first().key,
        w.link.secret,
        w.sign_up_link.secret,
        w.final.invitation_key,
        w.cup.join_code,
        w.cup.seed,
        w.ladder.seed,
        w.version.bot.secret,
        "def choose",
        key_of(w.table),
        OnlineGame.objects.get(table=w.online_table).secret,
    ]
    assert [secret for secret in secrets if secret in text] == []


def test_the_owners_bots_come_and_other_peoples_keep_their_results_without_playing(w, importer):
    mine = bots.create_bot(w.owner, "Mine", source=GREEDY)
    enter_bots(w.owner, w.ladder, [mine])
    do_all_work()
    imported = import_club(importer, exported(w.club), as_a_copy=True)
    assert imported.bots_left_behind == ["Crown"]
    assert [(each.bot.name, each.source) for each in Version.objects.filter(bot__owner=importer)] == [
        ("Mine", mine.source)
    ]
    ladder = imported.club.competitions.get(format="ladder")
    theirs = Entry.objects.filter(competition=ladder, version__bot__name="Crown")
    games = theirs.get().contestant.games
    close_ladder(importer, ladder)
    do_all_work()
    ladder.refresh_from_db()
    assert (ladder.is_finished, theirs.get().contestant.games, theirs.get().contestant.forfeits) == (
        True,
        games,
        0,
    )
    assert next(row for row in standings(ladder) if row.entry.name == "Mine v1").played >= 1000
    assert not theirs.get().version.bot.owner.is_active
    # The importer has a bot of that name now, so a second copy's stays behind too.
    assert import_club(importer, exported(w.club), as_a_copy=True).bots_left_behind == ["Crown", "Mine"]


def test_imported_series_do_not_move_the_leaderboard(w, importer, monkeypatch):
    monkeypatch.setattr(ratings, "MIN_GAMES", 1)
    copy_of(w.club, importer)
    ratings.note_if_stale()
    do_all_work()
    assert {(each.version, each.series) for each in ratings.ratings()} >= {(w.version.pk, 1)}
    assert {each.series for each in ratings.ratings()} == {1}


def test_an_online_game_arrives_paused_and_can_go_on(w, importer):
    copy = copy_of(w.club, importer)
    game = OnlineGame.objects.get(table__sitting__competition__club=copy)
    assert game.is_paused
    assert {chair.holder for chair in game.load_chairs()} <= set(copy.players.values_list("pk", flat=True))
    pause_table(importer, game.table, False)
    game.refresh_from_db()
    assert (game.is_paused, game.to_move is not None) == (False, True)


def test_the_button_does_not_give_away_the_cards_of_a_game_in_play(w, client):
    client.force_login(w.owner)
    assert "would give its cards away" in client.post(f"/clubs/{w.club.pk}/export/", follow=True).text


def test_deleting_an_imported_club_forgets_the_usernames_and_bots_that_came_with_it(w, importer):
    before = set(Bot.objects.all())
    copy = copy_of(w.club, importer)
    delete_club(importer, copy, copy.name)
    assert (User.objects.filter(username__contains="elsewhere").exists(), set(Bot.objects.all())) == (
        False,
        before,
    )


def test_the_same_club_again_is_asked_about_on_the_form_and_then_made_separate(owner, club, players, client):
    with pytest.raises(QuestionError):
        import_club(owner, exported(club))
    client.force_login(owner)

    def send(**answer):
        file = exported(club)
        file.name = "crown.zip"
        file.seek(0)
        return client.post("/clubs/import/", {"file": file, **answer}, follow=True).text

    assert ("is on this site already" in send(), Club.objects.count()) == (True, 1)
    assert "Print the table cards" in send(as_a_copy="on")
    assert Club.objects.values("uid", "share_key").distinct().count() == 2


def test_a_finals_draw_among_level_players_is_the_same_after_a_move(owner, club, season, sitting, importer):
    for table in sitting.tables.all():
        score(owner, table, [1], stop=True)
    final = create_competition(owner, club, name="Final", format="knockout", feeds=[Ranks(season, 1, 4)])
    moved = copy_of(club, importer).competitions.get(name="Final")
    assert [each.name for each in candidates(moved)] == [each.name for each in candidates(final)]
