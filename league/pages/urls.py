from django.urls import path

from league import identities
from league.arena import starting
from league.clubs.models import Player
from league.competitions import services, sheets
from league.competitions.models import Competition, Night, Table
from league.competitions.nights import reopen_night
from league.competitions.registration import open_registration
from league.pages import (
    bots,
    brackets,
    clubs,
    competitions,
    corrections,
    drafts,
    nights,
    paper,
    players,
    registration,
    replays,
    rules,
    schedule,
    seasons,
    site,
    tables,
    wishes,
)
from league.pages.base import button

_competitions, _tables = Competition.objects.all(), Table.objects.all()

urlpatterns = [
    path("", site.home, name="home"),
    path("healthz", site.healthz, name="healthz"),
    path("welcome/<secret>/", site.welcome, name="welcome"),
    path("account/", site.account, name="account"),
    path("account/tokens/<int:pk>/revoke/", site.revoke_token, name="revoke_token"),
    # The game
    path("how-to-play/", rules.how_to_play, name="how_to_play"),
    path("rules-advice/", rules.rules_advice, name="rules_advice"),
    path("presets/<name>/rules/", rules.preset_rules, name="preset_rules"),
    path("presets/<name>/mat/", rules.preset_mat, name="preset_mat"),
    # Clubs
    path("clubs/new/", clubs.new_club, name="new_club"),
    path("clubs/<int:pk>/", clubs.club, name="club"),
    path("clubs/<int:pk>/settings/", clubs.edit_club, name="edit_club"),
    path("clubs/<int:pk>/share/", clubs.share, name="share"),
    path("clubs/<int:pk>/audit/", clubs.audit_trail, name="audit_trail"),
    path("clubs/<int:pk>/players/add/", players.add_players, name="add_players"),
    path("clubs/<int:pk>/players/import/", players.import_players, name="import_players"),
    path("clubs/<int:pk>/seasons/new/", competitions.new_season, name="new_season"),
    path("clubs/<int:pk>/brackets/new/", competitions.new_bracket, {"has_bots": False}, "new_bracket"),
    path("clubs/<int:pk>/bot-brackets/new/", competitions.new_bracket, {"has_bots": True}, "new_bot_bracket"),
    path("follow/<slug:key>/", clubs.read_by_link, name="read_by_link"),
    path("invitations/<slug:secret>/", clubs.invitation, name="invitation"),
    path("deputies/<int:pk>/remove/", clubs.remove_deputy, name="remove_deputy"),
    path("players/<int:pk>/", players.player, name="player"),
    path("players/<int:pk>/edit/", players.edit_player, name="edit_player"),
    path("players/<int:pk>/merge/", players.merge_player, name="merge_player"),
    path("players/<int:pk>/remove/", players.remove_player, name="remove_player"),
    path(
        "players/<int:pk>/erase/", button(Player.objects.all(), identities.erase_player), name="erase_player"
    ),
    # Competitions
    path("competitions/<int:pk>/", competitions.competition, name="competition"),
    path("competitions/<int:pk>/settings/", competitions.edit_competition, name="edit_competition"),
    path("competitions/<int:pk>/delete/", competitions.delete_competition, name="delete_competition"),
    path("competitions/<int:pk>/export/<name>", competitions.export, name="export"),
    path("competitions/<int:pk>/rules/", rules.competition_rules, name="competition_rules"),
    path("competitions/<int:pk>/mat/", rules.competition_mat, name="competition_mat"),
    path("competitions/<int:pk>/paper/", paper.blank_sheet, name="blank_sheet"),
    path(
        "competitions/<int:pk>/finish/", button(_competitions, services.finish_season), name="finish_season"
    ),
    path(
        "competitions/<int:pk>/reopen/", button(_competitions, services.reopen_season), name="reopen_season"
    ),
    path("competitions/<int:pk>/nights/", seasons.night_by_night, name="night_by_night"),
    path("competitions/<int:pk>/nights.ics", schedule.calendar, name="calendar"),
    path("competitions/<int:pk>/nights/new/", schedule.new_night, name="new_night"),
    path("competitions/<int:pk>/nights/weekly/", schedule.new_nights, name="new_nights"),
    path("competitions/<int:pk>/start/", button(_competitions, starting.start), name="start_bracket"),
    path("competitions/<int:pk>/enter/", registration.enter_bot, name="enter_bot"),
    path("competitions/<int:pk>/code/", button(_competitions, open_registration), name="open_registration"),
    path("entries/<int:pk>/withdraw/", registration.withdraw_entry, name="withdraw_entry"),
    path("entrants/<int:pk>/remove/", registration.remove_entrant, name="remove_entrant"),
    path("competitions/<int:pk>/players/", registration.enter_players, name="enter_players"),
    path("competitions/<int:pk>/final/", competitions.new_final, name="new_final"),
    path("competitions/<int:pk>/absent/", brackets.toggle_absent, name="toggle_absent"),
    path("competitions/<int:pk>/projector/", brackets.projector, name="bracket_projector"),
    path("competitions/<int:pk>/wishes/", wishes.wishes, name="wishes"),
    path("wishes/<int:pk>/remove/", wishes.remove, name="remove_wish"),
    path("entries/<int:pk>/up/", brackets.move_up, name="move_up"),
    path("entries/<int:pk>/drop-out/", brackets.drop_out, name="drop_out"),
    # Nights
    path("nights/<int:pk>/", nights.night, name="night"),
    path("nights/<int:pk>/projector/", nights.projector, name="projector"),
    path("nights/<int:pk>/attendance/", nights.attendance, name="attendance"),
    path("nights/<int:pk>/draft/", drafts.draft, name="draft"),
    path("nights/<int:pk>/latecomer/", nights.latecomer, name="latecomer"),
    path("nights/<int:pk>/call/", nights.call, name="call"),
    path("nights/<int:pk>/close/", nights.close, name="close_night"),
    path("nights/<int:pk>/reopen/", button(Night.objects.all(), reopen_night), name="reopen_night"),
    path("nights/<int:pk>/move/", schedule.edit_night, name="edit_night"),
    path("nights/<int:pk>/cancel/", schedule.cancel_night, name="cancel_night"),
    path("sittings/<int:pk>/unpublish/", drafts.unpublish, name="unpublish"),
    path("sittings/<int:pk>/paper/", paper.sitting_sheets, name="sitting_sheets"),
    # Tables
    path("pad/", tables.pad, name="pad"),
    path("tables/<int:pk>/", tables.table, name="table"),
    path("tables/<int:pk>/link/", tables.link, name="table_link"),
    path("tables/<int:pk>/people/", tables.people, name="table_people"),
    path("tables/<int:pk>/sheet/", corrections.sheet, name="write_sheet"),
    path("tables/<int:pk>/paper/", paper.table_sheet, name="table_sheet"),
    path("tables/<int:pk>/play-off/", brackets.play_off, name="play_off"),
    path("tables/<int:pk>/stop/", button(_tables, sheets.stop_game), name="stop_game"),
    path("tables/<int:pk>/void/", button(_tables, sheets.void_game), name="void_game"),
    path("tables/<int:pk>/resume/", button(_tables, sheets.resume_game), name="resume_game"),
    path("tables/<int:pk>/rules/", rules.table_rules, name="table_rules"),
    path("tables/<int:pk>/mat/", rules.table_mat, name="table_mat"),
    path("tables/<int:pk>/games/<int:number>/", replays.game, name="game"),
    path("tables/<int:pk>/games/<int:number>/record.json", replays.record, name="game_record"),
    # Bots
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
]
