// The home page links back to this phone's friendlies.
import { all } from "../lib/dom.js";
import { addressOfFriendly } from "../lib/resume.js";

for (const link of all("[data-friendly]")) {
  const href = addressOfFriendly(/** @type {FriendlyKind} */ (link.dataset.friendly));
  if (href) Object.assign(link, { href, hidden: false });
}
