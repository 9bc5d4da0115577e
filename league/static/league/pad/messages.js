// How a pad names people and rounds. `table` is what the site last said.
import { areOneSide, sideCount } from "./forecast.js";

export const ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th"];

export function counted(number, thing) {
  return number === 1 ? `1 ${thing}` : `${number} ${thing}s`;
}

// A pair has one key, unless the next starter depends on which partner finished.
export function keyCount(table) {
  return table.options.next_starter === "winner" ? table.names.length : sideCount(table);
}

function namesEvery(table, step, seat) {
  return table.names.filter((_, index) => index % step === (seat - 1) % step).join(" & ");
}

export function keyName(table, seat) {
  return namesEvery(table, keyCount(table), seat);
}

export function sideName(table, seat) {
  return namesEvery(table, sideCount(table), seat);
}

// Partners can have different remarks, and then each is named.
export function sideRemark(table, seat) {
  const own = (table.remarks ?? []).map((remark, index) => ({ remark, name: table.names[index] }));
  const ofSide = own.filter((_, index) => areOneSide(table, seat, index + 1));
  if (ofSide.every(({ remark }) => remark === ofSide[0].remark)) return ofSide[0]?.remark;
  return ofSide.filter(({ remark }) => remark).map(({ name, remark }) => `${name} ${remark}`).join(", ");
}

// A name such as "Dev P." brings its own full stop.
export function sentence(words) {
  return words.endsWith(".") ? words : `${words}.`;
}

export function whoCleared(table, cleared) {
  if (cleared.length === 0) return "Blocked deal";
  return cleared.map((seat) => keyName(table, seat)).join(", then ");
}
