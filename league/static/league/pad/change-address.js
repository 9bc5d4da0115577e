// This module takes waiting rounds to the site's new address. A browser keeps each address's storage apart, so they
// are put after the # of a link, which is never sent to any server.
import { gettext } from "../lib/language.js";
import * as outbox from "./outbox.js";

const SEPARATOR = "&waiting=";
const PATHS = ["rounds/", "undo/"];

// An organiser's key is no secret, and scores with their sign-in. So a forged link must not be able to use one.
/** @type {(item: OutboxItem) => boolean} */
function isTransferable({ path, key }) {
  return PATHS.includes(path) && typeof key === "string" && /^[\w-]+$/.test(key) && !key.endsWith("-organiser");
}

/** The result is null if what was typed is not an address. @type {(typed: string, code: string) => string | null} */
export function linkToNewAddress(typed, code) {
  const text = typed.replace(/\s/g, "");
  let site;
  try {
    site = new URL(/^https?:\/\//i.test(text) ? text : `${location.protocol}//${text}`);
  } catch {
    return null;
  }
  if (!site.port && site.protocol === location.protocol) site.port = location.port;
  const items = outbox.allItems().filter(isTransferable);
  return `${site.origin}/pad/#${code}${SEPARATOR}${encodeURIComponent(JSON.stringify(items))}`;
}

/** Add the rounds in the page's link to the outbox, and leave only the code in the link. @type {() => void} */
export function importFromLink() {
  const [code, encodedItems] = location.hash.slice(1).split(SEPARATOR);
  if (encodedItems === undefined) return;
  history.replaceState(null, "", `#${code}`);
  try {
    outbox.importItems(JSON.parse(decodeURIComponent(encodedItems)).filter(isTransferable));
  } catch {
    alert(gettext("The waiting rounds did not arrive whole. Go back, where they are still kept, and try again."));
  }
}
