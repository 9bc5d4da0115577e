"""Who may use each route. Every route must be here."""

from typing import NamedTuple

ROLES = ("visitor", "link", "outsider", "entrant", "deputy", "owner")

ANYONE = set(ROLES)
ACCOUNTS = {"outsider", "entrant", "deputy", "owner"}
ORGANISERS = {"deputy", "owner"}
OWNER = {"owner"}
ENTRANT = {"entrant"}
LINK = {"link"}
HOST = set()  # no role here is the site's host


class Readers(NamedTuple):
    """Anyone in a listed club, and only these in a private one."""

    private: set


CLUB, CUP = Readers(ORGANISERS), Readers(ORGANISERS | ENTRANT)


def pages(w):
    """For each route: who may, and its arguments. It is tried with GET and with POST."""
    player, bot, series = w.players[7].pk, w.version.bot_id, w.seat.table_id
    groups = [
        (ANYONE, [], "home healthz how_to_play pad pad_worker bots starter_py starter_js join api"),
        (ANYONE, [], "account_login account_signup account_logout account_inactive account_reset_password"),
        (
            ANYONE,
            [],
            "account_reset_password_done account_reset_password_from_key_done account_confirm_login_code",
        ),
        (ANYONE, [], "account_email_verification_sent"),
        ({"GET": ANYONE, "POST": set()}, ["stale"], "account_confirm_email"),
        (ANYONE, ["1", "key"], "account_reset_password_from_key"),
        (ANYONE, ["kids"], "preset_rules preset_mat"),
        (ANYONE, [], "play new_friendly new_friendly_pad"),
        (set(), [], "friendly_rules friendly_mat"),  # with no rules in the address, nothing is there
        (ANYONE, [w.friendly_pad.key], "friendly_pad_link friendly_pad_again"),
        (ANYONE, [w.links_key], "friendly_links"),
        (ANYONE, [w.finished_key], "play_replay play_record"),
        (ENTRANT, [w.version.pk], "play_own_bot"),
        (CLUB, [w.online_table.pk], "watch watched_state"),
        (ORGANISERS, [w.online_table.pk], "table_online put_online take_offline start_clock pause_table"),
        (ORGANISERS, [w.online_table.pk], "stand_in replace_seat_link seat_guest"),
        (ORGANISERS, [w.night.pk], "night_online take_night_offline pause_night room_key"),
        (ANYONE, [w.cup.join_code], "join_by_code"),
        (ANYONE, [w.invitation], "invitation"),
        (ACCOUNTS, [], "account delete_account new_club import_club new_bot rules_advice"),
        (ACCOUNTS, [], "account_email account_change_password account_set_password account_reauthenticate"),
        (ACCOUNTS, [0], "revoke_token end_sign_in"),
        (ACCOUNTS, [], "sign_in_phone"),
        (ANYONE, [], "type_code"),
        (ACCOUNTS, [], "account_request_reauthentication_code account_confirm_reauthentication_code"),
        (HOST, [], "status download_backup invite_organiser"),
        (HOST, [], "laptop laptop_phones second_folder restore laptop_password stop"),
        (set(), [], "no_such_route laptop_run"),
        (set(), ["stale"], "welcome use_code open_laptop"),
        (Readers(set()), [w.club.share_key], "read_by_link"),
        (LINK, [], "follow_by_code"),
        (ANYONE, [], "manual"),
        (ANYONE, ["ladders"], "manual_page"),
        (ENTRANT, [w.version.pk], "start_practice"),
        (ENTRANT, [w.challenge.pk], "practice"),
        (ENTRANT, [w.challenge.pk, 1], "practice_game practice_record"),
        (ENTRANT, [w.entry.pk], "allow_challenges"),
        (ORGANISERS, [w.ladder.pk], "close_ladder"),
        (CLUB, [w.club.pk], "club current_standings seating screen honours players"),
        (ORGANISERS, [w.club.pk], "start_tonight edit_notice poster table_cards divisions houses"),
        (ORGANISERS, [w.club.pk], "publish publish_action publish_zip"),
        (OWNER, [w.club.pk], "publish_server publish_address"),
        (HOST, [w.club.pk], "publish_folder"),
        (CLUB, [w.finished.pk], "share_competition"),
        (CLUB, [w.finished.nights.first().pk], "share_night"),
        (Readers(set()), [w.season.pk], "embed"),
        (ORGANISERS, [w.season.pk], "embedding"),
        (ORGANISERS, [w.division.pk], "edit_division delete_division"),
        (ORGANISERS, [w.house.pk], "edit_house delete_house"),
        (ORGANISERS, [w.season.pk], "rank_houses"),
        (CLUB, [w.finished.pk], "certificates"),
        (ORGANISERS, [w.season.pk], "group_wish adjustments brought_forward"),
        (ORGANISERS, [w.adjustment.pk], "remove_adjustment"),
        (ORGANISERS, [w.club.pk], "past_results import_results"),
        (ORGANISERS, [w.imported.pk], "undo_import"),
        (ORGANISERS, [w.table.pk], "write_totals clear_totals"),
        (OWNER, [w.club.pk], "edit_club export_club download_club delete_club"),
        (ORGANISERS, [w.club.pk], "check_names name_hint set_name_style leave_club dismiss_new_address"),
        ({"GET": ORGANISERS, "POST": OWNER}, [w.club.pk], "share"),
        (
            ORGANISERS,
            [w.club.pk],
            "audit_trail add_players import_players new_season new_bracket new_bot_bracket",
        ),
        (OWNER, [w.role.pk], "remove_deputy hand_over"),
        (CLUB, [player], "player"),
        (ORGANISERS, [w.players[0].pk], "edit_player remove_player"),
        (ORGANISERS, [player], "merge_player"),
        (OWNER, [player], "erase_player"),
        (CLUB, [w.season.pk], "competition competition_rules competition_mat night_by_night calendar"),
        (CLUB, [w.season.pk, "standings.csv"], "export"),
        (
            ORGANISERS,
            [w.season.pk],
            "edit_competition delete_competition blank_sheet finish_season reopen_season",
        ),
        (ORGANISERS, [w.season.pk], "new_night new_nights new_final wishes withdrawals"),
        (ORGANISERS, [w.final.pk], "feeds invite_clubs take_players_back"),
        (ACCOUNTS, [w.final.invitation_key], "final_invitation"),
        (ORGANISERS, [w.bracket.pk], "new_groups"),
        (ORGANISERS, [w.club.pk], "new_tiers"),
        (CLUB, [w.groups.pk], "event event_projector"),
        (ORGANISERS, [w.groups.pk], "edit_event delete_event start_groups undo_groups"),
        (ORGANISERS, [w.tiers.pk], "tier_players finish_tiers"),
        (ANYONE, [w.link.key], "me"),
        (ANYONE, [w.link.key, w.night.pk], "my_answer"),
        (ANYONE, [w.link.key, w.home_table.pk], "my_report my_judgement"),
        (ANYONE, [w.sign_up_link.key], "sign_up"),
        (ORGANISERS, [w.club.pk], "players_links slips results_to_chase club_sign_ups"),
        (ORGANISERS, [player], "replace_players_link"),
        (ORGANISERS, [w.home_table.pk], "settle_report"),
        (ORGANISERS, [w.bracket.pk], "competition_sign_ups"),
        (ORGANISERS, [w.sign_up_link.sign_ups.first().pk], "answer_sign_up"),
        (ORGANISERS, [w.sign_up_link.pk], "sign_up_poster"),
        (ORGANISERS, [w.wish.pk], "remove_wish"),
        (ORGANISERS, [w.bracket.pk], "start_bracket enter_players toggle_absent call_off_extra_games"),
        (ORGANISERS, [w.seeded.pk], "move_up drop_out reinstate"),
        (CUP, [w.played.pk], "bracket_projector"),
        (ORGANISERS, [w.cup.pk], "open_registration"),
        (ORGANISERS | ENTRANT, [w.entry.pk], "withdraw_entry"),
        (ENTRANT, [w.cup.pk], "enter_bot"),  # with the entrant's own version
        (ORGANISERS, [w.cup.entrants.get().pk], "remove_entrant"),
        (CLUB, [w.night.pk], "night projector"),
        (
            ORGANISERS,
            [w.night.pk],
            "attendance draft latecomer call close_night reopen_night edit_night cancel_night",
        ),
        (ORGANISERS, [w.sitting.pk], "unpublish sitting_sheets"),
        (CLUB, [w.table.pk], "table table_rules table_mat"),
        (ORGANISERS, [w.table.pk], "table_link table_people write_sheet table_sheet play_off"),
        (ORGANISERS, [w.table.pk], "stop_game void_game resume_game leave_for_later settle"),
        (CUP, [series, 1], "game game_record"),
        (ENTRANT, [bot], "bot new_version replace_secret delete_bot"),
        (ORGANISERS | ENTRANT, [w.version.pk], "version"),
        (ENTRANT, [w.version.pk], "repeat_trial"),
        (ORGANISERS | ENTRANT, [w.seat.pk], "log"),
    ]
    return {name: (who, arguments) for who, arguments, names in groups for name in names.split()}


