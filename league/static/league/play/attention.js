// This module calls a player back to a tab that they are not looking at, with its title and a sound.

import { byId } from "../lib/dom.js";
import { gettext } from "../lib/language.js";
import * as storage from "../lib/storage.js";

const CHIME_HERTZ = [660, 880];
const NOTE_SECONDS = 0.18;
const VOLUME = 0.25;

const pageTitle = document.title;
const soundBox = byId("game-sound", HTMLInputElement);
/** @type {AudioContext | null} */
let audio = null;
let lastCall = "";

// A browser lets a page make sound only once it has been tapped, so the context is made at the first tap.
function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
}

function chime() {
  wakeAudio();
  for (const [index, frequency] of CHIME_HERTZ.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  }
}

/** @type {(state: PlayState, isOwnTurn: boolean) => string} */
function reasonToLook(state, isOwnTurn) {
  if (isOwnTurn) return gettext("Your turn");
  if (state.over) return state.next_table || state.next_key ? gettext("Your next game is ready") : "";
  return state.seat !== null && state.players[state.seat - 1].stand_in ? gettext("A bot has your seat") : "";
}

/** @type {(state: PlayState, isOwnTurn: boolean) => void} */
export function callPlayer(state, isOwnTurn) {
  const reason = reasonToLook(state, isOwnTurn);
  document.title = reason ? `${reason} · ${pageTitle}` : pageTitle;
  // A tab that polls can go from one of its player's turns straight to the next.
  const call = isOwnTurn ? `${reason} ${state.step}` : reason;
  const isLookingAway = document.hidden || !document.hasFocus();
  if (reason && call !== lastCall && isLookingAway && soundBox.checked) chime();
  lastCall = call;
}

soundBox.checked = storage.read("sound") ?? true;
soundBox.onchange = () => {
  storage.write("sound", soundBox.checked);
  if (soundBox.checked) chime();
};
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => soundBox.checked && wakeAudio(), { once: true });
}
