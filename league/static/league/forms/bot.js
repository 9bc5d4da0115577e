// This script keeps the work in a bot's editor from being lost without a word, whichever way the bot is written.
import { all, make } from "../lib/dom.js";
import { gettext } from "../lib/language.js";

const note = make("p", "note error");
note.setAttribute("role", "alert");

// By itself, htmx shows nothing when a request fails.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, (event) => {
    note.textContent = gettext("The site did not answer, so nothing has changed. Check the wifi, and try again.");
    /** @type {HTMLElement} */ (event.target).closest("[hx-target]").before(note);
    note.scrollIntoView({ block: "nearest" });
  });
}
document.addEventListener("htmx:beforeRequest", () => note.remove());

/** @type {HTMLFormElement} */
const form = document.querySelector("main form");

const order = () => new FormData(form).getAll("order").join();
const orderAtFirst = order();

function hasUnsavedWork() {
  const box = form.querySelector("textarea");
  const wasRefused = form.querySelector(":scope > [role=alert], .errorlist") !== null;
  return wasRefused || (box ? box.value !== box.defaultValue : order() !== orderAtFirst);
}

for (const link of all("[data-way]")) {
  link.addEventListener("click", (event) => {
    const question = gettext("What you have changed here is not saved. Leave it?");
    if (hasUnsavedWork() && !confirm(question)) event.preventDefault();
  });
}

// A new bot keeps its name from one way to another.
document.addEventListener("click", (event) => {
  const link = /** @type {HTMLElement} */ (event.target).closest("a");
  const name = new FormData(form).get("name");
  if (!link?.matches("[data-way], #edit-python") || name === null) return;
  const address = new URL(link.href);
  address.searchParams.set("name", String(name));
  link.href = address.href;
});
