// A phone remembers the address of its latest friendly of each kind, so that the home page can lead back to it.
import * as storage from "./storage.js";

const STORED = { online: "friendly in play", pad: "friendly pad in play" };
// The site deletes a friendly this long after its last move or round.
const LASTS_MS = 24 * 60 * 60 * 1000;

/** @type {(kind: FriendlyKind) => { address: string, seenAt: number } | null} */
const stored = (kind) => storage.read(STORED[kind]);

/** Remember this page, or forget it once it is of no more use. @type {(kind: FriendlyKind, isOver: boolean) => void} */
export function rememberFriendly(kind, isOver) {
  if (!isOver) storage.write(STORED[kind], { address: location.href, seenAt: Date.now() });
  else if (stored(kind)?.address === location.href) storage.remove(STORED[kind]);
}

/** @type {(kind: FriendlyKind) => string | null} */
export function addressOfFriendly(kind) {
  const friendly = stored(kind);
  return friendly && Date.now() - friendly.seenAt < LASTS_MS ? friendly.address : null;
}
