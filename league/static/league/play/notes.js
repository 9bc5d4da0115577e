// What has to be said beside an online game's table: trouble with the line or a bot, and what is holding the game up.
import { button, make } from "../lib/dom.js";

const SLOW_BOT_MS = 8000;
const SLOW_FRIEND_MS = 30000;

function note(className, words, ...more) {
  return make("p", `note ${className}`, words, ...more);
}

function aboutTheWait(state, waitedMs, playOnWithout) {
  const isWaitingForAnother = state.turn && state.turn.seat !== state.seat;
  if (!isWaitingForAnother) return [];
  const { name, is_bot } = state.players[state.turn.seat - 1];
  if (is_bot && waitedMs > SLOW_BOT_MS) {
    return [note("", `${name} is taking longer than it should. The game carries on as soon as the site can run it.`)];
  }
  const canPlayOn = state.is_friendly && state.seat !== null && !state.players[state.seat - 1].stand_in;
  if (canPlayOn && !is_bot && waitedMs > SLOW_FRIEND_MS) {
    return [note("", `Has ${name} gone?`, button(`Let a bot play for ${name}`, playOnWithout))];
  }
  return [];
}

function isWithoutCards({ seat, table }) {
  return seat !== null && table?.layouts[(seat - 1) % table.layouts.length].length === 0;
}

// These stay for the whole game, so they go under the table, where they push no card off the screen.
export function faultNotes({ players }) {
  const faulty = players.filter((player) => player.fault);
  return faulty.map(({ name, fault }) => note("error", `${name} made a fault, so a plain move was played for it. `, make("code", "", fault)));
}

// `waitedMs` is how long the table has stood still.
export function notesFor(state, trouble, { waitedMs, playOnWithout, takeSeatBack }) {
  if (trouble.shutOut && state && !state.is_friendly && !state.over) {
    return [note("error", "The organiser has closed this link. The table may be carrying on with real cards, or your seat may have a new link or a new player. Ask them.")];
  }
  if (trouble.shutOut) return [note("error", trouble.shutOut)];
  if (trouble.isOffline) return [note("error", "There is no connection. The game carries on from here when it is back.")];
  if (!state) return [];
  const notes = trouble.refusal ? [note("error", trouble.refusal)] : [];
  if (state.over) return notes;
  const own = state.seat === null ? {} : state.players[state.seat - 1];
  if (own.stand_in) notes.push(note("", `The bot ${own.stand_in} is playing for you.`, button("Take my seat back", takeSeatBack, "primary")));
  else if (own.ran_out_of_time) notes.push(note("", "Time ran out, so a move was played for you."));
  if (isWithoutCards(state)) {
    notes.push(note("", own.remark ? "You are not playing now, but you can watch." : "You join in a later round. Until then you can watch."));
  } else if (state.is_redealt && state.recent.steps.length <= state.players.length * 2) {
    notes.push(note("", "The players have changed, so this round has been dealt again."));
  }
  return [...notes, ...aboutTheWait(state, waitedMs, playOnWithout)];
}
