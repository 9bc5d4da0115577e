// A ladder's standings are rendered once for a whole class. This script marks the reader's own bots in them.
import { all } from "../lib/dom.js";

function markOwnEntries() {
  for (const tag of /** @type {HTMLTemplateElement[]} */ (all("template[data-own-entry]"))) {
    for (const row of all(`tr[data-entry="${tag.dataset.ownEntry}"]:not(.own)`)) {
      row.classList.add("own");
      row.querySelector("th .hint").before(tag.content.cloneNode(true));
    }
  }
}

document.addEventListener("live-updated", markOwnEntries);
markOwnEntries();
