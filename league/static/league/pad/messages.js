// These functions put a pad's players and rounds into words.
import { areOneSide, sideCount } from "./forecast.js";

/** @type {string[]} */
export const ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th"];

/** @type {(number: number, thing: string) => string} */
export function pluralise(number, thing) {
  return number === 1 ? `1 ${thing}` : `${number} ${thing}s`;
}

// A key is a button on the pad. A pair has one key, unless the next starter depends on which partner finished.
/** @type {(table: PadTable) => number} */
export function keyCount(table) {
  return table.options.next_starter === "winner" ? table.names.length : sideCount(table);
}

/** @type {(table: PadTable, step: number, seat: number) => string} */
function namesEvery(table, step, seat) {
  return table.names.filter((_, index) => index % step === (seat - 1) % step).join(" & ");
}

/** @type {(table: PadTable, seat: number) => string} */
export function keyName(table, seat) {
  return namesEvery(table, keyCount(table), seat);
}

/** @type {(table: PadTable, seat: number) => string} */
export function sideName(table, seat) {
  return namesEvery(table, sideCount(table), seat);
}

/** Partners can have different remarks, and then each is named. @type {(table: PadTable, seat: number) => string} */
export function sideRemark(table, seat) {
  const own = table.remarks.map((remark, index) => ({ remark, name: table.names[index] }));
  const ofSide = own.filter((_, index) => areOneSide(table, seat, index + 1));
  if (ofSide.every(({ remark }) => remark === ofSide[0].remark)) return ofSide[0].remark;
  return ofSide.flatMap(({ name, remark }) => (remark ? [`${name} ${remark}`] : [])).join(", ");
}

/** A name such as "Dev P." brings its own full stop. @type {(words: string) => string} */
export function sentence(words) {
  return words.endsWith(".") ? words : `${words}.`;
}

/** @type {(table: PadTable, cleared: number[]) => string} */
export function whoCleared(table, cleared) {
  if (cleared.length === 0) return "Blocked deal";
  return cleared.map((seat) => keyName(table, seat)).join(", then ");
}

// An item that was stored before items had `words` is described by the table's present names.
/** @type {(table: PadTable, item: OutboxItem) => string} */
export function describeItem(table, item) {
  return item.words ?? whoCleared(table, item.body.cleared);
}
