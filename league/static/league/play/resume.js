// A phone remembers the address of its unfinished friendly, so that the home page can lead back to it.
import * as storage from "../lib/storage.js";

const STORED = "friendly in play";
// The site deletes a friendly this long after its last move.
const LASTS_MS = 24 * 60 * 60 * 1000;

/** @type {() => { address: string, seenAt: number } | null} */
const stored = () => storage.read(STORED);

/** @type {(isOver: boolean) => void} */
export function rememberFriendly(isOver) {
  if (!isOver) storage.write(STORED, { address: location.href, seenAt: Date.now() });
  else if (stored()?.address === location.href) storage.remove(STORED);
}

/** @type {() => string | null} */
export function unfinishedFriendly() {
  const friendly = stored();
  return friendly && Date.now() - friendly.seenAt < LASTS_MS ? friendly.address : null;
}
