from django.urls import path

from league.competitions import services, sheets
from league.competitions.brackets import start_bracket
from league.competitions.models import Competition, Table
from league.competitions.registration import open_registration
from league.pages import (
    bots,
    clubs,
    competitions,
    exports,
    nights,
    registration,
    replays,
    rules,
    site,
    tables,
)
from league.pages.base import button

_competitions, _tables = Competition.objects.all(), Table.objects.all()

urlpatterns = [
    path("", site.home, name="home"),
    path("healthz", site.healthz, name="healthz"),
    path("welcome/<secret>/", site.welcome, name="welcome"),
    path("account/", site.account, name="account"),
    path("account/tokens/<int:pk>/revoke/", site.revoke_token, name="revoke_token"),
    path("clubs/new/", clubs.new_club, name="new_club"),
    path("clubs/<int:pk>/", clubs.club, name="club"),
    path("clubs/<int:pk>/settings/", clubs.edit_club, name="edit_club"),
    path("clubs/<int:pk>/players/add/", clubs.add_players, name="add_players"),
    path("clubs/<int:pk>/seasons/new/", competitions.new_competition, {"format": "season"}, "new_season"),
    path(
        "clubs/<int:pk>/knockouts/new/", competitions.new_competition, {"format": "knockout"}, "new_knockout"
    ),
    path("players/<int:pk>/", clubs.player, name="player"),
    path("players/<int:pk>/edit/", clubs.edit_player, name="edit_player"),
    path("players/<int:pk>/remove/", clubs.remove_player, name="remove_player"),
    path("competitions/<int:pk>/", competitions.competition, name="competition"),
    path("competitions/<int:pk>/settings/", competitions.edit_competition, name="edit_competition"),
    path("competitions/<int:pk>/delete/", competitions.delete_competition, name="delete_competition"),
    path(
        "competitions/<int:pk>/finish/", button(_competitions, services.finish_season), name="finish_season"
    ),
    path(
        "competitions/<int:pk>/reopen/", button(_competitions, services.reopen_season), name="reopen_season"
    ),
    path("competitions/<int:pk>/start/", button(_competitions, start_bracket), name="start_bracket"),
    path("competitions/<int:pk>/enter/", registration.enter_bot, name="enter_bot"),
    path("competitions/<int:pk>/nights/new/", nights.new_night, name="new_night"),
    path("entries/<int:pk>/withdraw/", registration.withdraw_entry, name="withdraw_entry"),
    path("nights/<int:pk>/", nights.night, name="night"),
    path("nights/<int:pk>/attendance/", nights.attendance, name="attendance"),
    path("nights/<int:pk>/move/", nights.edit_night, name="edit_night"),
    path("nights/<int:pk>/cancel/", nights.cancel_night, name="cancel_night"),
    path("sittings/<int:pk>/unseat/", nights.unseat, name="unseat"),
    path("tables/<int:pk>/", tables.table, name="table"),
    path("tables/<int:pk>/score/", tables.record_round, name="record_round"),
    path("tables/<int:pk>/undo/", tables.undo_round, name="undo_round"),
    path("tables/<int:pk>/stop/", button(_tables, sheets.stop_game), name="stop_game"),
    path("tables/<int:pk>/resume/", button(_tables, sheets.resume_game), name="resume_game"),
    path("tables/<int:pk>/games/<int:number>/", replays.game, name="game"),
    path("tables/<int:pk>/games/<int:number>/record.json", replays.record, name="game_record"),
    path("competitions/<int:pk>/code/", button(_competitions, open_registration), name="open_registration"),
    path("competitions/<int:pk>/export/<slug:what>.<slug:ending>", exports.export, name="export"),
    path("entrants/<int:pk>/remove/", registration.remove_entrant, name="remove_entrant"),
    path("join/", registration.join, name="join"),
    path("join/<code>/", registration.join_by_code, name="join_by_code"),
    path("bots/", bots.bots, name="bots"),
    path("bots/new/", bots.new_bot, name="new_bot"),
    path("bots/starter.py", bots.starter, {"name": "starter.py"}, "starter_py"),
    path("bots/starter.js", bots.starter, {"name": "starter.js"}, "starter_js"),
    path("bots/<int:pk>/", bots.bot, name="bot"),
    path("bots/<int:pk>/versions/new/", bots.new_version, name="new_version"),
    path("bots/<int:pk>/secret/", bots.replace_secret, name="replace_secret"),
    path("bots/<int:pk>/delete/", bots.delete_bot, name="delete_bot"),
    path("versions/<int:pk>/", bots.version, name="version"),
    path("versions/<int:pk>/trial/", bots.repeat_trial, name="repeat_trial"),
    path("seats/<int:pk>/log/", bots.log, name="log"),
    path("how-to-play/", rules.how_to_play, name="how_to_play"),
    path("rules-advice/", rules.rules_advice, name="rules_advice"),
    path("presets/<name>/rules/", rules.preset_rules, name="preset_rules"),
    path("presets/<name>/mat/", rules.preset_mat, name="preset_mat"),
    path("competitions/<int:pk>/rules/", rules.competition_rules, name="competition_rules"),
    path("competitions/<int:pk>/mat/", rules.competition_mat, name="competition_mat"),
    path("tables/<int:pk>/rules/", rules.table_rules, name="table_rules"),
    path("tables/<int:pk>/mat/", rules.table_mat, name="table_mat"),
]
