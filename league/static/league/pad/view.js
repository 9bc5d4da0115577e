// This module draws a score pad. controller.js owns the `state` that is drawn, and the `actions` that its buttons call.
import { all, button, byId, make, updateChildren } from "../lib/dom.js";
import { last } from "../lib/lists.js";
import { forecast, sideCount } from "./forecast.js";
import { describeItem, keyCount, keyName, ORDINALS, pluralise, sideName, sideRemark, whoCleared } from "./messages.js";
import * as nextGame from "./next-game.js";
import { followsADispute, isForOldSeats } from "./outbox.js";

/** @type {(name: string) => HTMLElement} */
export function part(name) {
  return byId(`pad-${name}`);
}

/** @type {(name: string, children: Child[]) => void} */
function fill(name, children) {
  updateChildren(part(name), children);
}

/** @type {(state: PadState, items: OutboxItem[], actions: PadActions) => void} */
export function draw(state, items, actions) {
  if (!state.table) {
    drawUnopened(state);
    return;
  }
  const hasOldSeats = items.some((item) => isForOldSeats(state.table, item));
  // Rounds that were scored before the seats changed are left out, since their seat numbers now mean other people.
  const game = forecast(state.table, hasOldSeats ? [] : items);
  if (!state.isEmbedded) part("title").textContent = state.table.heading;
  fill("notes", notes(state, items, game, actions));
  // Until a refused undo is dealt with, nobody can tell which round is next.
  const isHeldUp = Boolean(state.shutOut) || hasOldSeats || items.some((item) => item.refusal && item.path === "undo/");
  part("round").hidden = !game.next || isHeldUp;
  if (game.next) drawRound(state, game, actions);
  part("status").className = items.length ? "waiting" : "muted";
  part("status").textContent = status(state, items, game);
  part("undo").hidden = game.rounds.length === 0 || isHeldUp || state.table.is_void;
  const unsent = state.isOffline ? unsentLines(state.table, items) : [];
  part("stranded").hidden = unsent.length === 0;
  fill("unsent", unsent);
  for (const advice of all("#pad .at-a-club")) advice.hidden = isFriendly(state.table);
  drawRounds(state, game, items);
  if (!state.isEmbedded) drawNextGame(state, game, actions);
}

/** @type {(state: PadState, game: Forecast, actions: PadActions) => void} */
function drawNextGame({ table, shutOut, hasStorage, isShared }, game, actions) {
  const isOver = !game.next || Boolean(shutOut);
  // A shared tablet stays on its pads, and belongs to no one player.
  const links = isShared ? [] : nextGame.links(table, isOver);
  // A pad that has been shut out is told of no later seating.
  const nextTables = shutOut ? [] : nextGame.nextTables(table);
  fill("onward", isOver ? [...nextTables, ...links] : nextTables);
  const markMe = hasStorage && !shutOut && !isShared ? nextGame.markMeButtons(table, actions.redraw) : [];
  fill("more", isOver ? markMe : [...links, ...markMe]);
}

/** A friendly has no organiser to turn to. @type {(table: PadTable) => boolean} */
function isFriendly(table) {
  return table.table === null;
}

/** @type {(state: PadState) => void} */
function drawUnopened({ shutOut, isOffline, isShared }) {
  // A shared tablet may have been showing another game.
  if (isShared) {
    part("title").textContent = "Score pad";
    for (const name of ["round", "undo", "stranded", "rounds"]) part(name).hidden = true;
    for (const name of ["onward", "status"]) fill(name, []);
  }
  const noConnection = isOffline ? "There is no connection. The pad opens as soon as there is." : "";
  const reason = shutOut || noConnection;
  fill("notes", reason ? [make("p", "note error", reason)] : []);
}

/** @type {(state: PadState, items: OutboxItem[], game: Forecast) => string} */
function status({ table, isOffline }, items, game) {
  if (items.length) return `${items.length} waiting on this phone, not saved yet`;
  if (isOffline) return "No connection. You can keep scoring.";
  return game.rounds.length && !table.is_void ? "All saved" : "";
}

