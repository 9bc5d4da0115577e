// The end of an online game shows who won, where to go next, and the choices that mattered.
import { withVerb, YOU, youFirst } from "../cards/frames.js";
import { button, link, make, winnerCard } from "../lib/dom.js";
import { listed } from "../lib/language.js";
import { sleep } from "../lib/requests.js";
import { isPlayer } from "./connection.js";

const REVIEW_POLL_MS = 1000;
const HELD_UP_POLL_MS = 5000;

/** @type {(state: PlayState, game: Game) => string} */
function headline(state, game) {
  if (state.is_void) return "This game does not count";
  if (state.needs_play_off) return "It is a tie";
  const winners = youFirst(game.players.filter((_, seat) => state.players[seat].won));
  if (winners.length === 0) return "The game is over";
  if (winners.length === 1) return `${withVerb(winners[0], "win")}!`;
  const isOnePair = state.options.teams && winners.length === 2;
  return isOnePair ? `${listed(winners)} win!` : `${listed(winners)} share the win!`;
}

// A pair has one row. Its partners sit opposite each other, and have the same place and points.
/** @type {(state: PlayState, game: Game) => HTMLElement} */
function placings(state, game) {
  const { players } = state;
  const sideCount = state.options.teams ? players.length / 2 : players.length;
  const seats = [...players.keys()];
  const sides = seats.slice(0, sideCount).map((side) => seats.filter((seat) => seat % sideCount === side));
  /** @type {(side: number[]) => number} */
  const placeOf = (side) => Math.min(...side.map((seat) => players[seat].place ?? Infinity));
  sides.sort((one, other) => placeOf(one) - placeOf(other));
  /** @type {(seat: number) => string} */
  const nameOf = (seat) => (game.players[seat] === YOU ? `${YOU} (${players[seat].name})` : game.players[seat]);
  const rows = sides.map((side) => {
    const place = placeOf(side) === Infinity ? "–" : String(placeOf(side));
    const remarks = [...new Set(side.map((seat) => players[seat].remark))].filter(Boolean).join("; ");
    return make(
      "li",
      side.includes(state.seat - 1) ? "mine" : "",
      make("span", `rank r${place}`, place),
      make("span", "", make("strong", "", side.map(nameOf).join(" & ")), " ", make("small", "muted", remarks)),
      make(
        "span",
        "",
        state.has_record && place !== "–" ? `${Math.max(...side.map((seat) => players[seat].points))} pts` : "",
      ),
    );
  });
  return make("ul", "panel flush rows", ...rows);
}

/** @type {(state: PlayState, options: EndingOptions) => HTMLElement[]} */
function nextGameOffer(state, { playAgain, rejoin, hasRejoined }) {
  if (!isPlayer(state)) return [];
  if (state.next_key) {
    const words = state.is_friendly ? "Join the next game" : `Go to ${state.next_table.toLowerCase()}`;
    return [make("p", "actions", link(`#${state.next_key}`, "button gold large", words))];
  }
  if (state.is_friendly) return [make("p", "actions", button("Play again", playAgain, "gold large"))];
  if (state.next_table) return [make("p", "", `Next, with real cards: ${state.next_table.toLowerCase()}.`)];
  if (state.needs_play_off) return [make("p", "", "Ask the organiser for a play-off.")];
  if (state.may_rejoin) {
    const why = make("p", "", "You were away when this game ended, so you are not in the next one.");
    return [why, make("p", "actions", button("I am back: count me in", rejoin, "gold large"))];
  }
  return [make("p", "muted", whatComesNext(state, hasRejoined))];
}

/** @type {(state: PlayState, hasRejoined: boolean) => string} */
function whatComesNext(state, hasRejoined) {
  if (!state.expects_more_games) return "There are no more games. Thank you for playing!";
  if (state.paused) return "The organiser has paused the night. Keep this page open.";
  if (hasRejoined) return "You are counted in for the next game that is seated. Keep this page open.";
  if (state.next_game_in !== null) return "Keep this page open. If you have a seat, it takes you there.";
  return "If you have another game, it will appear here.";
}

/** @type {(state: PlayState, game: Game, options: EndingOptions) => HTMLElement[]} */
export function endingPanel(state, game, options) {
  const heading = make("h2", "", headline(state, game));
  heading.tabIndex = -1;
  const spotlight = make("div", "felt spotlight", heading, ...nextGameOffer(state, options));
  if (state.players.some((player) => player.won)) spotlight.prepend(winnerCard());
  const more = make("p", "actions");
  if (state.has_record && state.seat !== null) more.append(button("Which choices mattered?", options.askForReview));
  if (state.has_record) more.append(link(options.replayPath, "button", "Replay"));
  if (state.results) more.append(link(state.results, "button", "Results"));
  if (state.is_friendly) more.append(link("/play/new/", "button", "A different game"));
  // This page has to stay open, since it takes its player to their next game.
  if (state.expects_more_games && isPlayer(state))
    for (const each of more.querySelectorAll("a")) each.target = "_blank";
  return state.is_void ? [spotlight, more] : [spotlight, placings(state, game), more];
}

/** @type {(points: Review["points"], replayPath: string) => HTMLElement[]} */
function reviewPanel(points, replayPath) {
  const heading = make("h2", "", "The choices that mattered");
  const nothingMattered = "None of your choices made a clear difference. The cards decided this one.";
  if (points.length === 0) return [heading, make("p", "panel", nothingMattered)];
  const items = points.map(({ round, deal, move, words }) => {
    const seeIt = link(`${replayPath}#deal=${deal}&move=${move}`, "", "See it");
    return make("li", "", make("strong", "", `Round ${round}. `), `${words} `, seeIt);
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
      ? "The site cannot work on this just now. It will appear here when it can."
      : "Playing out your choices…";
    if (place.textContent !== words) place.replaceChildren(make("p", "note", words));
    await sleep(isHeldUp ? HELD_UP_POLL_MS : REVIEW_POLL_MS);
  }
}
