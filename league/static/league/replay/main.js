// This is the entry point of the replay viewer, which plays a game's record.

import { spoken } from "../cards/faces.js";
import { drawTable } from "../cards/table.js";
import { byId, make } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/language.js";
import { framesOf } from "./frames.js";

const MS_PER_FRAME_AT_NORMAL_SPEED = 900;
const END_OF_DEAL_PAUSE_IN_FRAMES = 3;
const ADDRESS_UPDATE_DELAY_MS = 200;

const root = byId("replay");
const slider = byId("moment", HTMLInputElement);
const dealMenu = byId("deal", HTMLSelectElement);
const permalink = byId("link", HTMLAnchorElement);
const response = await fetch(root.dataset.record);
/** @type {GameRecord} */
const record = await response.json();
const frames = framesOf(record, JSON.parse(byId("winners").textContent));
const lastIndex = frames.length - 1;

/** Somebody had a real choice after each of these deals and moves. @type {[number, number][]} */
const moments = JSON.parse(byId("decisions").textContent);
const decisions = moments.map(([deal, move]) => indexOfMoment(deal, move));

let currentIndex = 0;
/** @type {number | null} */
let playTimer = null;
let addressTimer = 0;

function msPerFrame() {
  return MS_PER_FRAME_AT_NORMAL_SPEED / Number(byId("speed", HTMLSelectElement).value);
}

/** @type {(index: number) => string} */
function choiceAfter(index) {
  // A reshuffle can come between the choice of the stock and the draw. It has no seat.
  const next = frames.slice(index + 1).find((frame) => frame.seat >= 0);
  const holdsAWild = Boolean(frames[index].hands[next.seat]);
  const name = record.players[next.seat];
  return holdsAWild
    ? gettext("%(name)s must choose where the wild goes.", { name })
    : gettext("%(name)s must choose a pile.", { name });
}

/** @type {(words: string) => void} */
function setCaption(words) {
  const heard = spoken(words);
  const seen = Object.assign(make("span", "", words), { ariaHidden: "true" });
  const children = heard === words ? [words] : [seen, make("span", "unseen", heard)];
  byId("caption").replaceChildren(...children);
}

/** An index beyond either end shows the frame at that end. @type {(index: number) => void} */
function show(index) {
  const previousIndex = currentIndex;
  currentIndex = Math.max(0, Math.min(lastIndex, index));
  const isOneStepForward = index === previousIndex + 1 && index <= lastIndex;
  const frame = frames[currentIndex];

  drawTable(byId("felt"), record, frame, { frameMs: isOneStepForward ? msPerFrame() : 0 });

  const isAChoice = playTimer === null && decisions.includes(currentIndex);
  setCaption(isAChoice ? `${frame.caption} ${choiceAfter(currentIndex)}` : frame.caption);
  byId("decision", HTMLButtonElement).disabled = !decisions.some((decision) => decision > currentIndex);
  slider.value = String(currentIndex);
  dealMenu.value = String(frame.deal);
  permalink.href = `#deal=${frame.deal}&move=${frame.move}`;
}

/** @type {(isPlaying: boolean) => void} */
function setPlaying(isPlaying) {
  clearTimeout(playTimer);
  playTimer = null;
  if (isPlaying) {
    const pauseInFrames = frames[currentIndex].endsDeal ? END_OF_DEAL_PAUSE_IN_FRAMES : 1;
    playTimer = setTimeout(playNextFrame, msPerFrame() * pauseInFrames);
  }
  byId("play").textContent = isPlaying ? pgettext("replay button", "Pause") : pgettext("replay button", "Play");
  // Captions are not announced during play, because a screen reader cannot keep up.
  byId("caption").ariaLive = isPlaying ? "off" : "polite";
  if (!isPlaying) updateAddressSoon();
}

function playNextFrame() {
  show(currentIndex + 1);
  setPlaying(currentIndex < lastIndex);
}

// Browsers limit how often the address may change, so it changes only once the viewer has stopped on a frame.
function updateAddressSoon() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", permalink.hash), ADDRESS_UPDATE_DELAY_MS);
}

/** @type {(index: number) => void} */
function pauseAt(index) {
  clearTimeout(playTimer);
  playTimer = null;
  show(index);
  setPlaying(false);
}

function togglePlaying() {
  const wasPlaying = playTimer !== null;
  if (!wasPlaying && currentIndex === lastIndex) show(0);
  setPlaying(!wasPlaying);
}

// Find the last frame at or before a move of a deal. Move 0 is the dealing itself.
/** @type {(deal: number, move?: number) => number} */
function indexOfMoment(deal, move = 0) {
  return frames.findLastIndex((frame) => frame.deal < deal || (frame.deal === deal && frame.move <= move));
}

function stepBack() {
  pauseAt(currentIndex - 1);
}

function stepForward() {
  pauseAt(currentIndex + 1);
}

// From the middle of a deal this goes to its start, and from its start to the deal before.
function goToPreviousDeal() {
  const frame = frames[currentIndex];
  const deal = frame.move === 0 ? frame.deal - 1 : frame.deal;
  pauseAt(indexOfMoment(deal));
}

function goToNextDeal() {
  pauseAt(indexOfMoment(frames[currentIndex].deal + 1));
}

function goToNextDecision() {
  pauseAt(decisions.find((decision) => decision > currentIndex) ?? currentIndex);
}

function goToMomentInAddress() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  if (!parameters.has("deal")) return;
  const deal = Number(parameters.get("deal"));
  const move = Number(parameters.get("move"));
  pauseAt(indexOfMoment(deal, move));
}

/** @type {Record<string, () => void>} */
const ACTIONS_BY_KEY = {
  " ": togglePlaying,
  ArrowLeft: stepBack,
  ArrowRight: stepForward,
  p: goToPreviousDeal,
  n: goToNextDeal,
  d: goToNextDecision,
  Home: () => pauseAt(0),
  End: () => pauseAt(lastIndex),
};
document.addEventListener("keydown", (event) => {
  const action = ACTIONS_BY_KEY[event.key];
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  const isForFocusedControl = pressesButton || event.target instanceof HTMLSelectElement;
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (!action || isForFocusedControl || hasModifier) return;
  event.preventDefault();
  action();
});
byId("play").addEventListener("click", togglePlaying);
byId("decision").addEventListener("click", goToNextDecision);
byId("back").addEventListener("click", stepBack);
byId("forward").addEventListener("click", stepForward);
slider.addEventListener("input", () => pauseAt(Number(slider.value)));
dealMenu.addEventListener("change", () => pauseAt(indexOfMoment(Number(dealMenu.value))));
permalink.addEventListener("click", () => navigator.clipboard?.writeText(permalink.href));
addEventListener("hashchange", goToMomentInAddress);

slider.max = String(lastIndex);
for (const [index, deal] of record.deals.entries()) {
  const isBlocked = deal.cleared.length === 0;
  const values = { number: deal.round };
  const label = isBlocked ? gettext("Round %(number)s (blocked)", values) : gettext("Round %(number)s", values);
  dealMenu.append(new Option(label, String(index + 1)));
}
root.hidden = false;
show(0);
goToMomentInAddress();
