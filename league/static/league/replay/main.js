// The replay viewer. It plays the game's record.
import { drawTable } from "../cards/table.js";
import { framesOf } from "./frames.js";

const MS_PER_FRAME_AT_NORMAL_SPEED = 900;
const END_OF_DEAL_PAUSE_IN_FRAMES = 3;
const ADDRESS_UPDATE_DELAY_MS = 200;

const byId = (id) => document.getElementById(id);
const root = byId("replay");
const response = await fetch(root.dataset.record);
const record = await response.json();
const frames = framesOf(record, JSON.parse(byId("winners").textContent));
const lastIndex = frames.length - 1;

// The frames after which somebody had a real choice.
const decisions = JSON.parse(byId("decisions").textContent).map(([deal, move]) => indexOfMoment(deal, move));

let currentIndex = 0;
let playTimer = null;
let addressTimer = null;

function msPerFrame() {
  return MS_PER_FRAME_AT_NORMAL_SPEED / byId("speed").value;
}

function choiceAfter(index) {
  // A reshuffle can come between the choice of the stock and the draw. It has no seat.
  const next = frames.slice(index + 1).find((frame) => frame.seat >= 0);
  const holdsAWild = Boolean(frames[index].hands[next.seat]);
  return `${record.players[next.seat]} must choose ${holdsAWild ? "where the wild goes" : "a pile"}.`;
}

// An index beyond either end shows the frame at that end.
function show(index) {
  const previousIndex = currentIndex;
  currentIndex = Math.max(0, Math.min(lastIndex, index));
  const isOneStepForward = index === previousIndex + 1 && index <= lastIndex;
  const frame = frames[currentIndex];

  drawTable(byId("felt"), record, frame, { frameMs: isOneStepForward ? msPerFrame() : 0 });

  const isAChoice = playTimer === null && decisions.includes(currentIndex);
  byId("caption").textContent = isAChoice ? `${frame.caption} ${choiceAfter(currentIndex)}` : frame.caption;
  byId("decision").disabled = !decisions.some((decision) => decision > currentIndex);
  byId("moment").value = currentIndex;
  byId("deal").value = frame.deal;
  byId("link").href = `#deal=${frame.deal}&move=${frame.move}`;
}

// Playing and moving about

function setPlaying(isPlaying) {
  clearTimeout(playTimer);
  playTimer = null;
  if (isPlaying) {
    const pauseInFrames = frames[currentIndex].endsDeal ? END_OF_DEAL_PAUSE_IN_FRAMES : 1;
    playTimer = setTimeout(playNextFrame, msPerFrame() * pauseInFrames);
  }
  byId("play").textContent = isPlaying ? "Pause" : "Play";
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
  addressTimer = setTimeout(() => history.replaceState(null, "", byId("link").hash), ADDRESS_UPDATE_DELAY_MS);
}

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

// The index of the last frame at or before a move of a deal. Move 0 is the dealing itself.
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

// Controls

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
  const pressesButton = event.key === " " && event.target.matches("button");
  const isForFocusedControl = pressesButton || event.target.matches("select");
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (!action || isForFocusedControl || hasModifier) return;
  event.preventDefault();
  action();
});
byId("play").addEventListener("click", togglePlaying);
byId("decision").addEventListener("click", goToNextDecision);
byId("back").addEventListener("click", stepBack);
byId("forward").addEventListener("click", stepForward);
byId("moment").addEventListener("input", ({ target }) => pauseAt(Number(target.value)));
byId("deal").addEventListener("change", ({ target }) => pauseAt(indexOfMoment(Number(target.value))));
byId("link").addEventListener("click", ({ target }) => navigator.clipboard?.writeText(target.href));
addEventListener("hashchange", goToMomentInAddress);

byId("moment").max = lastIndex;
for (const [index, deal] of record.deals.entries()) {
  const isBlocked = deal.cleared.length === 0;
  const label = isBlocked ? `Round ${deal.round} (blocked)` : `Round ${deal.round}`;
  byId("deal").append(new Option(label, index + 1));
}
root.hidden = false;
show(0);
goToMomentInAddress();
