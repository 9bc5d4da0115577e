// This module writes the words that are the same for every game. An organiser's page has only some of their elements.
import { byId } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/language.js";

/** Each is under its element's id. @type {() => Record<string, string>} */
function fixedWords() {
  return {
    "room-title": gettext("Tonight’s tables"),
    "room-back": gettext("← All tables"),
    "pad-blocked": gettext("Blocked deal"),
    "pad-undo": pgettext("the latest round", "Undo"),
    "pad-stranded-summary": gettext("Still no connection?"),
    "pad-unsent-heading": gettext("These are waiting on this phone."),
    "pad-unsent-advice": gettext("Show them to the organiser, who can type them in."),
    "pad-address-label": gettext("Or, if the site's address has changed, type the new one"),
    "pad-address-advice": gettext("The organiser's pages show it."),
    "pad-move-hint": gettext("The rounds go with you, and none is counted twice."),
    "pad-move-button": gettext("Go there with these rounds"),
  };
}

/** @type {() => void} */
export function drawFixedWords() {
  for (const [id, words] of Object.entries(fixedWords())) {
    const element = document.getElementById(id);
    if (element) element.textContent = words;
  }
  byId("pad").setAttribute("aria-label", gettext("Score pad"));
}
