"""What can be wrong with a record, and where.

A number that points into a file is given as text, so that it is shown as the file has it.
"""

from games.messages import Message, Wording

#: A place in a record. None stands for the record as a whole.
Where = Message | None

# Translators: The place is one such as "Round 2, move 5", and the fault is a whole sentence.
_AT = Wording("record_fault_at", "%(place)s: %(fault)s")

# These are the places.
ROUND = Wording("record_round", "Round %(round)s")
ROUND_AND_DEAL = Wording("record_round_and_deal", "Round %(round)s (deal %(deal)s)")
# Translators: Here and in the next two, the round is a title such as "Round 2".
THE_DEAL = Wording("record_the_deal", "%(round)s, the deal")
MOVE = Wording("record_move", "%(round)s, move %(move)s")
AFTER_MOVE = Wording("record_after_move", "%(round)s, after move %(move)s")
THE_CHANGES = Wording("record_the_changes", "The changes")
THE_RESULT = Wording("record_the_result", "The result")

# These are found in reading a record.
TOO_LARGE = Wording("record_too_large", "A record can have %(most)s MB, and this is larger.")
EMPTY = Wording("record_empty", "The record is empty.")
CUT_OFF = Wording(
    "record_cut_off",
    "The record is cut off here, or is not JSON. %(problem)s at line %(line)s, column %(column)s.",
)
NOT_JSON = Wording("record_not_json", "The record cannot be read as JSON: %(problem)s.")
NO_OBJECT = Wording("record_no_object", "Expected an object with `%(key)s`, but found %(found)s.")
MISSING = Wording("record_key_missing", "`%(key)s` is missing.")
WRONG_TYPE: dict[type, Wording] = {
    dict: Wording("record_must_be_object", "`%(key)s` must be an object, not %(found)s."),
    list: Wording("record_must_be_list", "`%(key)s` must be a list, not %(found)s."),
    str: Wording("record_must_be_text", "`%(key)s` must be text, not %(found)s."),
    int: Wording("record_must_be_whole", "`%(key)s` must be a whole number, not %(found)s."),
}
WRONG_FORMAT = Wording("record_wrong_format", 'This is not a game record: its `format` is not "%(format)s".')
UNKNOWN_VERSION = Wording(
    "record_unknown_version",
    "This record has version %(version)s, and only versions %(first)s and %(second)s are known here.",
)
OPTIONS_MISSING = Wording("record_options_missing", "`rules` has no value for %(options)s.")
PLAYERS_NOT_NAMES = Wording("record_players_not_names", "`players` must be a list of names.")
RULES_REFUSED = Wording("record_rules_refused", "The record's rules are refused: %(reason)s")
SEATS_MISSING = Wording("record_seats_missing", "`first_rounds` and `left_after` need a value for each seat.")
PARTNERS_APART = Wording(
    "record_partners_apart", "Partners join together, so they need the same first round."
)
NOT_A_ROUND = Wording("record_not_a_round", "%(found)s in `%(key)s` is not the number of a round.")

# These are found in playing it through.
DEALS_STOP = Wording("record_deals_stop", "The record stops here, but the game is not over.")
MOVES_STOP = Wording("record_moves_stop", "The moves stop here, but the deal is not over.")
GAME_HAD_ENDED = Wording("record_game_had_ended", "The game ended with the round before.")
DEAL_HAD_ENDED = Wording("record_deal_had_ended", "The deal ended with the move before.")
WRONG_LAYOUTS = Wording("record_wrong_layouts", "The layouts must have %(sizes)s cards, not %(found)s.")
NOT_THE_SEEDS_DEAL = Wording("record_not_the_seeds_deal", "These are not the cards that the seed deals.")
NOT_THE_SEEDS_SHUFFLE = Wording(
    "record_not_the_seeds_shuffle", "This is not the shuffle that the seed gives."
)
NOT_THE_SEEDS_ORDER = Wording("record_not_the_seeds_order", "This is not the order that the seed gives.")
WRONG_BEAT = Wording(
    "record_wrong_beat", "A beat's order must list every seat once, and none that is out of the game."
)
ILLEGAL_MOVE = Wording("record_illegal_move", "%(found)s is not among the legal moves, %(moves)s.")
WRONG_VALUE = Wording("record_wrong_value", "By the rules `%(key)s` is %(expected)s, not %(found)s.")
NOT_CARDS = Wording("record_not_cards", "Expected a list of cards, but found %(found)s.")
NOT_A_CARD = Wording("record_not_a_card", "%(found)s is not a card.")
EXTRA_CARDS = Wording("record_extra_cards", "The cards are wrong: there are too many of %(extra)s.")
LACKING_CARDS = Wording("record_lacking_cards", "The cards are wrong: there are too few of %(lacking)s.")
EXTRA_AND_LACKING_CARDS = Wording(
    "record_extra_and_lacking_cards",
    "The cards are wrong: there are too many of %(extra)s, and too few of %(lacking)s.",
)


def at(where: Where, fault: Message) -> Message:
    """Return a message such as "Round 2, move 5: `card` is missing."."""
    return _AT(place=where, fault=fault) if where else fault
