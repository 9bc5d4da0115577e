// Taking waiting rounds to the site's new address. A browser keeps each address's storage apart, so they travel
// after the # of a link, which is never sent to any server.
import * as outbox from "./outbox.js";

const SEPARATOR = "&waiting=";
const PATHS = ["rounds/", "undo/"];

// An organiser's key is no secret, and scores with their sign-in. So a forged link must not be able to use one.
function mayTravel(item) {
  return PATHS.includes(item.path) && typeof item.key === "string" && /^[\w-]+$/.test(item.key) && !item.key.endsWith("-organiser");
}

// Returns null if what was typed is no address.
export function linkAt(typed, code) {
  const text = typed.replace(/\s/g, "");
  let site;
  try {
    site = new URL(/^https?:\/\//i.test(text) ? text : `${location.protocol}//${text}`);
  } catch {
    return null;
  }
  if (!site.port && site.protocol === location.protocol) site.port = location.port;
  const items = outbox.allItems().filter(mayTravel);
  return `${site.origin}/pad/#${code}${SEPARATOR}${encodeURIComponent(JSON.stringify(items))}`;
}

// Take in the rounds that the page's link has brought, and leave only the code in the link.
export function arrive() {
  const [code, luggage] = location.hash.slice(1).split(SEPARATOR);
  if (luggage === undefined) return;
  history.replaceState(null, "", `#${code}`);
  try {
    outbox.adopt(JSON.parse(decodeURIComponent(luggage)).filter(mayTravel));
  } catch {
    alert("The waiting rounds did not arrive whole. Go back, where they are still kept, and try again.");
  }
}
