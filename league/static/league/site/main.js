// Every page loads these small enhancements.
import { all, byId } from "../lib/dom.js";
import { language, ngettext } from "../lib/language.js";
import * as storage from "../lib/storage.js";

const DOUBLE_TAP_MS = 3000;
const SAVE_DELAY_MS = 700;

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const sendsNothing = event.submitter?.getAttribute("formmethod") === "dialog";
  if (sendsNothing) return;
  // A second tap while the first request is on its way would submit the form twice.
  const isDoubleTap = form.sentAt !== undefined && event.timeStamp - form.sentAt < DOUBLE_TAP_MS;
  if (isDoubleTap) {
    event.preventDefault();
    return;
  }
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    return;
  }
  form.sentAt = event.timeStamp;
});

// The key of a seat comes after the #. A redirect keeps that part of the form's address, and the site never sees it.
for (const form of /** @type {HTMLFormElement[]} */ (all("form.languages"))) {
  form.addEventListener("submit", () => {
    form.action = form.action.split("#")[0] + location.hash;
  });
}

// Save appears where Preview was, so a second tap on Preview would land on it.
for (const save of all("[data-after-a-look]")) {
  save.setAttribute("disabled", "");
  setTimeout(() => save.removeAttribute("disabled"), SAVE_DELAY_MS);
}

// A new club starts in its organiser's time zone.
for (const select of /** @type {HTMLSelectElement[]} */ (all("[data-local-zone] [name=time_zone]"))) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const isOffered = [...select.options].some((option) => option.value === zone);
  if (isOffered) select.value = zone;
}

for (const time of /** @type {HTMLTimeElement[]} */ (all("time[data-local]"))) {
  time.textContent = new Date(time.dateTime).toLocaleString(language(), { dateStyle: "full", timeStyle: "short" });
}

function showAttendanceCount() {
  const count = all("[name=here]:checked").length;
  byId("ticked", HTMLOutputElement).value = ngettext("%(count)s here", "%(count)s here", count);
}

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "here") showAttendanceCount();
});

for (const button of all("[data-tick]")) {
  button.addEventListener("click", () => {
    const ticksEveryone = button.dataset.tick === "all";
    for (const box of all("[name=here]")) Object.assign(box, { checked: ticksEveryone });
    showAttendanceCount();
  });
}

for (const button of all("[data-print]")) button.addEventListener("click", () => print());

if (document.querySelector("[data-share]")) import("./share-buttons.js");
if (document.querySelector("[data-name-hint]")) import("../forms/name-hint.js");
if (document.getElementById("mine")) import("./my-players.js");
const [lacksKey] = all("[data-not-found], [data-lacks-key]");
if (lacksKey) import("../lib/club-access.js").then(({ followAgain }) => followAgain(lacksKey.dataset.club));
// This page shows a secret that was just made. A reload must fetch the page, and not make another.
if (document.querySelector("[data-made-once]")) history.replaceState(null, "", location.href);

function hasUnsentRounds() {
  return storage.names().some((name) => name.startsWith("outbox "));
}

// A score pad may have been closed before it could send its rounds, so every other page sends them too.
const isScorePad = document.getElementById("pad") !== null;
if (!isScorePad && hasUnsentRounds()) {
  import("../pad/outbox.js").then((outbox) => {
    outbox.retryShutOut();
    outbox.keepSending();
  });
}
