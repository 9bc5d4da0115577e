// This module words the remarks beside a player's name. Their codes are those of `competitions/models/remarks.py`.
import { gettext, ngettext, pgettext } from "../lib/language.js";
import { areOneSide } from "./forecast.js";

/** @type {Record<string, (values: MessageValues) => string>} */
const REMARKS = {
  seat_left: () => pgettext("seat_left", "left"),
  seat_absent: () => pgettext("seat_absent", "absent"),
  seat_walkover: () => pgettext("seat_walkover", "walkover"),
  seat_sat_out: () => pgettext("seat_sat_out", "sat out"),
  seat_withdrawn: () => pgettext("seat_withdrawn", "withdrawn"),
  seat_due_to_leave: (values) => pgettext("seat_due_to_leave", "leaves after round %(round)s", values),
  seat_not_come: () => pgettext("seat_not_come", "has not come"),
  seat_bot_playing: () => pgettext("seat_bot_playing", "a bot is playing for them"),
  seat_bot_stood_in: ({ bot, count }) =>
    ngettext(
      "the bot %(bot)s stood in for %(count)s round",
      "the bot %(bot)s stood in for %(count)s rounds",
      Number(count),
      { bot },
    ),
};

// The site's own words are used if the state is from an earlier release, or has a code from a later one.
/** @type {(table: PadTable, seat: number) => string} */
function seatRemark(table, seat) {
  const coded = table.coded_remarks?.filter((remark) => remark.seat === seat);
  if (!coded?.every(({ code }) => code in REMARKS)) return table.remarks[seat - 1];
  return coded.map(({ code, values }) => REMARKS[code](values)).join(", ");
}

/** Partners can have different remarks, and then each is named. @type {(table: PadTable, seat: number) => string} */
export function sideRemark(table, seat) {
  const own = table.names.map((name, index) => ({ name, remark: seatRemark(table, index + 1) }));
  const ofSide = own.filter((_, index) => areOneSide(table, seat, index + 1));
  if (ofSide.every(({ remark }) => remark === ofSide[0].remark)) return ofSide[0].remark;
  const remarked = ofSide.filter(({ remark }) => remark);
  return remarked.map((values) => gettext("%(name)s %(remark)s", values)).join(", ");
}
