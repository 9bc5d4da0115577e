// A phone keeps the site's latest state of each table, so that its pad can open with no wifi.
import * as storage from "../lib/storage.js";

// A state that lacks one of these is too old to draw. It is only a copy, so the pad waits for a fresh one.
const REQUIRED_FIELDS = ["first_rounds", "heading", "left_after", "links", "people", "remarks", "reports", "winners"];

/** @type {(tableId: string) => PadTable | null} */
export function readTable(tableId) {
  /** @type {PadTable | null} */
  const table = storage.read(`pad ${tableId}`);
  return table && REQUIRED_FIELDS.every((field) => field in table) ? table : null;
}

/** @type {(tableId: string, table: PadTable) => void} */
export function storeTable(tableId, table) {
  storage.write(`pad ${tableId}`, table);
}

/** @type {(tableId: string) => void} */
export function forgetTable(tableId) {
  storage.remove(`pad ${tableId}`);
}
