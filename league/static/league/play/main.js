// This is the entry point of an online game's page. The site decides everything, and the page shows it step by step.

import { cardAt, drawTable } from "../cards/table.js";
import { followClub } from "../lib/club-access.js";
import { byId, updateChildren } from "../lib/dom.js";
import { gettext } from "../lib/language.js";
import { sleep } from "../lib/requests.js";
import { rememberFriendly } from "../lib/resume.js";
import * as storage from "../lib/storage.js";
import { callPlayer } from "./attention.js";
import { Clocks } from "./clocks.js";
import { connect, isPlayer, mustWait } from "./connection.js";
import { bannerFor, dealOut, shake, throwConfetti, wave } from "./effects.js";
import { endingPanel, showReview } from "./ending.js";
import { listenToKeys, offeredButtons, offerMoves, placeOf, promptFor } from "./moves.js";
import { narrate, say } from "./narration.js";
import { followNextGame, goBackIfAny } from "./next-game.js";
import { faultNotes, notesFor, waitingWords } from "./notes.js";
import { pauseAfter } from "./pace.js";
import { frameOf, gameOf, Playback } from "./steps.js";

const RESEND_MS = 1500;
const TICK_MS = 500;
// A move is not taken this soon after a skip, since it would be the second half of a double tap.
const DOUBLE_TAP_MS = 350;
// A small phone has room for about this many characters in the prompt, at its usual size.
const LONG_CAPTION = 90;

const part = (/** @type {string} */ name) => byId(`game-${name}`);
const root = byId("game");
const felt = byId("felt");
const caption = byId("caption");
const paceMenu = byId("game-pace", HTMLSelectElement);
const parameters = new URLSearchParams(location.search);
const key = root.dataset.watch ? null : location.hash.slice(1);
const hintsAreOn = parameters.has("hints");
const playback = new Playback();
const clocks = new Clocks();

/** This is the site's latest state of the game. @type {PlayState | null} */
let state = null;
/** @type {Problems} */
let problems = {};
/** This timer runs while a frame is held on show. @type {number | null} */
let timer = null;
let lastFrameAt = Date.now();
let skippedAt = 0;
/** This move is on its way to the site. @type {{ step: number, move: Move } | null} */
let sending = null;
let hintedStep = -1;
let hasEnded = false;
let isReviewing = false;
let hasRejoined = false;

const ownSeat = () => (state.seat === null ? null : state.seat - 1);
const ownSide = () => (state.seat === null ? null : ownSeat() % playback.frame.layouts.length);
const isCaughtUp = () => timer === null && playback.backlog === 0;
const isOwnTurn = () => isCaughtUp() && state.moves.length > 0 && sending?.step !== state.step && !problems.shutOut;

/** @type {(next: PlayState) => void} */
function onState(next) {
  const isFirst = state === null;
  if (next.step !== state?.step) problems.refusal = "";
  state = next;
  clocks.set(state);
  if (isFirst) setUp();
  if (key) followNextGame(key, state);
  if (state.is_friendly && state.seat !== null) rememberFriendly("online", state.over);
  const isFirstVisit = !history.state?.hasSeenGame && !state.over;
  history.replaceState({ hasSeenGame: true }, "");
  if (!playback.enqueue(state, isFirstVisit)) {
    clearTimeout(timer);
    timer = null;
  }
  if (document.hidden) skipToNow();
  else if (timer === null) showNext();
}

// Nobody sees a hidden tab's animation, and its timers are slow.
function skipToNow() {
  clearTimeout(timer);
  while (playback.backlog > 0) playback.advance(gameOf(state));
  showNext();
}

// A tap skips the others' steps. It stops at the player's own, and at the end of a round.
function skipOthersTurns() {
  const isOwnStep = playback.frame?.seat === ownSeat() && !playback.frame.outcome && !state.options.speed;
  if (timer === null || isOwnStep) return;
  clearTimeout(timer);
  skippedAt = Date.now();
  while (playback.canSkipNext(state)) narrate(playback.advance(gameOf(state)), state);
  showNext();
}

