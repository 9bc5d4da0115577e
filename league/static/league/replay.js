// The replay viewer. It needs nothing but the game's record. replay-frames.js describes the frames that it draws.
import { make } from "./elements.js";
import { cellPlace, face, framesOf, handPlace } from "./replay-frames.js";

const MS_PER_FRAME_AT_NORMAL_SPEED = 900;
const END_OF_DEAL_PAUSE_IN_FRAMES = 3;
const FLIGHT_SHARE_OF_FRAME = 0.7;
const TURN_SHARE_OF_FLIGHT = 0.4;
const ADDRESS_UPDATE_DELAY_MS = 200;
const FACE_DOWN = { look: "down", label: "face down" };
const NO_CARD = { look: "empty", label: "no card" };

const byId = (id) => document.getElementById(id);
const root = byId("replay");
const response = await fetch(root.dataset.record);
const record = await response.json();
const frames = framesOf(record);
const lastIndex = frames.length - 1;
const sideCount = record.deals[0].layouts.length;
const copiesPerSide = record.players.length / sideCount;
const largestLayout = Math.max(record.rules.first_layout, record.rules.last_layout);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

// The frames after which somebody had a real choice.
const decisions = JSON.parse(byId("decisions").textContent).map(([deal, move]) => indexOfMoment(deal, move));

let currentIndex = 0;
let playTimer = null;
let addressTimer = null;
// The card elements now on the page, by the place names that flights use.
let cardsByPlace = {};

// Drawing

// `appearance` is FACE_DOWN, NO_CARD or a result of `face`. Only a card in a layout has a `position`.
function drawCard(place, appearance, position) {
  const element = make("span", `card ${appearance.look}`);
  if (appearance.rank) {
    element.dataset.rank = appearance.rank;
    element.dataset.suit = appearance.suit;
  }
  if (position) element.dataset.position = position;
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", position ? `Position ${position}: ${appearance.label}` : appearance.label);
  cardsByPlace[place] = element;
  return element;
}

function drawLayout(cards, side, copy) {
  const size = cards.length / copiesPerSide;
  const layout = make("div", "layout");
  for (let index = 0; index < largestLayout; index += 1) {
    if (index < size) {
      const cell = copy * size + index;
      const appearance = cards[cell] ? face(cards[cell]) : FACE_DOWN;
      layout.append(drawCard(cellPlace(side, cell), appearance, index + 1));
    } else {
      // Unused positions keep their room, so that the table does not jump about between rounds.
      layout.append(make("span", "card unused"));
    }
  }
  return layout;
}

function drawSideHeader(side, points, isCleared) {
  const players = record.players.filter((_, seat) => seat % sideCount === side);
  const names = [...new Set(players)].join(" & ");
  const score = isCleared ? `✓ ${points} pts` : `${points} pts`;
  return make("header", "", make("strong", "", names), make("span", "", score));
}

function drawSide(frame, side) {
  const cards = frame.layouts[side];
  const isCleared = cards.every(Boolean);
  const isActing = frame.seat % sideCount === side;
  const section = make("section", "side", drawSideHeader(side, frame.points[side], isCleared));
  section.classList.toggle("acting", isActing);
  section.classList.toggle("cleared", isCleared);
  for (let copy = 0; copy < copiesPerSide; copy += 1) section.append(drawLayout(cards, side, copy));
  return section;
}

function drawPile(place, appearance, label) {
  return make("div", "pile", drawCard(place, appearance), make("small", "", label));
}

function faceOrNoCard(name) {
  return name ? face(name) : NO_CARD;
}

function drawHand(frame, seat, label) {
  return drawPile(handPlace(seat), faceOrNoCard(frame.hands[seat]), label);
}

function drawPiles(frame) {
  const stock = drawPile("stock", frame.stock > 0 ? FACE_DOWN : NO_CARD, `Stock ${frame.stock}`);
  const discards = drawPile("discard", faceOrNoCard(frame.discards[frame.discards.length - 1]), "Discard");
  const piles = make("div", "piles", stock, discards);
  if (record.rules.speed) {
    // In a speed game every player can hold a card at the same time.
    for (const seat of record.players.keys()) piles.append(drawHand(frame, seat, `Hand ${seat + 1}`));
  } else {
    piles.append(drawHand(frame, frame.seat, "In hand"));
  }
  return piles;
}

function msPerFrame() {
  return MS_PER_FRAME_AT_NORMAL_SPEED / byId("speed").value;
}

// The card is already drawn where it lands, so the animation starts it at its origin and slides it back.
function animateFlight({ from, to, turnsOver }) {
  const card = cardsByPlace[to];
  const start = cardsByPlace[from].getBoundingClientRect();
  const end = card.getBoundingClientRect();
  const atOrigin = `translate(${start.x - end.x}px, ${start.y - end.y}px)`;
  const keyframes = [];
  if (turnsOver) {
    keyframes.push({ transform: `${atOrigin} rotateY(90deg)` });
    keyframes.push({ transform: `${atOrigin} rotateY(0deg)`, offset: TURN_SHARE_OF_FLIGHT });
  } else {
    keyframes.push({ transform: atOrigin });
  }
  keyframes.push({ transform: "none" });
  card.style.zIndex = 1;
  card.animate(keyframes, { duration: msPerFrame() * FLIGHT_SHARE_OF_FRAME, easing: "ease-in-out" });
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

  cardsByPlace = {};
  const piles = drawPiles(frame);
  const sides = frame.layouts.map((_, side) => drawSide(frame, side));
  byId("felt").replaceChildren(piles, ...sides);
  for (const flight of frame.flights) {
    const landsInLayout = flight.to.startsWith("cell");
    if (landsInLayout) cardsByPlace[flight.to].classList.add("fresh");
    if (isOneStepForward && !reducedMotion.matches) animateFlight(flight);
  }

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
root.classList.toggle("crowded", record.players.length > 2);
root.hidden = false;
show(0);
goToMomentInAddress();