/** @type {(state: PadState, items: OutboxItem[], game: Forecast, actions: PadActions) => HTMLElement[]} */
function notes(state, items, game, actions) {
  const { table, shutOut } = state;
  if (shutOut) {
    const words = isFriendly(table)
      ? "These were not saved:"
      : "What is waiting stays on this phone, and is sent if the link works again. Or show it to the organiser:";
    return [make("p", "note error", shutOut), ...(items.length > 0 ? [unsentNote(table, items, words, actions)] : [])];
  }
  const forOldSeats = items.find((item) => isForOldSeats(table, item));
  if (forOldSeats) return [oldSeatsNote(table, items, forOldSeats, actions)];
  /** @type {HTMLElement[]} */
  const found = warnings(state).map((warning) => make("p", "note", warning));
  if (state.fault) found.push(make("p", "note error", `${state.fault} Your rounds wait on this phone.`));
  if (state.notice) found.push(noticeNote(state.notice, actions));
  const refused = items.find((item) => item.refusal);
  // What becomes of a round that follows a dispute depends on the answer to that.
  const waitsForAnAnswer = refused && followsADispute(refused) && table.conflicts.length > 0;
  if (refused && !waitsForAnAnswer) found.push(refusalNote(table, game, refused, actions));
  for (const conflict of table.conflicts) {
    found.push(conflictNote(table, conflict, actions), bothPlayedNote(table, conflict, actions));
  }
  if (table.is_void) {
    const headline = make("strong", "", "This game does not count. ");
    found.push(make("p", "note error", headline, "The organiser has called it off."));
  } else if (!game.next) {
    const isSettled = items.length === 0 && table.conflicts.length === 0;
    if (isSettled) found.push(...nextGame.winnerPanel(table));
    found.push(resultNote(table, game, isSettled));
  } else if (table.last_call) {
    const headline = make("strong", "", "Last round!");
    found.push(make("p", "note last-call", headline, " The game ends when this one is saved."));
  }
  return found;
}

/** @type {(table: PadTable, items: OutboxItem[]) => HTMLElement[]} */
function unsentLines(table, items) {
  return items.map((item) => {
    const place = isFriendly(table) ? `Deal ${item.body.deal}` : `Line ${item.body.deal} of the sheet`;
    const line = `${place}: ${describeItem(table, item)}`;
    return make("li", "", item.path === "undo/" ? `Undo. ${line}` : line);
  });
}

/** @type {(table: PadTable, items: OutboxItem[], words: string, actions: PadActions) => HTMLElement} */
function unsentNote(table, items, words, actions) {
  const list = make("ul", "", ...unsentLines(table, items));
  return make("div", "note", make("p", "", words), list, button("Discard these", actions.discardAll));
}

/** @type {(table: PadTable, items: OutboxItem[], refused: OutboxItem, actions: PadActions) => HTMLElement} */
function oldSeatsNote(table, items, refused, actions) {
  const words = `These rounds were scored before the seats changed, and are not saved. ${refused.refusal}`;
  const advice = "Show them to the organiser, who can put the seats back or type in the sheet:";
  const note = unsentNote(table, items, `${words} ${advice}`, actions);
  note.append(button("Try again", actions.retry));
  return note;
}

/** @type {(state: PadState) => string[]} */
function warnings({ table, isOffline, hasStorage, isEmbedded, reopensOffline }) {
  if (!hasStorage) return ["This browser blocks site data. Keep this page open until it says “All saved”."];
  if (isOffline && isEmbedded) return ["Keep this page open. It cannot be opened again until the connection is back."];
  const wayBack = isFriendly(table) ? "open it again from the home page" : "scan the same code again tonight";
  if (isOffline && !reopensOffline)
    return [`Do not reload without wifi. If this page closes, ${wayBack}: your rounds are kept.`];
  return [];
}

