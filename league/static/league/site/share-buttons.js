// The button beside a link or some text copies it, or on a phone opens the share sheet.
import { all } from "../lib/dom.js";
import { pgettext } from "../lib/language.js";

/** @type {(button: HTMLElement) => Promise<void>} */
async function copy(button) {
  /** @type {HTMLInputElement} */ (button.previousElementSibling).select();
  // The clipboard's own API is missing on plain HTTP, which is what a laptop in a room serves.
  if (navigator.clipboard) await navigator.clipboard.writeText(button.dataset.share);
  else if (!document.execCommand("copy")) return;
  button.textContent = pgettext("a button that has copied some text", "Copied");
}

for (const button of all("[data-share]")) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    button.firstChild.textContent = pgettext("a button that shares some text", "Send");
    const shared = "isText" in button.dataset ? { text: button.dataset.share } : { url: button.dataset.share };
    // Closing the share sheet without choosing counts as an error.
    button.onclick = () => navigator.share(shared).catch(() => {});
  } else {
    button.onclick = () => copy(button);
  }
}