function setUp() {
  const own = state.players[ownSeat()];
  part("title").textContent = own ? `${own.name} · ${state.title}` : state.title;
  root.classList.toggle("coloured", state.preset === "kids");
  const rules = new URLSearchParams({ preset: state.preset, options: JSON.stringify(state.options) });
  part("rules").setAttribute("href", `/play/rules/?${rules}`);
  part("links").hidden = !parameters.has("links");
  part("links").setAttribute("href", `/play/links/${encodeURIComponent(parameters.get("links"))}/`);
  part("sound").closest("label").hidden = !isPlayer(state);
  if (isPlayer(state) && !state.is_friendly) followClub(key);
}

function showNext() {
  timer = null;
  if (playback.backlog === 0) {
    showCurrentState();
    return;
  }
  const game = gameOf(state);
  const frame = playback.advance(game);
  const pace = Number(paceMenu.value);
  const { frameMs, holdMs } = pauseAfter(frame, {
    state,
    pace,
    hintsAreOn,
    deadline: clocks.moveBy,
    backlog: playback.backlog,
  });
  draw(frame, frameMs);
  setCaption(frame.caption, false);
  narrate(frame, state);
  if (frame.isDealt) dealOut(frame, frameMs);
  for (const side of frame.justCleared) wave(frame, side);
  if (frame.justCleared.includes(ownSide())) throwConfetti();
  updateChildren(part("banner"), bannerFor(game, frame, ownSide()));
  lastFrameAt = Date.now();
  timer = setTimeout(showNext, holdMs);
  showEnding();
}

/** @type {(frame: Frame, frameMs?: number) => void} */
function draw(frame, frameMs = 0) {
  // The button that has the focus is about to go, and the next move's button takes it back from here.
  if (felt.contains(document.activeElement)) caption.focus({ preventScroll: true });
  part("table").hidden = false;
  drawTable(felt, gameOf(state), frame, { frameMs });
  part("round").textContent = roundTitle(frame);
}

/** @type {(frame: Frame) => string} */
function roundTitle({ round, deal }) {
  const values = { number: round, planned: state.planned_rounds };
  if (state.last_call && deal === state.table?.deal) return gettext("Round %(number)s, the last", values);
  if (state.planned_rounds) return gettext("Round %(number)s of %(planned)s", values);
  return gettext("Round %(number)s", values);
}

/** @type {(words: string, isOwnMove: boolean) => void} */
function setCaption(words, isOwnMove) {
  caption.textContent = words;
  caption.classList.toggle("long", words.length > LONG_CAPTION);
  part("prompt").classList.toggle("asking", isOwnMove);
  part("hint").hidden = !isOwnMove || state.moves.length < 2 || !state.turn.hint || hint() !== null;
  callPlayer(state, isOwnMove);
}

function hint() {
  const isWanted = hintsAreOn || hintedStep === state.step;
  return isWanted && state.moves.length > 1 ? state.turn.hint : null;
}

// Show the table as the site has it now, and offer this player's moves.
function showCurrentState() {
  part("banner").replaceChildren();
  showEnding();
  showNotes();
  if (!state.table) return;
  const focused = document.activeElement.getAttribute("data-move");
  const frame = { ...frameOf(state.table), seat: state.turn ? state.turn.seat - 1 : undefined };
  playback.frame = frame;
  draw(frame);
  if (isOwnTurn()) {
    offerMoves(state, frame, { hint: hint(), onMove: move });
    setCaption(promptFor(state, frame, hint()), true);
    say(caption.textContent);
    const buttons = offeredButtons();
    const hasFocus = [caption, part("hint"), document.body].some((each) => each === document.activeElement);
    const toFocus = buttons.find((button) => button.dataset.move === focused) ?? buttons[0];
    if (hasFocus) toFocus.focus({ preventScroll: true });
  } else if (sending?.step === state.step) {
    cardAt(placeOf(sending.move, state, frame)).classList.add("chosen");
    setCaption("", false);
  } else {
    setCaption(problems.shutOut ? "" : waitingWords(state), false);
    if (state.paused && !state.over) say(caption.textContent);
  }
}

function showEnding() {
  const isOver = state.over && isCaughtUp();
  const replayPath = root.dataset.replay ?? `/play/replay/${state.watch_key}/`;
  const askForReview = async () => {
    if (isReviewing) return;
    isReviewing = true;
    await showReview(part("review"), connection, replayPath);
    isReviewing = false;
  };
  const ending = isOver ? endingPanel(state, { replayPath, playAgain, rejoin, hasRejoined, askForReview }) : [];
  updateChildren(part("ending"), ending);
  part("prompt").hidden = isOver;
  root.classList.toggle("in-play", !isOver && state.table !== null);
  if (!isOver) part("review").replaceChildren();
  if (isOver && !hasEnded) {
    part("ending").querySelector("h2").focus({ preventScroll: true });
    scrollTo(0, 0);
    if (state.players[ownSeat()]?.won) throwConfetti();
  }
  hasEnded = isOver;
}

