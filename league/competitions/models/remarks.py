"""The few words that stand beside a seat's name. The score pad words the same codes, in `pad/remarks.js`."""

from games.messages import Wording

LEFT = Wording("seat_left", "left")
ABSENT = Wording("seat_absent", "absent")
WALKOVER = Wording("seat_walkover", "walkover")
SAT_OUT = Wording("seat_sat_out", "sat out")
WITHDRAWN = Wording("seat_withdrawn", "withdrawn")
DUE_TO_LEAVE = Wording("seat_due_to_leave", "leaves after round %(round)s")
NOT_COME = Wording("seat_not_come", "has not come")
BOT_PLAYING = Wording("seat_bot_playing", "a bot is playing for them")
BOT_STOOD_IN = Wording(
    "seat_bot_stood_in",
    "the bot %(bot)s stood in for %(count)s round",
    "the bot %(bot)s stood in for %(count)s rounds",
)
