// An online game, for a player or a watcher. The site decides everything, and this page shows it step by step.
import { cardAt, drawTable } from "../cards/table.js";
import { refill, make } from "../lib/dom.js";
import { followClub } from "../lib/club-access.js";
import { noteFriendly } from "./resume.js";
import { bannerFor, dealOut, shake, throwConfetti, wave } from "./effects.js";
import { endingPanel, showReview } from "./ending.js";
import { mustWait, openLine } from "./connection.js";
import { listenToKeys, offerMoves, offeredButtons, placeOf, promptFor } from "./moves.js";
import { faultNotes, notesFor } from "./notes.js";
import { pauseAfter } from "./pace.js";
import { Playback, frameOf, gameOf } from "./steps.js";
import * as storage from "../lib/storage.js";

const RESEND_MS = 1500;
const TICK_MS = 500;
const URGENT_SECONDS = 5;
const MOST_LOG_LINES = 30;

const part = (name) => document.getElementById(`game-${name}`);
const root = document.getElementById("game");
const felt = document.getElementById("felt");
const caption = document.getElementById("caption");
const pageTitle = document.title;
const parameters = new URLSearchParams(location.search);
const key = root.dataset.watch ? null : location.hash.slice(1);
const hintsAreOn = parameters.has("hints");
const playback = new Playback();

let state = null; // what the site last said
let trouble = {};
let timer = null; // while a frame is being held on show
let stillSince = Date.now();
let moveBy = null;
let sending = null; // the move that is on its way
let hintedStep = null;
let hasEnded = false;
let isReviewing = false;

const ownSeat = () => (state.seat === null ? null : state.seat - 1);
const ownSide = () => (state.seat === null ? null : ownSeat() % playback.frame.layouts.length);
const isCaughtUp = () => timer === null && playback.backlog === 0;
const isAsked = () => isCaughtUp() && state.moves.length > 0 && sending?.step !== state.step && !trouble.shutOut;

// Showing the game

function onState(next) {
  const isFirst = state === null;
  if (next.step !== state?.step) trouble.refusal = "";
  state = next;
  moveBy = state.seconds_left === null ? null : Date.now() + 1000 * state.seconds_left;
  if (isFirst) setUp();
  if (state.is_friendly && state.seat !== null) noteFriendly(state.over);
  const isFirstSight = !history.state?.hasSeenGame && !state.over;
  history.replaceState({ hasSeenGame: true }, "");
  if (!playback.take(state, isFirstSight)) {
    clearTimeout(timer);
    timer = null;
  }
  if (timer === null) showNext();
}

function setUp() {
  const own = state.players[ownSeat()];
  part("title").textContent = own ? `${own.name} · ${state.title}` : state.title;
  root.classList.toggle("coloured", state.preset === "kids");
  part("rules").href = `/play/rules/?${new URLSearchParams({ preset: state.preset, options: JSON.stringify(state.options) })}`;
  part("links").hidden = !parameters.has("links");
  part("links").href = `/play/links/${encodeURIComponent(parameters.get("links"))}/`;
  if (own && !state.is_friendly) followClub(key);
}

function showNext() {
  timer = null;
  if (playback.backlog === 0) {
    showPresent();
    return;
  }
  const game = gameOf(state);
  const frame = playback.advance(game);
  const pace = Number(part("pace").value);
  const { frameMs, holdMs } = pauseAfter(frame, { state, pace, hintsAreOn, moveBy, backlog: playback.backlog });
  draw(frame, frameMs);
  say(frame.caption, false);
  announce(frame);
  if (frame.isDealt) dealOut(frame, frameMs);
  for (const side of frame.justCleared) wave(frame, side);
  if (frame.justCleared.includes(ownSide())) throwConfetti();
  refill(part("banner"), bannerFor(game, frame, ownSide()));
  stillSince = Date.now();
  timer = setTimeout(showNext, holdMs);
  showEnding();
}

function draw(frame, frameMs = 0) {
  // The button that has the focus is about to go, and the next move's button takes it back from here.
  if (felt.contains(document.activeElement)) caption.focus({ preventScroll: true });
  part("table").hidden = false;
  drawTable(felt, gameOf(state), frame, { frameMs, ownSeat: ownSeat() });
  const ofPlanned = state.planned_rounds ? ` of ${state.planned_rounds}` : "";
  const isLastCall = state.last_call && frame.deal === state.table?.deal;
  part("round").textContent = isLastCall ? `Round ${frame.round}, the last` : `Round ${frame.round}${ofPlanned}`;
}

function say(words, isAsking) {
  caption.textContent = words;
  part("prompt").classList.toggle("asking", isAsking);
  part("hint").hidden = !isAsking || state.moves.length < 2 || !state.turn.hint || hint() !== null;
  document.title = isAsking ? `Your turn · ${pageTitle}` : pageTitle;
}

function hint() {
  const isWanted = hintsAreOn || hintedStep === state.step;
  return isWanted && state.moves.length > 1 ? state.turn.hint : null;
}

