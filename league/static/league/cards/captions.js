// A caption says what has just happened at a card table. The person at this phone is told of their own moves as "you".
// Seats count from 0 here, except in a move or in `cleared`.
import { gettext, pgettext } from "../lib/language.js";
import { face } from "./faces.js";

/** Return what to write over a seat's cards, or in a list. @type {(game: Game, seat: number) => string} */
export function seatLabel({ players, ownSeat }, seat) {
  return seat === ownSeat ? pgettext("in place of the reader's name", "You") : players[seat];
}

/** @type {(game: Game, move: Step & (DrawStep | PlaceStep | DiscardStep)) => { isOwn: boolean, name: string, card: string }} */
function whoAndWhat({ players, ownSeat }, move) {
  return { isOwn: move.seat - 1 === ownSeat, name: players[move.seat - 1], card: face(move.card).short };
}

/** @type {(game: Game, move: Step & DrawStep) => string} */
export function drawCaption(game, move) {
  const { isOwn, name, card } = whoAndWhat(game, move);
  if (move.pile === "stock") {
    return isOwn ? gettext("You draw %(card)s.", { card }) : gettext("%(name)s draws %(card)s.", { name, card });
  }
  return isOwn
    ? gettext("You take %(card)s from the discard pile.", { card })
    : gettext("%(name)s takes %(card)s from the discard pile.", { name, card });
}

/** @type {(game: Game, move: Step & PlaceStep, wasFaceDown: boolean) => string} */
export function placeCaption(game, move, wasFaceDown) {
  const { isOwn, name, card } = whoAndWhat(game, move);
  const values = { name, card, position: move.position, taken: face(move.took).short };
  if (wasFaceDown) {
    return isOwn
      ? gettext("You put %(card)s in position %(position)s, and turn over %(taken)s.", values)
      : gettext("%(name)s puts %(card)s in position %(position)s, and turns over %(taken)s.", values);
  }
  return isOwn
    ? gettext("You put %(card)s in position %(position)s, and pick up %(taken)s.", values)
    : gettext("%(name)s puts %(card)s in position %(position)s, and picks up %(taken)s.", values);
}

/** @type {(game: Game, move: Step & DiscardStep) => string} */
export function discardCaption(game, move) {
  const { isOwn, name, card } = whoAndWhat(game, move);
  return isOwn ? gettext("You discard %(card)s.", { card }) : gettext("%(name)s discards %(card)s.", { name, card });
}

/** @type {(round: number) => string} */
export function dealCaption(round) {
  return gettext("Round %(round)s is dealt.", { round });
}

/** @type {(game: Game, deal: { round: number, cleared: number[] }) => string} */
export function dealResult({ players, ownSeat }, { round, cleared }) {
  const seats = cleared.map((seat) => seat - 1);
  if (seats.length === 0) return gettext("No card left fits anyone, so the deal is blocked.");
  if (seats.length === 1) {
    return seats[0] === ownSeat
      ? gettext("Round %(round)s is cleared by you.", { round })
      : gettext("Round %(round)s is cleared by %(name)s.", { round, name: players[seats[0]] });
  }
  const names = seats
    .map((seat) => (seat === ownSeat ? pgettext("in a list of those who cleared", "you") : players[seat]))
    .reduce((earlier, next) => gettext("%(earlier)s, then %(next)s", { earlier, next }));
  // Translators: The names are a list such as "Ada, then you, then Bao", so let no verb agree with them.
  return gettext("Round %(round)s is cleared by %(names)s.", { round, names });
}
