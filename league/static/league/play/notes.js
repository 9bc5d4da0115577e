// The notes over an online game's table report problems with the connection or a bot, and what the game waits for.

import { button, make } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/language.js";

const SLOW_BOT_MS = 8000;
const SLOW_FRIEND_MS = 30000;

/** @type {(className: string, words: string, ...more: Child[]) => HTMLElement} */
function note(className, words, ...more) {
  return make("p", `note ${className}`, words, ...more);
}

/** @type {(state: PlayState, waitedMs: number, playOnWithout: () => void) => HTMLElement[]} */
function waitingNotes(state, waitedMs, playOnWithout) {
  const isWaitingForAnother = state.turn && state.turn.seat !== state.seat;
  if (!isWaitingForAnother) return [];
  const { name, is_bot } = state.players[state.turn.seat - 1];
  if (is_bot && waitedMs > SLOW_BOT_MS) {
    const words = gettext(
      "%(name)s is taking longer than it should. The game carries on as soon as the site can run it.",
      { name },
    );
    return [note("", words)];
  }
  const canPlayOn = state.is_friendly && state.seat !== null && !state.players[state.seat - 1].stand_in;
  if (canPlayOn && !is_bot && waitedMs > SLOW_FRIEND_MS) {
    const playOn = button(gettext("Let a bot play for %(name)s", { name }), playOnWithout);
    return [note("", gettext("Has %(name)s gone?", { name }), playOn)];
  }
  return [];
}

/** Say what the game is waiting for, while it is not this player's turn. @type {(state: PlayState) => string} */
export function waitingWords({ paused, turn, seat, players }) {
  if (paused === "organiser") return gettext("The organiser has paused the game.");
  if (paused) return gettext("The game is paused until a player takes their seat back.");
  return turn && turn.seat !== seat ? gettext("Waiting for %(name)s", { name: players[turn.seat - 1].name }) : "";
}

/** @type {(state: PlayState) => boolean} */
function isWithoutCards({ seat, table }) {
  return seat !== null && table?.layouts[(seat - 1) % table.layouts.length].length === 0;
}

// These stay for the whole game, so they go under the table, where they push no card off the screen.
/** @type {(state: PlayState) => HTMLElement[]} */
export function faultNotes({ players }) {
  const faulty = players.filter((player) => player.fault);
  return faulty.map(({ name, fault }) => {
    const words = gettext("%(name)s made a fault, so a plain move was played for it.", { name });
    return note("error", words, " ", make("code", "", fault));
  });
}

/** @type {(state: PlayState | null, problems: Problems, options: NoteOptions) => HTMLElement[]} */
export function notesFor(state, problems, { waitedMs, playOnWithout, takeSeatBack }) {
  if (problems.shutOut && state && !state.is_friendly && !state.over) {
    const why = gettext("The seating may have changed, the table may be using real cards, or you may have a new link.");
    return [
      note(
        "error",
        `${gettext("The organiser has closed this link.")} ${why} ${pgettext("the organiser", "Ask them.")}`,
      ),
    ];
  }
  if (problems.shutOut) return [note("error", problems.shutOut)];
  if (problems.isOffline)
    return [note("error", gettext("There is no connection. The game carries on from here when it is back."))];
  if (!state) return [];
  const notes = problems.refusal ? [note("error", problems.refusal)] : [];
  if (state.over) return notes;
  const own = state.seat === null ? null : state.players[state.seat - 1];
  const takeBack = button(gettext("Take my seat back"), takeSeatBack, "primary");
  if (own?.stand_in) {
    notes.push(note("", gettext("The bot %(bot)s is playing for you.", { bot: own.stand_in_name }), takeBack));
  } else if (own?.ran_out_of_time) {
    notes.push(note("", gettext("Time ran out, so a move was played for you.")));
  }
  if (state.is_sitting_out) {
    notes.push(note("", gettext("You sit this game out. Keep this page open for your next one.")));
  } else if (isWithoutCards(state)) {
    const hasGone = gettext("You are marked as not playing. If that is a mistake, tell the organiser.");
    const joinsLater = gettext("You join in a later round. Until then you can watch.");
    notes.push(note("", own.has_gone ? hasGone : joinsLater));
  } else if (state.is_redealt && state.recent.steps.length <= state.players.length * 2) {
    notes.push(note("", gettext("The players have changed, so this round has been dealt again.")));
  }
  return [...notes, ...waitingNotes(state, waitedMs, playOnWithout)];
}
