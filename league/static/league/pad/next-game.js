// These parts of a pad show the winner, each player's next table, and links to other pages.

import { button, link, make, winnerCard } from "../lib/dom.js";
import { gettext, listed, pgettext } from "../lib/language.js";
import { markedPlayers, toggleMarked } from "../lib/marked-players.js";
import { sideName } from "./messages.js";

/** @type {() => Record<string, string>} */
function linkLabels() {
  return {
    results: gettext("Tonight’s results"),
    standings: gettext("Standings"),
    club: gettext("The club"),
    again: gettext("Score another game"),
    share: gettext("Score on another phone"),
    rules: gettext("Rules"),
  };
}

/** @type {(table: PadTable) => HTMLElement[]} */
export function winnerPanel(table) {
  if (table.needs_play_off) {
    const headline = make("strong", "", gettext("It is a tie."));
    return [make("p", "note", headline, " ", gettext("Ask the organiser for a play-off."))];
  }
  const sides = [...new Set(table.winners.map((seat) => sideName(table, seat)))];
  if (sides.length === 0) return [];
  return [make("div", "felt spotlight winner", winnerCard(), make("h2", "", whoWins(table, sides)))];
}

/** @type {(table: PadTable, sides: string[]) => string} */
function whoWins(table, sides) {
  if (sides.length > 1) return gettext("%(names)s share the win!", { names: listed(sides) });
  if (table.options.teams) return gettext("%(names)s win!", { names: sides[0] });
  return gettext("%(name)s wins!", { name: sides[0] });
}

/** @type {(person: Person) => string | null} */
function whereNext({ sits_out, next_table, next_table_number }) {
  if (!next_table) return sits_out ? pgettext("where to go next", "sits out") : null;
  // A state that an earlier release stored has only the words, such as "table 3".
  const values = { number: next_table_number ?? next_table.replace(/\D/g, "") };
  return sits_out ? gettext("sits out, then table %(number)s", values) : gettext("table %(number)s", values);
}

/** @type {(table: PadTable) => HTMLElement[]} */
export function nextTables({ people, club }) {
  const placed = people.filter(whereNext);
  if (placed.length === 0) return [];
  const lines = placed.map((person) => {
    const style = markedPlayers(club).includes(person.player) ? "mine" : "";
    return make("li", style, make("span", "", person.name), make("strong", "", whereNext(person)));
  });
  return [make("h2", "", gettext("Where to go next")), make("ul", "panel flush rows", ...lines)];
}

/** @type {(table: PadTable, isOver: boolean) => HTMLElement[]} */
export function links({ links }, isOver) {
  const labels = linkLabels();
  const offered = Object.keys(labels).filter((name) => links[name]);
  const asButtons = isOver && offered.length > 1;
  const anchors = offered.map((name) => link(links[name], asButtons ? "button" : "", labels[name]));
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
    each.setAttribute("aria-label", gettext("This is me: %(name)s", { name }));
    each.setAttribute("aria-pressed", String(markedPlayers(club).includes(player)));
    return each;
  });
  const hint = gettext(
    "Tap your own name, or your children’s, and the club’s pages will say where to sit. Only this phone remembers.",
  );
  return [make("h2", "", gettext("This is me")), make("p", "hint", hint), make("div", "actions", ...buttons)];
}
