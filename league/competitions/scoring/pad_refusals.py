"""Why the site refuses what a score pad sends.

They are worded only when they are read, because the API gives a pad each refusal in every language.
"""

from games.messages import Wording

CLEARED_WHEN_BLOCKED = Wording("pad_cleared_when_blocked", "Nobody clears in a blocked deal.")
NO_RESULT = Wording("pad_no_result", "Say who cleared, or that the deal was blocked.")
NOT_THE_NEXT_DEAL = Wording(
    "pad_not_the_next_deal", "This is deal %(deal)s, but the table's next is %(next)s. It was not saved."
)
SAVED_DIFFERENTLY = Wording(
    "pad_saved_differently",
    "Round %(round)s has already been saved differently. Both are kept until someone chooses.",
)
NO_MORE_DEALS = Wording(
    "pad_no_more_deals",
    "A game can have %(count)s deal. End this one.",
    "A game can have %(count)s deals. End this one.",
)
TOO_MANY_DEALS = Wording(
    "pad_too_many_deals", "A game can have %(count)s deal.", "A game can have %(count)s deals."
)
TOO_MANY_CONFLICTS = Wording(
    "pad_too_many_conflicts",
    "This table has %(count)s conflict. Settle it first.",
    "This table has %(count)s conflicts. Settle them first.",
)
ALREADY_SETTLED = Wording("pad_already_settled", "Somebody has already settled this.")
# Translators: The advice is a whole sentence.
ENDS_TOO_SOON = Wording("pad_ends_too_soon", "The game would then end before its later rounds. %(advice)s")
OTHER_PEOPLE = Wording("pad_other_people", "Other people sit at this table now.")

UNDO_OF_AN_EARLIER_ROUND = Wording(
    "pad_undo_of_an_earlier_round",
    "Only the latest round can be undone, and this is not it. Nothing was changed.",
)
UNDO_IN_A_CONFLICT = Wording(
    "pad_undo_in_a_conflict", "A round cannot be undone while two phones disagree about it."
)
UNDO_WHEN_VOID = Wording("pad_undo_when_void", "A round cannot be undone while its game is not counted.")

PLAYING_IN_A_GAME = Wording(
    "pad_playing_in_a_game",
    "%(name)s is now playing at game %(sitting)s table %(table)s, and cannot be at two tables.",
)
PLAYING_IN_A_STAGE = Wording(
    "pad_playing_in_a_stage",
    "%(name)s is now playing at stage %(sitting)s table %(table)s, and cannot be at two tables.",
)
# Translators: The reason is a whole sentence.
CANNOT_START_AGAIN = Wording(
    "pad_cannot_start_again",
    "%(reason)s So this game cannot start again, but the organiser can correct its sheet.",
)
