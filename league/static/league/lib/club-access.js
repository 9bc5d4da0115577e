// A table's code lets the phone that scanned it follow the club.
import { authorisation } from "./requests.js";
import * as storage from "./storage.js";

const PREFIX = "code ";
const RELOAD_PAUSE_MS = 3000;

/** @type {(code: string) => Promise<ClubAccess>} */
export async function followClub(code) {
  try {
    const response = await fetch("/pad/follow/", { method: "POST", headers: authorisation(code) });
    if (!response.ok) return { isRefused: response.status === 403 };
    const answer = await response.json();
    if (answer.club) storage.write(PREFIX + answer.club, code);
    return answer;
  } catch {
    return { isOffline: true };
  }
}

// Revoking one code shuts out every phone that followed by a code. A phone whose own code still works gets back in.
// With no `club`, every code on this phone is tried.
/** @type {(club?: string) => Promise<void>} */
export async function followAgain(club) {
  // A browser that refuses the cookie would otherwise reload for ever.
  if (Date.now() - history.state?.followedAt < RELOAD_PAUSE_MS) return;
  const names = storage.names().filter((name) => (club ? name === PREFIX + club : name.startsWith(PREFIX)));
  for (const name of names) {
    const { isNew, isRefused } = await followClub(storage.read(name));
    if (isRefused) storage.remove(name);
    if (isNew) {
      history.replaceState({ followedAt: Date.now() }, "");
      location.reload();
    }
  }
}
