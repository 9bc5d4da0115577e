// This script runs the big screen's clock, and fits each list to the screen, a page at a time if need be.
import { all, byId } from "../lib/dom.js";
import { gettext, language } from "../lib/language.js";

const PAGE_MS = 8000;
const SIZE_STEP = 0.96;
const SMALLEST_NAME_EM = 0.5;
const NAMES = "[data-fit] :is(li > span:not(.rank), .seat > :first-child, .line > span, .detail > span)";
const SMALLEST_DRAWING_REM = 0.6;
const isLargeScreen = matchMedia("(orientation: landscape) and (min-width: 700px)");

/** @type {(rem: number) => number} */
function inPixels(rem) {
  return rem * parseFloat(getComputedStyle(document.documentElement).fontSize);
}

// Every item gets the same cell, so one long name is cut short and does not shrink the others.
// `data-fit` is a cell's width and height in em, and then the smallest and largest type in rem.
/** @type {(list: HTMLElement) => { size: number, columns: number, rows: number }} */
function gridFor(list) {
  const [width, height, smallest, largest] = list.dataset.fit.split(" ").map(Number);
  for (let rem = largest; ; rem *= SIZE_STEP) {
    const size = inPixels(rem);
    const columns = Math.max(1, Math.floor(list.clientWidth / (width * size)));
    const rows = Math.max(1, Math.floor(list.clientHeight / (height * size)));
    if (columns * rows >= list.children.length || rem * SIZE_STEP < smallest) return { size, columns, rows };
  }
}

// A name that is too long for its cell gets smaller type by itself, before it is cut short.
/** @type {(name: HTMLElement) => void} */
function fitName(name) {
  name.style.fontSize = "";
  const share = name.clientWidth / name.scrollWidth;
  if (share < 1) name.style.fontSize = `${Math.max(SMALLEST_NAME_EM, share * SIZE_STEP)}em`;
}

// The page follows from the time, so that an update does not send the list back to its first.
// Standings have `data-leaders`, and show only as many as fit.
/** @type {(list: HTMLElement) => void} */
function fitList(list) {
  const items = all(":scope > *", list);
  if (items.length === 0) return;
  const grid = gridFor(list);
  const room = grid.columns * grid.rows;
  const pages = "leaders" in list.dataset ? 1 : Math.ceil(items.length / room);
  const perPage = Math.min(room, Math.ceil(items.length / pages));
  const columns = Math.ceil(perPage / grid.rows);
  // A short list is not stretched to more than half as tall again.
  const rows = Math.max(Math.ceil(perPage / columns), Math.ceil(grid.rows / 1.5));
  const page = Math.floor(Date.now() / PAGE_MS) % pages;
  list.style.fontSize = `${grid.size}px`;
  list.style.gridTemplate = `repeat(${rows}, minmax(0, 1fr)) / repeat(${columns}, minmax(0, 1fr))`;
  items.forEach((item, index) => {
    item.hidden = Math.floor(index / perPage) !== page;
  });
  list.nextElementSibling.textContent =
    pages > 1 ? gettext("Page %(page)s of %(pages)s", { page: page + 1, pages }) : "";
}

// A podium or a diagram cannot be paged. `data-shrink` is its largest type in rem.
/** @type {(box: HTMLElement) => void} */
function fitDrawing(box) {
  for (let rem = Number(box.dataset.shrink); rem > SMALLEST_DRAWING_REM; rem *= SIZE_STEP) {
    box.style.fontSize = `${rem}rem`;
    if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) return;
  }
}

function showEverything() {
  for (const box of all(`[data-fit], [data-shrink], ${NAMES}`)) box.style.cssText = "";
  for (const item of all("[data-fit] > *")) item.hidden = false;
  for (const count of all(".page-count")) count.textContent = "";
}

// With no connection, screen.css hides the clock, and the notice gives the time of the last contact.
function showTime() {
  const clock = byId("clock");
  const timeZone = clock.dataset.zone;
  /** @type {(ms: number) => string} */
  const formatTime = (ms) =>
    new Date(ms).toLocaleTimeString(language(), { hour: "2-digit", minute: "2-digit", timeZone });
  clock.textContent = formatTime(Date.now());
  const offlineNotice = byId("offline");
  if (!offlineNotice.hidden)
    offlineNotice.querySelector("time").textContent = formatTime(Number(offlineNotice.dataset.since));
  const elapsed = document.getElementById("elapsed");
  if (!elapsed) return;
  const minutes = Math.max(0, Math.floor((Date.now() - Date.parse(elapsed.dataset.since)) / 60000));
  elapsed.textContent = gettext("%(minutes)s min in", { minutes });
}

function draw() {
  showTime();
  if (!isLargeScreen.matches) {
    showEverything();
    return;
  }
  all("[data-fit]").forEach(fitList);
  all(NAMES).forEach(fitName);
  all("[data-shrink]").forEach(fitDrawing);
}

// If the club changes its language, an update brings the scene in the new one, but not the rest of the page.
function followLanguage() {
  if (byId("live").querySelector("header").lang !== language()) location.reload();
}

// The browser refuses on plain HTTP or a low battery, and the laptop's own settings then decide.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

draw();
stayAwake();
setInterval(draw, 1000);
addEventListener("resize", draw);
document.addEventListener("live-updated", draw);
document.addEventListener("live-updated", followLanguage);
document.addEventListener("live-lost", draw);
document.addEventListener("visibilitychange", stayAwake);