def api(w):
    """For each route and method: who may, its arguments, and a body that is good enough to get past validation."""
    club, player, season, night, table = w.club.pk, w.players[7].pk, w.season.pk, w.night.pk, w.table.pk
    bot, version, series, entrant = w.version.bot_id, w.version.pk, w.seat.table_id, w.cup.entrants.get().pk
    when = {"competition": season, "date": "2027-02-02", "time": "19:30"}
    sheet, source = {"rounds": [[2]], "reason": "Misread"}, {"source": "pass"}
    bonus = {"competition": season, "player": player, "kind": "bonus", "points": 5, "reason": "Helped"}
    rows = [
        (
            ANYONE,
            "GET",
            "schema club-list player-list competition-list entry-list night-list sitting-list",
            [],
            None,
        ),
        (ANYONE, "GET", "table-list bot-list bot-leaderboard division-list house-list event-list", [], None),
        (
            ACCOUNTS,
            "GET",
            "version-list entrant-list organiser-list wish-list adjustment-list sign-up-link-list import-list",
            [],
            None,
        ),
        (CLUB, "GET", "club-records", [club], None),
        (ORGANISERS, "GET POST", "club-cards", [club], {"count": 3}),
        (ORGANISERS, "POST", "club-revoke-card", [club, 1], None),
        (set(), "GET", "table-card-card room-key-room", [], None),  # no role here holds either key
        (ORGANISERS, "POST", "division-list house-list", [], {"club": club, "name": "New"}),
        (CLUB, "GET", "division-detail", [w.division.pk], None),
        (ORGANISERS, "PATCH DELETE", "division-detail", [w.division.pk], {"name": "New"}),
        (CLUB, "GET", "house-detail", [w.house.pk], None),
        (ORGANISERS, "PATCH DELETE", "house-detail", [w.house.pk], {"name": "New"}),
        (ORGANISERS, "POST", "adjustment-list", [], bonus),
        (ORGANISERS, "GET DELETE", "adjustment-detail", [w.adjustment.pk], None),
        (ORGANISERS, "GET DELETE", "import-detail", [w.imported.pk], None),
        (ORGANISERS, "POST", "competition-results", [w.season.pk], {"text": "Name,7 Jan 2025\nAnn,3"}),
        (ORGANISERS, "POST", "wish-group", [], {"competition": season, "kind": "apart", "players": [player]}),
        (CLUB, "GET", "competition-honours competition-houses", [w.finished.pk], None),
        (CLUB, "GET", "competition-field", [w.final.pk], None),
        (ORGANISERS, "POST DELETE", "competition-invitation", [w.final.pk], {"places": 2}),
        (OWNER, "POST", "competition-send", [season], {"key": w.final.invitation_key}),
        (OWNER, "POST", "competition-take-back", [season], {"final": w.final.pk}),
        (ORGANISERS, "POST", "event-open-tiers", [], {"club": club, "name": "New", "tiers": 2}),
        (ORGANISERS, "POST", "event-groups", [], {"knockout": w.bracket.pk, "groups": 2}),
        (CLUB, "GET", "event-detail event-players", [w.tiers.pk], None),
        (ORGANISERS, "PATCH DELETE", "event-detail", [w.tiers.pk], {"name": "New"}),
        (
            ORGANISERS,
            "POST",
            "event-players event-finish",
            [w.tiers.pk],
            {"competition": None, "players": []},
        ),
        (ORGANISERS, "POST", "event-start event-undo", [w.groups.pk], None),
        # No role here holds a player's key, or a sign-up link's.
        (set(), "GET", "me-state", [], None),
        (set(), "POST", "me-answer me-report me-confirm me-dispute", [w.home_table.pk], None),
        (set(), "POST", "sign-up", [], None),
        (ORGANISERS, "POST", "player-link", [player], None),
        (ORGANISERS, "GET", "night-answers", [night], None),
        (ORGANISERS, "GET", "club-reports", [club], None),
        (ORGANISERS, "POST", "table-count-report table-discard-report", [w.home_table.pk], None),
        (ORGANISERS, "POST", "sign-up-link-list", [], {"club": club}),
        (ORGANISERS, "GET", "sign-up-link-detail sign-up-link-requests", [w.sign_up_link.pk], None),
        (ORGANISERS, "PATCH", "sign-up-link-detail", [w.sign_up_link.pk], {"limit": 9}),
        (
            ORGANISERS,
            "POST",
            "sign-up-link-replace sign-up-link-accept sign-up-link-decline",
            [w.sign_up_link.pk],
            {"request": w.sign_up_link.sign_ups.first().pk},
        ),
        (CLUB, "GET", "night-results", [night], None),
        (ORGANISERS, "PUT DELETE", "table-totals", [table], {"totals": [10, 0, 0], "reason": "Misread"}),
        (ACCOUNTS, "POST", "club-list", [], {"name": "New"}),
        (ACCOUNTS, "POST", "club-accept", [], {"key": w.invitation}),
        (CLUB, "GET", "club-detail", [club], None),
        (OWNER, "PATCH", "club-detail", [club], {"name": "New"}),
        (ORGANISERS, "GET", "club-audit club-link", [club], None),
        (OWNER, "POST", "club-link club-invitations", [club], None),
        (OWNER, "DELETE", "club-invitations", [club], None),
        (OWNER, "GET", "club-download", [club], None),
        (OWNER, "POST", "club-delete", [club], {"name": w.club.name}),
        (ORGANISERS, "POST", "club-replace-codes", [club], None),
        (OWNER, "POST", "organiser-make-owner", [w.role.pk], None),
        (ORGANISERS, "POST", "club-roster", [club], {"text": "Eve"}),
        (ORGANISERS, "GET", "organiser-detail", [w.role.pk], None),
        (ORGANISERS, "DELETE", "organiser-detail", [w.role.pk], None),  # it is the deputy's own
        (ORGANISERS, "POST", "player-list", [], {"club": club, "name": "Eve"}),
        (CLUB, "GET", "player-detail player-history player-head-to-head", [player], None),
        (ORGANISERS, "PATCH", "player-detail", [player], {"name": "Eve"}),
        (ORGANISERS, "DELETE", "player-detail", [player], None),
        (ORGANISERS, "POST", "player-merge", [player], {"duplicate": w.players[6].pk}),
        (OWNER, "POST", "player-erase", [player], None),
        (ORGANISERS, "POST", "competition-list", [], {"club": club, "name": "New", "format": "season"}),
        (ACCOUNTS, "POST", "competition-join", [], {"code": w.cup.join_code}),
        (CLUB, "GET", "competition-detail competition-standings", [season], None),
        (ORGANISERS, "GET", "competition-export", [season, "rounds.csv"], None),
        (ORGANISERS, "PATCH", "competition-detail", [w.cup.pk], {"name": "New"}),
        (ORGANISERS, "DELETE", "competition-detail", [w.cup.pk], None),
        (ORGANISERS, "POST", "competition-start competition-code", [w.cup.pk], None),
        (ORGANISERS, "POST", "competition-finish competition-reopen", [season], None),
        (ORGANISERS, "PUT", "competition-seeding competition-absent", [w.cup.pk], {"entries": []}),
        (ORGANISERS, "POST", "entry-list", [], {"competition": w.bracket.pk, "player": player}),
        (CUP, "GET", "entry-detail", [w.entry.pk], None),
        (ORGANISERS | ENTRANT, "DELETE", "entry-detail", [w.entry.pk], None),
        (ORGANISERS, "POST", "entry-drop-out entry-reinstate", [w.entry.pk], None),
        (ORGANISERS, "GET DELETE", "entrant-detail", [entrant], None),
        (
            ORGANISERS,
            "POST",
            "wish-list",
            [],
            {"competition": season, "kind": "table", "player": player, "table": 1},
        ),
        (ORGANISERS, "GET DELETE", "wish-detail", [w.wish.pk], None),
        (ORGANISERS, "POST", "night-list night-weekly", [], when | {"weeks": 2}),
        (CLUB, "GET", "night-detail", [night], None),
        (ORGANISERS, "PATCH DELETE", "night-detail", [night], when),
        (ORGANISERS, "PUT", "night-attendance", [night], {"players": []}),
        (ORGANISERS, "GET POST PUT", "night-draft", [night], {"tables": []}),
        (ORGANISERS, "POST", "night-latecomer night-shorten", [night], {"player": player, "last_round": 5}),
        (ORGANISERS, "POST", "night-last-round night-close night-reopen", [night], None),
        (ORGANISERS, "POST", "sitting-list", [], {"night": night}),
        (CLUB, "GET", "sitting-detail", [w.sitting.pk], None),
        (ORGANISERS, "DELETE", "sitting-detail", [w.sitting.pk], None),
        (CLUB, "GET", "table-detail", [table], None),
        (CUP, "GET", "table-games", [series], None),
        (CUP, "GET", "table-game table-record", [series, 1], None),
        (ORGANISERS, "GET POST", "table-link", [table], None),
        (ORGANISERS, "POST", "table-rounds table-play-off", [table], {"cleared": [1], "through": [1]}),
        (ORGANISERS, "POST", "table-stop table-resume table-void", [table], None),
        (ORGANISERS, "POST", "table-leave table-substitute", [table], {"seat": 1, "player": player}),
        (ORGANISERS, "POST", "table-settle table-keep-both", [table], {"conflict": 1, "keep_saved": True}),
        (ORGANISERS, "POST", "table-preview", [table], sheet),
        (ORGANISERS, "PUT", "table-presence", [table], {"seat": 1, "left_after": None}),
        (ORGANISERS, "PUT", "table-sheet", [table], sheet),
        (ORGANISERS, "DELETE", "table-undo", [table, 1], None),
        (ORGANISERS, "GET POST DELETE", "table-online", [w.online_table.pk], None),
        (
            ORGANISERS,
            "POST",
            "table-replace-link table-start-clock table-stand-in table-guest table-pause",
            [w.online_table.pk],
            {"seat": 1, "bot": "greedy", "version": version},
        ),
        (ORGANISERS, "POST DELETE", "night-online", [night], None),
        (ORGANISERS, "POST", "night-pause", [night], None),
        (ANYONE, "POST", "friendlies", [], {"seats": ["person", "greedy"]}),
        # No role here holds a seat's key.
        (set(), "GET", "play-state play-record", [], None),
        (set(), "POST", "play-state play-again play-review play-rejoin", [], None),
        (set(), "POST DELETE", "play-stand-in play-connected", [], None),
        (LINK, "GET", "pad-table friendly-pad-table", [], None),
        (
            LINK,
            "POST",
            "pad-rounds pad-undo pad-settle pad-keep-both friendly-pad-rounds friendly-pad-undo "
            "friendly-pad-settle friendly-pad-keep-both",
            [],
            {"deal": 1, "cleared": [1], "conflict": 1, "keep_saved": True},
        ),
        (ACCOUNTS, "POST", "bot-list", [], source | {"name": "New"}),
        (ENTRANT, "GET DELETE", "bot-detail", [bot], None),
        (ENTRANT, "POST", "bot-versions bot-secret", [bot], source),
        (ORGANISERS | ENTRANT, "GET", "version-detail", [version], None),
        (ORGANISERS | ENTRANT, "GET", "version-log", [version, series], None),
        (ENTRANT, "POST", "version-trial", [version], None),
    ]
    return {
        (name, method): (who, arguments, body)
        for who, methods, names, arguments, body in rows
        for name in names.split()
        for method in methods.split()
    }