/** @type {(notice: PadState["notice"], actions: PadActions) => HTMLElement} */
function noticeNote({ words, ownResult }, actions) {
  const note = make("div", "note", make("p", "", words));
  if (ownResult) note.append(button("No, mine is right", actions.dispute));
  return note;
}

/** @type {(table: PadTable, game: Forecast, item: OutboxItem) => string} */
function whyItWaits(table, game, item) {
  const what = `“${describeItem(table, item)}”`;
  const round = game.rounds[item.body.deal - 1];
  if (!followsADispute(item) || !round) return `${what} was not saved. ${item.refusal}`;
  const held = `This phone has ${what} for round ${round.round}. It follows a disputed round, so it was held back.`;
  if (round.waiting) return `${held} Send it, unless the other phone has saved it as an earlier round.`;
  const saved = `Round ${round.round} is already saved as “${whoCleared(table, round.cleared)}”.`;
  return `${held} ${saved} If you send yours and the two differ, the pad will ask which is right.`;
}

/** @type {(table: PadTable, game: Forecast, item: OutboxItem, actions: PadActions) => HTMLElement} */
function refusalNote(table, game, item, actions) {
  if (item.path === "undo/") {
    const leaveIt = button("OK, leave it saved", () => actions.discardAndContinue(item));
    return make("div", "note error", make("p", "", `The round was not undone. ${item.refusal}`), leaveIt);
  }
  const note = make("div", "note error", make("p", "", whyItWaits(table, game, item)));
  const namesALeaver = item.body.cleared.some((seat) => Number.isInteger(table.left_after[seat - 1]));
  const advice = "If they did play this round, ask the organiser to change when they left. Then send it.";
  if (namesALeaver) note.append(make("p", "", advice));
  if (table.is_void || table.stopped_early) {
    note.append(make("p", "", "It is sent by itself if the organiser lets this game carry on."));
  } else {
    note.append(button("Send it", actions.retry));
  }
  note.append(button("Discard it", () => actions.discard(item)));
  return note;
}

/** @type {(table: PadTable, conflict: Conflict, actions: PadActions) => HTMLElement} */
function conflictNote(table, conflict, actions) {
  const saved = table.sheet.rounds[conflict.deal - 1];
  const note = make(
    "div",
    "note error conflict",
    make("p", "", make("strong", "", `Two phones disagree about round ${saved.round}.`), " Who cleared it?"),
    button(whoCleared(table, saved.cleared), () => actions.settle(conflict, true)),
    button(whoCleared(table, conflict.cleared), () => actions.settle(conflict, false)),
  );
  // The id makes `fill` tell this note from another conflict's that reads the same.
  note.dataset.conflict = String(conflict.id);
  return note;
}

/** @type {(table: PadTable, conflict: Conflict, actions: PadActions) => HTMLElement} */
function bothPlayedNote(table, conflict, actions) {
  const isFull = !table.sheet.next && last(table.sheet.rounds).round === table.planned_rounds;
  const advice = isFriendly(table)
    ? "Choose the one that should count."
    : "Show this to the organiser, who can correct its sheet.";
  if (isFull) return make("p", "note", `If both were played, the game has too many rounds. ${advice}`);
  const question = "Or were these two different rounds? The one that was sent late is then put first.";
  const keepBoth = button("Both were played", () => actions.keepBoth(conflict, false));
  const note = make("div", "note", make("p", "", question), keepBoth);
  if (conflict.agreeing_deals) {
    const { round } = table.sheet.rounds[conflict.deal - conflict.agreeing_deals - 1];
    const words = `Both phones gave the same result for round ${round}, but those may have been different rounds too.`;
    const keepAll = button(`Keep both phones’ rounds from round ${round} on`, () => actions.keepBoth(conflict, true));
    note.append(make("p", "", words), keepAll);
  }
  note.dataset.conflict = String(conflict.id);
  return note;
}