// The table as the site has it now, with this player's moves on offer.
function showPresent() {
  part("banner").replaceChildren();
  showEnding();
  showNotes();
  if (!state.table) return;
  const focused = document.activeElement.dataset?.move;
  const frame = { ...frameOf(state.table), seat: state.turn ? state.turn.seat - 1 : undefined };
  playback.frame = frame;
  draw(frame);
  if (isAsked()) {
    offerMoves(state, frame, { hint: hint(), onMove: move });
    say(promptFor(state, frame, hint()), true);
    log(caption.textContent);
    const buttons = offeredButtons();
    const hasFocus = [caption, part("hint"), document.body].includes(document.activeElement);
    if (hasFocus) (buttons.find((button) => button.dataset.move === focused) ?? buttons[0]).focus({ preventScroll: true });
  } else if (sending?.step === state.step) {
    cardAt(placeOf(sending.move, state, frame)).classList.add("chosen");
    say("", false);
  } else {
    const isWaiting = state.turn && state.turn.seat !== state.seat;
    say(isWaiting ? `Waiting for ${state.players[state.turn.seat - 1].name}` : "", false);
  }
}

// A screen reader cannot keep up with every step, so of the others' turns it hears only how each ends.
function announce(frame) {
  const isOwn = frame.seat === ownSeat();
  if (frame.isDealt || frame.outcome || (isOwn && !state.options.speed)) {
    log(frame.caption);
  } else if (frame.action === "discard" && !state.options.speed) {
    const toGo = frame.layouts[frame.seat % frame.layouts.length].filter((card) => !card).length;
    log(`${frame.caption} ${toGo} to go.`);
  }
}

function log(words) {
  if (part("log").lastChild?.textContent === words) return;
  part("log").append(make("p", "", words));
  if (part("log").children.length > MOST_LOG_LINES) part("log").firstChild.remove();
}

function showEnding() {
  const isOver = state.over && isCaughtUp();
  const replayPath = root.dataset.replay ?? `/play/replay/${state.watch_key}/`;
  const askForReview = async () => {
    if (isReviewing) return;
    isReviewing = true;
    await showReview(part("review"), line, replayPath);
    isReviewing = false;
  };
  refill(part("ending"), isOver ? endingPanel(state, gameOf(state), { replayPath, playAgain, askForReview }) : []);
  part("prompt").hidden = isOver;
  if (!isOver) part("review").replaceChildren();
  if (isOver && !hasEnded) {
    part("ending").querySelector("h2").focus({ preventScroll: true });
    scrollTo(0, 0);
    if (state.players[ownSeat()]?.won) throwConfetti();
  }
  hasEnded = isOver;
}

function showNotes() {
  const waitedMs = state && isCaughtUp() ? Date.now() - stillSince : 0;
  refill(part("notes"), notesFor(state, trouble, { waitedMs, playOnWithout, takeSeatBack }));
  refill(part("faults"), state ? faultNotes(state) : []);
  // A seat's way out is to start a friendly, which is no help to someone at a club's table.
  const isSeatedAtClub = key !== null && state?.is_friendly === false;
  part("way-out").hidden = !trouble.shutOut || isSeatedAtClub;
}

function showClock() {
  const isRunning = moveBy !== null && isCaughtUp() && !trouble.isOffline;
  const seconds = Math.max(0, Math.ceil((moveBy - Date.now()) / 1000));
  part("clock").textContent = isRunning ? `${seconds} s` : "";
  part("clock").classList.toggle("urgent", isRunning && seconds <= URGENT_SECONDS);
}

function onTrouble(news) {
  const hasBeenShutOut = news.shutOut && !trouble.shutOut;
  trouble = { ...trouble, ...news };
  showNotes();
  if (hasBeenShutOut && state && isCaughtUp()) showPresent();
}

// What the player does

function noteRefusal(answer) {
  trouble.refusal = answer && !answer.ok && answer.status !== 401 ? answer.data.detail : "";
  showNotes();
}

// A move names its step, so it is safe to send it until the site has answered.
async function move(chosen) {
  if (!isAsked()) return;
  const body = { step: state.step, move: chosen };
  sending = body;
  showPresent();
  let answer = await line.send("", body);
  while (mustWait(answer) && state.step === body.step) {
    await new Promise((resolve) => setTimeout(resolve, RESEND_MS));
    answer = await line.send("", body);
  }
  if (sending === body) sending = null;
  if (answer && !answer.ok) {
    noteRefusal(answer);
    await line.poll();
    if (isCaughtUp()) showPresent();
  }
}

async function playAgain() {
  const answer = await line.send("again/");
  if (answer?.ok) location.hash = answer.data.next_key;
  else noteRefusal(answer);
}

async function playOnWithout() {
  noteRefusal(await line.send("stand-in/", { step: state.step }));
}

async function takeSeatBack() {
  noteRefusal(await line.send("stand-in/", undefined, "DELETE"));
}

function explainUselessDiscard() {
  const isForcedDraw = state && isAsked() && String(state.moves) === "stock";
  if (!isForcedDraw || state.table.discards.length === 0) return;
  shake(cardAt("discard"));
  say("You cannot use that card. Tap the glowing pile.", true);
  log(caption.textContent);
}

function onHint() {
  hintedStep = state.step;
  showPresent();
}

addEventListener("hashchange", () => location.reload());
part("pace").value = storage.read("pace") ?? "1";
part("pace").onchange = () => storage.write("pace", part("pace").value);
part("hint").onclick = onHint;
felt.addEventListener("click", ({ target }) => {
  if (target === cardAt("discard")) explainUselessDiscard();
});
listenToKeys();
setInterval(() => {
  showNotes();
  showClock();
}, TICK_MS);

const hasGame = key === null || /^[\w-]+$/.test(key);
const line = hasGame ? openLine({ key, watchUrl: root.dataset.watch, onState, onTrouble }) : null;
if (!hasGame) onTrouble({ shutOut: "This address has no game in it. Open the whole link that you were sent." });
