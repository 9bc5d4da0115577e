// A table's code lets the phone that scanned it follow the club.
import { authorisation } from "./pad-api.js";
import * as storage from "./storage.js";

const PREFIX = "code ";

// Resolves to the site's answer: `club` is null if it is private, and `isNew` is true if the phone has just been let in.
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

// Revoking one code shuts out every phone that followed by a code. Those whose own still works get back in.
export async function followAgain() {
  for (const name of storage.names().filter((each) => each.startsWith(PREFIX))) {
    const { isNew, isRefused } = await followClub(storage.read(name));
    if (isRefused) storage.remove(name);
    if (isNew) location.reload();
  }
}
