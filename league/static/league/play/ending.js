// The end of an online game: who won, where to go next, and the choices that mattered.
import { button, link, listed, make } from "../lib/dom.js";
import { YOU, does, youFirst } from "../cards/frames.js";

const REVIEW_POLL_MS = 1000;
const HELD_UP_POLL_MS = 5000;

function headline(state, game) {
  if (state.is_void) return "This game does not count";
  if (state.needs_play_off) return "It is a tie";
  const winners = youFirst(game.players.filter((_, seat) => state.players[seat].won));
  if (winners.length === 0) return "The game is over";
  if (winners.length === 1) return `${does(winners[0], "win")}!`;
  const isOnePair = state.options.teams && winners.length === 2;
  return isOnePair ? `${listed(winners)} win!` : `${listed(winners)} share the win!`;
}

function placings(state, game) {
  const placed = state.players.map((player, seat) => ({ ...player, seat }));
  placed.sort((one, other) => (one.place ?? Infinity) - (other.place ?? Infinity));
  const nameOf = (seat) => (game.players[seat] === YOU ? `${YOU} (${state.players[seat].name})` : game.players[seat]);
  const rows = placed.map(({ place, remark, seat }) =>
    make(
      "li",
      game.players[seat] === YOU ? "mine" : "",
      make("span", `rank r${place}`, place ?? "–"),
      make("span", "", make("strong", "", nameOf(seat)), " ", make("small", "muted", remark)),
      make("span", "", state.table && state.has_record ? `${state.table.points[seat]} pts` : ""),
    ),
  );
  return make("ul", "panel flush rows", ...rows);
}

function onwards(state, playAgain) {
  if (state.seat === null) return [];
  if (state.next_key) {
    const words = state.is_friendly ? "Join the next game" : `Go to ${state.next_table.toLowerCase()}`;
    return [make("p", "actions", link(`#${state.next_key}`, "button gold large", words))];
  }
  if (state.is_friendly) return [make("p", "actions", button("Play again", playAgain, "gold large"))];
  if (state.next_table) return [make("p", "", `Next, with real cards: ${state.next_table.toLowerCase()}.`)];
  if (state.needs_play_off) return [make("p", "", "Ask the organiser for a play-off.")];
  return [make("p", "muted", "If you have another game, it will appear here.")];
}

export function endingPanel(state, game, { replayPath, playAgain, askForReview }) {
  const heading = make("h2", "", headline(state, game));
  heading.tabIndex = -1;
  const spotlight = make("div", "felt spotlight", heading, ...onwards(state, playAgain));
  if (state.players.some((player) => player.won)) {
    const card = make("span", "card place");
    Object.assign(card.dataset, { rank: "1", suit: "★" });
    spotlight.prepend(card);
  }
  const more = make("p", "actions");
  if (state.has_record && state.seat !== null) more.append(button("Which choices mattered?", askForReview));
  if (state.has_record) more.append(link(replayPath, "button", "Replay"));
  if (state.results) more.append(link(state.results, "button", "Results"));
  if (state.is_friendly) more.append(link("/play/new/", "button", "A different game"));
  return state.is_void ? [spotlight, more] : [spotlight, placings(state, game), more];
}

function reviewed(points, replayPath) {
  const heading = make("h2", "", "The choices that mattered");
  if (points.length === 0) return [heading, make("p", "panel", "None of your choices made a clear difference. The cards decided this one.")];
  const items = points.map(({ round, deal, move, words }) =>
    make("li", "", make("strong", "", `Round ${round}. `), `${words} `, link(`${replayPath}#deal=${deal}&move=${move}`, "", "See it")),
  );
  return [heading, make("ul", "panel", ...items)];
}

// A worker makes the review, so this asks until it is ready.
export async function showReview(place, line, replayPath) {
  for (;;) {
    const answer = await line.send("review/");
    if (answer?.ok && answer.data.ready) {
      place.replaceChildren(...reviewed(answer.data.points, replayPath));
      place.scrollIntoView({ block: "nearest" });
      return;
    }
    if (answer && !answer.ok) {
      place.replaceChildren(make("p", "note error", answer.data.detail));
      return;
    }
    const isHeldUp = !answer || answer.data.is_held_up;
    const words = isHeldUp ? "The site cannot work on this just now. It will appear here when it can." : "Playing out your choices…";
    if (place.textContent !== words) place.replaceChildren(make("p", "note", words));
    await new Promise((resolve) => setTimeout(resolve, isHeldUp ? HELD_UP_POLL_MS : REVIEW_POLL_MS));
  }
}