function showNotes() {
  const waitedMs = state && isCaughtUp() ? Date.now() - lastFrameAt : 0;
  updateChildren(part("notes"), notesFor(state, problems, { waitedMs, playOnWithout, takeSeatBack }));
  updateChildren(part("faults"), state ? faultNotes(state) : []);
  // A seat's way out is to start a friendly, which is no help to someone at a club's table.
  const isSeatedAtClub = key !== null && state?.is_friendly === false;
  part("way-out").hidden = !problems.shutOut || isSeatedAtClub;
}

/** @type {(changes: Problems) => void} */
function onProblems(changes) {
  const hasBeenShutOut = changes.shutOut && !problems.shutOut;
  problems = { ...problems, ...changes };
  showNotes();
  if (hasBeenShutOut && key) goBackIfAny(key);
  if (hasBeenShutOut && state && isCaughtUp()) showCurrentState();
}

/** @type {(answer: Answer<object> | null) => void} */
function showRefusal(answer) {
  problems.refusal = answer && !answer.ok && answer.status !== 401 ? answer.data.detail : "";
  showNotes();
}

// A move names its step, so it is safe to send it until the site has answered.
/** @type {(chosen: Move) => Promise<void>} */
async function move(chosen) {
  if (!isOwnTurn() || Date.now() - skippedAt < DOUBLE_TAP_MS) return;
  const body = { step: state.step, move: chosen };
  sending = body;
  showCurrentState();
  let answer = await connection.send("", body);
  while (mustWait(answer) && state.step === body.step) {
    await sleep(RESEND_MS);
    answer = await connection.send("", body);
  }
  if (sending === body) sending = null;
  if (answer && !answer.ok) {
    showRefusal(answer);
    await connection.poll();
    if (isCaughtUp()) showCurrentState();
  }
}

async function playAgain() {
  /** @type {Answer<PlayState> | null} */
  const answer = await connection.send("again/");
  if (answer?.ok) location.hash = answer.data.next_key;
  else showRefusal(answer);
}

async function playOnWithout() {
  showRefusal(await connection.send("stand-in/", { step: state.step }));
}

async function rejoin() {
  const answer = await connection.send("rejoin/");
  hasRejoined = answer?.ok === true;
  showRefusal(answer);
  showEnding();
}

async function takeSeatBack() {
  showRefusal(await connection.send("stand-in/", undefined, "DELETE"));
}

function explainUselessDiscard() {
  const isForcedDraw = state && isOwnTurn() && String(state.moves) === "stock";
  if (!isForcedDraw || state.table.discards.length === 0) return;
  shake(cardAt("discard"));
  setCaption(gettext("You cannot use that card. Tap the glowing pile."), true);
  say(caption.textContent);
}

function onHint() {
  hintedStep = state.step;
  showCurrentState();
}

addEventListener("hashchange", () => location.reload());
paceMenu.value = storage.read("pace") ?? "1";
paceMenu.onchange = () => storage.write("pace", paceMenu.value);
part("hint").onclick = onHint;
// Each frame draws the cards afresh, so a click, which must end where it began, would often be lost.
for (const area of [felt, part("prompt")]) area.addEventListener("pointerup", skipOthersTurns);
felt.addEventListener("click", ({ target }) => {
  if (target === cardAt("discard")) explainUselessDiscard();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") skipOthersTurns();
});
document.addEventListener("visibilitychange", () => {
  if (state && document.hidden) skipToNow();
});
listenToKeys();
setInterval(() => {
  showNotes();
  clocks.show(isCaughtUp() && !problems.isOffline && !problems.shutOut);
}, TICK_MS);

const hasGame = key === null || /^[\w-]+$/.test(key);
const connection = hasGame ? connect({ key, watchUrl: root.dataset.watch, onState, onProblems }) : null;
if (!hasGame)
  onProblems({ shutOut: gettext("This address has no game in it. Open the whole link that you were sent.") });