// Only the site gives places, so they are left out while anything is waiting or disputed.
/** @type {(table: PadTable, game: Forecast, withPlaces: boolean) => HTMLElement} */
function resultNote(table, game, withPlaces) {
  const totals = table.typed_totals.length ? table.typed_totals : game.points.slice(0, sideCount(table));
  const sides = totals.map((total, index) => {
    const place = withPlaces ? table.places[index] : null;
    const remark = sideRemark(table, index + 1);
    const words = [ORDINALS[place - 1], sideName(table, index + 1), String(total ?? ""), remark && `(${remark})`];
    return { place: place ?? Infinity, text: words.filter(Boolean).join(" ") };
  });
  const scores = sides.sort((one, other) => one.place - other.place).map((side) => make("div", "", side.text));
  return make("div", "note success", make("strong", "", endingText(table)), ...scores);
}

/** @type {(table: PadTable) => string} */
function endingText(table) {
  if (table.conflicts.length) return "The game is over if the saved rounds are right. ";
  if (table.typed_totals.length) return "The game is over. Only its totals were kept. ";
  return table.stopped_early ? "The game is over. It was ended early. " : "The game is over. ";
}

/** @type {(state: PadState, game: Forecast, actions: PadActions) => void} */
function drawRound(state, game, actions) {
  const { table, taps } = state;
  const { next } = game;
  const heading = table.planned_rounds ? `Round ${next.round} of ${table.planned_rounds}. ` : `Round ${next.round}. `;
  const prompt = table.options.speed ? "Tap who cleared." : `${table.names[next.starter - 1]} starts. Tap who cleared.`;
  fill("prompt", [make("strong", "", heading), prompt]);

  const seats = Array.from({ length: keyCount(table) }, (_, index) => index + 1);
  const playing = seats.filter((seat) => next.layouts[seat - 1] > 0);
  const focused = [...part("keys").children].indexOf(document.activeElement);
  const keys = playing.map((seat) => seatKey(state, game, seat, actions));
  fill("keys", keys);
  all("#pad-keys > *")[focused]?.focus();

  Object.assign(part("save"), { textContent: `Save round ${next.round}`, disabled: taps.length === 0 });
}

/** @type {(state: PadState, game: Forecast, seat: number, actions: PadActions) => HTMLElement} */
function seatKey({ table, taps }, { next, points }, seat, actions) {
  // A pair's layout has every position twice.
  const cards = table.options.teams ? 2 * next.layouts[seat - 1] : next.layouts[seat - 1];
  const about = `${pluralise(cards, "card")} · ${pluralise(points[seat - 1], "point")}`;
  const label = make("span", "", make("strong", "", keyName(table, seat)), make("small", "", about));
  const key = button(label, () => actions.tap(seat), "key");
  key.append(make("b", "order", ORDINALS[taps.indexOf(seat)] ?? ""));
  key.setAttribute("aria-pressed", String(taps.includes(seat)));
  return key;
}

/** @type {(state: PadState, game: Forecast, items: OutboxItem[]) => void} */
function drawRounds({ table, isEmbedded }, game, items) {
  // The organiser's page has the whole sheet just below.
  const shown = game.rounds.filter((round) => round.waiting || !isEmbedded);
  const lines = shown.map(({ round, cleared, waiting }) =>
    roundLine(table, round, whoCleared(table, cleared), waiting),
  );
  // With no refusal, an unplaced round is only one whose answer is still on its way.
  const unplaced = items.some((item) => item.refusal) ? game.unplaced : [];
  lines.push(...unplaced.map((item) => roundLine(table, "?", describeItem(table, item), true)));
  part("rounds").hidden = lines.length === 0;
  fill("rounds", lines.reverse());
}

/** @type {(table: PadTable, isWaiting: boolean) => HTMLElement} */
function roundTag(table, isWaiting) {
  if (isWaiting) return make("span", "tag open", "Waiting");
  return table.is_void ? make("span", "tag", "Not counted") : make("span", "tag running", "Saved");
}

/** @type {(table: PadTable, round: number | "?", words: string, isWaiting: boolean) => HTMLElement} */
function roundLine(table, round, words, isWaiting) {
  return make("li", "", make("span", "", make("span", "rank", String(round)), words), roundTag(table, isWaiting));
}
