// The end of an online game shows who won, where to go next, and the choices that mattered.

import { button, link, make, winnerCard } from "../lib/dom.js";
import { gettext, listed, ngettext, pgettext } from "../lib/language.js";
import { sleep } from "../lib/requests.js";
import { isPlayer } from "./connection.js";

const REVIEW_POLL_MS = 1000;
const HELD_UP_POLL_MS = 5000;

/** @type {(state: PlayState) => string} */
export function headline({ is_void, needs_play_off, players, seat, options }) {
  if (is_void) return gettext("This game does not count");
  if (needs_play_off) return gettext("It is a tie");
  const winners = players.filter((player) => player.won);
  if (winners.length === 0) return gettext("The game is over");
  const own = seat === null ? null : players[seat - 1];
  const others = winners.filter((player) => player !== own);
  const names = listed(others.map((player) => player.name));
  if (winners.length === 1) return own?.won ? gettext("You win!") : gettext("%(name)s wins!", { name: names });
  if (options.teams && winners.length === 2) {
    return own?.won ? gettext("You and %(name)s win!", { name: names }) : gettext("%(names)s win!", { names });
  }
  if (!own?.won) return gettext("%(names)s share the win!", { names });
  return ngettext("You and %(names)s share the win!", "You, %(names)s share the win!", others.length, { names });
}

// A pair has one row. Its partners sit opposite each other, and have the same place and points.
/** @type {(state: PlayState) => HTMLElement} */
function placings(state) {
  const { players } = state;
  const sideCount = state.options.teams ? players.length / 2 : players.length;
  const seats = [...players.keys()];
  const sides = seats.slice(0, sideCount).map((side) => seats.filter((seat) => seat % sideCount === side));
  /** @type {(side: number[]) => number} */
  const placeOf = (side) => Math.min(...side.map((seat) => players[seat].place ?? Infinity));
  sides.sort((one, other) => placeOf(one) - placeOf(other));
  /** @type {(seat: number) => string} */
  const nameOf = (seat) => {
    const { name } = players[seat];
    return seat + 1 === state.seat ? gettext("You (%(name)s)", { name }) : name;
  };
  const rows = sides.map((side) => {
    const place = placeOf(side) === Infinity ? "–" : String(placeOf(side));
    const remarks = [...new Set(side.map((seat) => players[seat].remark))].filter(Boolean).join(" · ");
    const points = Math.max(...side.map((seat) => players[seat].points));
    return make(
      "li",
      side.includes(state.seat - 1) ? "mine" : "",
      make("span", `rank r${place}`, place),
      make("span", "", make("strong", "", side.map(nameOf).join(" & ")), " ", make("small", "muted", remarks)),
      make("span", "", state.has_record && place !== "–" ? gettext("%(points)s pts", { points }) : ""),
    );
  });
  return make("ul", "panel flush rows", ...rows);
}

/** @type {(state: PlayState, options: EndingOptions) => HTMLElement[]} */
function nextGameOffer(state, { playAgain, rejoin, hasRejoined }) {
  if (!isPlayer(state)) return [];
  const table = state.next_table;
  if (state.next_key) {
    // Translators: The table is a title such as "Table 1, game 2".
    const words = state.is_friendly ? gettext("Join the next game") : gettext("Go to %(table)s", { table });
    return [make("p", "actions", link(`#${state.next_key}`, "button gold large", words))];
  }
  if (state.is_friendly) return [make("p", "actions", button(gettext("Play again"), playAgain, "gold large"))];
  if (table) return [make("p", "", gettext("Next, with real cards: %(table)s.", { table }))];
  if (state.needs_play_off) return [make("p", "", gettext("Ask the organiser for a play-off."))];
  if (state.may_rejoin) {
    const why = make("p", "", gettext("You were away when this game ended, so you are not in the next one."));
    return [why, make("p", "actions", button(gettext("I am back: count me in"), rejoin, "gold large"))];
  }
  return [make("p", "muted", whatComesNext(state, hasRejoined))];
}

/** @type {(state: PlayState, hasRejoined: boolean) => string} */
function whatComesNext(state, hasRejoined) {
  if (!state.expects_more_games) return gettext("There are no more games. Thank you for playing!");
  if (state.paused) return gettext("The organiser has paused the night. Keep this page open.");
  if (hasRejoined) return gettext("You are counted in for the next game that is seated. Keep this page open.");
  if (state.next_game_in !== null) return gettext("Keep this page open. If you have a seat, it takes you there.");
  return gettext("If you have another game, it will appear here.");
}

/** @type {(state: PlayState, options: EndingOptions) => HTMLElement[]} */
export function endingPanel(state, options) {
  const heading = make("h2", "", headline(state));
  heading.tabIndex = -1;
  const spotlight = make("div", "felt spotlight", heading, ...nextGameOffer(state, options));
  if (state.players.some((player) => player.won)) spotlight.prepend(winnerCard());
  const more = make("p", "actions");
  if (state.has_record && state.seat !== null)
    more.append(button(gettext("Which choices mattered?"), options.askForReview));
  if (state.has_record) more.append(link(options.replayPath, "button", pgettext("noun", "Replay")));
  if (state.results) more.append(link(state.results, "button", gettext("Results")));
  if (state.is_friendly) more.append(link("/play/new/", "button", gettext("A different game")));
  // This page has to stay open, since it takes its player to their next game.
  if (state.expects_more_games && isPlayer(state))
    for (const each of more.querySelectorAll("a")) each.target = "_blank";
  return state.is_void ? [spotlight, more] : [spotlight, placings(state), more];
}

/** @type {(points: Review["points"], replayPath: string) => HTMLElement[]} */
function reviewPanel(points, replayPath) {
  const heading = make("h2", "", gettext("The choices that mattered"));
  const nothingMattered = gettext("None of your choices made a clear difference. The cards decided this one.");
  if (points.length === 0) return [heading, make("p", "panel", nothingMattered)];
  const items = points.map(({ round, deal, move, words }) => {
    const seeIt = link(`${replayPath}#deal=${deal}&move=${move}`, "", pgettext("a moment in a replay", "See it"));
    return make("li", "", make("strong", "", gettext("Round %(number)s.", { number: round })), ` ${words} `, seeIt);
  });
  return [heading, make("ul", "panel", ...items)];
}

// A worker makes the review, so this asks until it is ready.
/** @type {(place: HTMLElement, connection: Connection, replayPath: string) => Promise<void>} */
export async function showReview(place, connection, replayPath) {
  for (;;) {
    /** @type {Answer<Review> | null} */
    const answer = await connection.send("review/");
    if (answer?.ok && answer.data.ready) {
      place.replaceChildren(...reviewPanel(answer.data.points, replayPath));
      place.scrollIntoView({ block: "nearest" });
      return;
    }
    if (answer && !answer.ok) {
      place.replaceChildren(make("p", "note error", answer.data.detail));
      return;
    }
    const isHeldUp = !answer || answer.data.is_held_up;
    const words = isHeldUp
      ? gettext("The site cannot work on this just now. It will appear here when it can.")
      : gettext("Playing out your choices…");
    if (place.textContent !== words) place.replaceChildren(make("p", "note", words));
    await sleep(isHeldUp ? HELD_UP_POLL_MS : REVIEW_POLL_MS);
  }
}
