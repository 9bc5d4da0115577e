// This phone's unfinished friendly, which the home page leads back to.
import * as storage from "../lib/storage.js";

const STORED = "friendly in play";
// The site deletes a friendly this long after its last move.
const LASTS_MS = 24 * 60 * 60 * 1000;

export function noteFriendly(isOver) {
  if (!isOver) storage.write(STORED, { address: location.href, seenAt: Date.now() });
  else if (storage.read(STORED)?.address === location.href) storage.remove(STORED);
}

const wayBack = document.getElementById("friendly-in-play");
const friendly = storage.read(STORED);
if (wayBack && friendly && Date.now() - friendly.seenAt < LASTS_MS) {
  wayBack.href = friendly.address;
  wayBack.hidden = false;
}
