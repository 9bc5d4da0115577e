// These functions put a pad's table, players and rounds, and the site's refusals, into words.
import { gettext, language } from "../lib/language.js";
import { sideCount } from "./forecast.js";

/** A friendly has no organiser to turn to. @type {(table: PadTable) => boolean} */
export function isFriendly(table) {
  return table.table === null;
}

// A state that an earlier release stored has no numbers, and only the site's words.
/** @type {(table: PadTable) => string} */
export function headingOf(table) {
  const { number, sitting_number: sitting } = table;
  if (isFriendly(table)) return gettext("A friendly");
  if (!number || !sitting) return table.heading;
  if (table.is_at_a_night) return gettext("Table %(table)s, game %(game)s", { table: number, game: sitting });
  return gettext("Table %(table)s, stage %(stage)s", { table: number, stage: sitting });
}

/** @type {(game: CardGame) => string} */
export function gameTitle({ sitting_number: number, title }) {
  return number ? gettext("Game %(number)s", { number }) : title;
}

/** @type {(refusal: Refusal) => string} */
export function reasonOf({ detail = "", detail_by_language }) {
  return detail_by_language?.[language()] ?? detail;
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

/** @type {(table: PadTable, cleared: number[]) => string[]} */
export function keyNames(table, cleared) {
  return cleared.map((seat) => keyName(table, seat));
}

/** @type {(names: string[]) => string} */
function inTurn(names) {
  if (names.length === 0) return gettext("Blocked deal");
  return names.reduce((earlier, name) => gettext("%(earlier)s, then %(name)s", { earlier, name }));
}

/** @type {(table: PadTable, cleared: number[]) => string} */
export function whoCleared(table, cleared) {
  return inTurn(keyNames(table, cleared));
}

// Earlier releases stored the names as English `words`. The first stored none, so the present names are used.
/** @type {(table: PadTable, item: OutboxItem) => string} */
export function describeItem(table, { body, names, words }) {
  if (body.cleared.length === 0) return inTurn([]);
  return inTurn(names ?? words?.split(", then ") ?? keyNames(table, body.cleared));
}
