// Where a pad leads: the winner, each player's next table, and the club's pages.
import { button, link, listed, make } from "../lib/dom.js";
import { marked, toggle } from "../lib/marked-players.js";
import { sideName } from "./messages.js";

const LINK_WORDS = { results: "Tonight’s results", standings: "Standings", club: "The club", rules: "Rules" };

export function winnerPanel(table) {
  if (table.needs_play_off) return [make("p", "note", make("strong", "", "It is a tie. "), "Ask the organiser for a play-off.")];
  const names = [...new Set((table.winners ?? []).map((seat) => sideName(table, seat)))];
  if (names.length === 0) return [];
  const card = make("span", "card place");
  Object.assign(card.dataset, { rank: "1", suit: "★" });
  const isOnePlayer = names.length === 1 && !table.options.teams;
  const verb = names.length > 1 ? "share the win!" : "win!";
  return [make("div", "felt spotlight winner", card, make("h2", "", `${listed(names)} ${isOnePlayer ? "wins!" : verb}`))];
}

function whereNext({ sits_out, next_table }) {
  if (!sits_out) return next_table;
  return next_table ? `sits out, then ${next_table}` : "sits out";
}

// A state that an earlier release stored on this phone has no people and no links.
export function nextTables({ people = [], club }) {
  const placed = people.filter(whereNext);
  if (placed.length === 0) return [];
  const lines = placed.map((person) => {
    const style = marked(club).includes(person.player) ? "mine" : "";
    return make("li", style, make("span", "", person.name), make("strong", "", whereNext(person)));
  });
  return [make("h2", "", "Where to go next"), make("ul", "panel flush rows", ...lines)];
}

export function links({ links = {} }, isOver) {
  const offered = Object.keys(LINK_WORDS).filter((name) => links[name]);
  const hasResults = offered.length > 1;
  if (!isOver || !hasResults) return [make("p", "actions minor", ...offered.map((name) => link(links[name], "", LINK_WORDS[name])))];
  const anchors = offered.map((name, index) => link(links[name], index === 0 ? "button primary" : "button", LINK_WORDS[name]));
  return [make("p", "actions", ...anchors)];
}

export function whoIsMe({ people = [], club }, redraw) {
  if (!club || people.length === 0) return [];
  const buttons = people.map(({ player, name }) => {
    const each = button(name, () => {
      toggle(club, player);
      redraw();
    });
    each.dataset.me = player;
    each.setAttribute("aria-label", `This is me: ${name}`);
    each.setAttribute("aria-pressed", marked(club).includes(player));
    return each;
  });
  const hint = "Tap your own name, or your children’s, and the club’s pages will say where to sit. Only this phone remembers.";
  return [make("h2", "", "This is me"), make("p", "hint", hint), make("div", "actions", ...buttons)];
}
