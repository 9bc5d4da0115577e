// This script says so when a button that fetches part of the page gets no answer, since htmx shows nothing.
import { make } from "../lib/dom.js";

const note = make("p", "note error", "The site did not answer, so nothing has changed. Check the wifi, and try again.");
note.setAttribute("role", "alert");

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, (event) => {
    /** @type {HTMLElement} */ (event.target).closest("[hx-target]").before(note);
    note.scrollIntoView({ block: "nearest" });
  });
}
document.addEventListener("htmx:beforeRequest", () => note.remove());
