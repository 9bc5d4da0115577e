// These parts of a pad show the winner, each player's next table, and links to other pages.
import { button, link, make, winnerCard } from "../lib/dom.js";
import { listed } from "../lib/language.js";
import { markedPlayers, toggleMarked } from "../lib/marked-players.js";
import { sideName } from "./messages.js";

/** @type {Record<string, string>} */
const LINK_LABELS = {
  results: "Tonight’s results",
  standings: "Standings",
  club: "The club",
  again: "Score another game",
  share: "Score on another phone",
  rules: "Rules",
};

/** @type {(table: PadTable) => HTMLElement[]} */
export function winnerPanel(table) {
  if (table.needs_play_off)
    return [make("p", "note", make("strong", "", "It is a tie. "), "Ask the organiser for a play-off.")];
  const names = [...new Set(table.winners.map((seat) => sideName(table, seat)))];
  if (names.length === 0) return [];
  const isOnePlayer = names.length === 1 && !table.options.teams;
  const verb = names.length > 1 ? "share the win!" : "win!";
  const heading = make("h2", "", `${listed(names)} ${isOnePlayer ? "wins!" : verb}`);
  return [make("div", "felt spotlight winner", winnerCard(), heading)];
}

/** @type {(person: Person) => string | null} */
function whereNext({ sits_out, next_table }) {
  if (!sits_out) return next_table;
  return next_table ? `sits out, then ${next_table}` : "sits out";
}

/** @type {(table: PadTable) => HTMLElement[]} */
export function nextTables({ people, club }) {
  const placed = people.filter(whereNext);
  if (placed.length === 0) return [];
  const lines = placed.map((person) => {
    const style = markedPlayers(club).includes(person.player) ? "mine" : "";
    return make("li", style, make("span", "", person.name), make("strong", "", whereNext(person)));
  });
  return [make("h2", "", "Where to go next"), make("ul", "panel flush rows", ...lines)];
}

/** @type {(table: PadTable, isOver: boolean) => HTMLElement[]} */
export function links({ links }, isOver) {
  const offered = Object.keys(LINK_LABELS).filter((name) => links[name]);
  const asButtons = isOver && offered.length > 1;
  const anchors = offered.map((name) => link(links[name], asButtons ? "button" : "", LINK_LABELS[name]));
  if (asButtons) anchors[0].classList.add("primary");
  return [make("p", asButtons ? "actions" : "actions minor", ...anchors)];
}

/** @type {(table: PadTable, redraw: () => void) => HTMLElement[]} */
export function markMeButtons({ people, club }, redraw) {
  if (!club || people.length === 0) return [];
  const buttons = people.map(({ player, name }) => {
    const each = button(name, () => {
      toggleMarked(club, player);
      redraw();
    });
    each.dataset.me = String(player);
    each.setAttribute("aria-label", `This is me: ${name}`);
    each.setAttribute("aria-pressed", String(markedPlayers(club).includes(player)));
    return each;
  });
  const hint =
    "Tap your own name, or your children’s, and the club’s pages will say where to sit. Only this phone remembers.";
  return [make("h2", "", "This is me"), make("p", "hint", hint), make("div", "actions", ...buttons)];
}
