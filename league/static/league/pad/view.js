// Draws a score pad. pad.js owns the `state` that is drawn, and the `actions` that its buttons call.
import { button, make, refill } from "../lib/dom.js";
import { followsADispute, isStranded } from "./outbox.js";
import { forecast, last, sideCount } from "./forecast.js";
import * as onward from "./next-game.js";
import { ORDINALS, counted, keyCount, keyName, sideName, sideRemark, whoCleared } from "./messages.js";

export function part(name) {
  return document.getElementById(`pad-${name}`);
}

function fill(name, children) {
  refill(part(name), children);
}

export function draw(state, items, actions) {
  if (!state.table) {
    drawUnopened(state);
    return;
  }
  const hasStranded = items.some((item) => isStranded(state.table, item));
  // Stranded rounds are left out, since their seat numbers now mean other people.
  const game = forecast(state.table, hasStranded ? [] : items);
  if (!state.isEmbedded) part("title").textContent = state.table.heading ?? state.table.title;
  fill("notes", notes(state, items, game, actions));
  // Until a refused undo is dealt with, nobody can tell which round is next.
  const isHeldUp = Boolean(state.shutOut) || hasStranded || items.some((item) => item.refusal && item.path === "undo/");
  part("round").hidden = !game.next || isHeldUp;
  if (game.next) drawRound(state, game, actions);
  part("status").className = items.length ? "waiting" : "muted";
  part("status").textContent = status(state, items, game);
  part("undo").hidden = game.rounds.length === 0 || isHeldUp || Boolean(state.table.is_void);
  const unsent = state.isOffline ? unsentLines(state.table, items) : [];
  part("stranded").hidden = unsent.length === 0;
  fill("unsent", unsent);
  drawRounds(state, game, items.some((item) => item.refusal));
  if (!state.isEmbedded) drawOnward(state, game, actions);
}

function drawOnward({ table, shutOut, isKept }, game, actions) {
  const isOver = !game.next || Boolean(shutOut);
  const links = onward.links(table, isOver);
  // A pad that has been shut out hears of no later seating.
  const nextTables = shutOut ? [] : onward.nextTables(table);
  fill("onward", isOver ? [...nextTables, ...links] : nextTables);
  fill("more", [...(isOver ? [] : links), ...(isKept && !shutOut ? onward.whoIsMe(table, actions.redraw) : [])]);
}
function drawUnopened({ shutOut, isOffline }) {
  const noConnection = isOffline ? "There is no connection. The pad opens as soon as there is." : "";
  const reason = shutOut || noConnection;
  fill("notes", reason ? [make("p", "note error", reason)] : []);
}

function status({ table, isOffline }, items, game) {
  if (items.length) return `${items.length} waiting on this phone, not saved yet`;
  if (isOffline) return "No connection. You can keep scoring.";
  return game.rounds.length && !table.is_void ? "All saved" : "";
}

function notes(state, items, game, actions) {
  const { table, shutOut } = state;
  if (shutOut) {
    const words = "What is waiting stays on this phone, and is sent if the link works again. Or show it to the organiser:";
    return [make("p", "note error", shutOut), ...(items.length > 0 ? [unsentNote(table, items, words, actions)] : [])];
  }
  const stranded = items.find((item) => isStranded(table, item));
  if (stranded) return [strandedNote(table, items, stranded, actions)];
  const found = warnings(state).map((warning) => make("p", "note", warning));
  if (state.fault) found.push(make("p", "note error", `${state.fault} Your rounds wait on this phone.`));
  if (state.notice) found.push(noticeNote(state.notice, actions));
  const refused = items.find((item) => item.refusal);
  // What becomes of a round that follows a dispute depends on the answer to that.
  const waitsForAnAnswer = refused && followsADispute(refused) && table.conflicts.length > 0;
  if (refused && !waitsForAnAnswer) found.push(refusalNote(table, refused, actions));
  for (const conflict of table.conflicts) {
    found.push(conflictNote(table, conflict, actions), bothPlayedNote(table, conflict, actions));
  }
  if (table.is_void) {
    found.push(make("p", "note error", make("strong", "", "This game does not count. "), "The organiser has called it off."));
  } else if (!game.next) {
    if (items.length === 0 && table.conflicts.length === 0) found.push(...onward.winnerPanel(table));
    found.push(resultNote(table, game, items.length === 0));
  } else if (table.last_call) {
    found.push(make("p", "note last-call", make("strong", "", "Last round!"), " The game ends when this one is saved."));
  }
  return found;
}

// An item that an earlier release left on this phone has no words.
function asTapped(table, item) {
  return item.words ?? whoCleared(table, item.body.cleared);
}

function unsentLines(table, items) {
  return items.map((item) => {
    const line = `Line ${item.body.deal} of the sheet: ${asTapped(table, item)}`;
    return make("li", "", item.path === "undo/" ? `Undo. ${line}` : line);
  });
}

function unsentNote(table, items, words, actions) {
  const lines = unsentLines(table, items);
  return make("div", "note", make("p", "", words), make("ul", "", ...lines), button("Discard these", actions.discardAll));
}

function strandedNote(table, items, stranded, actions) {
  const words = `These rounds were scored before the seats changed, and are not saved. ${stranded.refusal}`;
  const advice = "Show them to the organiser, who can put the seats back or type in the sheet:";
  const note = unsentNote(table, items, `${words} ${advice}`, actions);
  note.append(button("Try again", actions.retry));
  return note;
}

function warnings({ isOffline, isKept, isEmbedded, reopensOffline }) {
  if (!isKept) return ["This browser blocks site data. Keep this page open until it says “All saved”."];
  if (isOffline && isEmbedded) return ["Keep this page open. It cannot be opened again until the connection is back."];
  if (isOffline && !reopensOffline) return ["Do not reload without wifi. If this page closes, scan the same code again tonight: your rounds are kept."];
  return [];
}

function noticeNote({ words, ownAccount }, actions) {
  const note = make("div", "note", make("p", "", words));
  if (ownAccount) note.append(button("No, mine is right", actions.dispute));
  return note;
}

function refusalNote(table, item, actions) {
  if (item.path === "undo/") {
    const words = make("p", "", `The round was not undone. ${item.refusal}`);
    return make("div", "note error", words, button("OK, leave it saved", () => actions.giveUp(item)));
  }
  const what = `“${asTapped(table, item)}”`;
  const note = make("div", "note error", make("p", "", `${what} was not saved. ${item.refusal}`));
  const leavers = item.body.cleared.filter((seat) => Number.isInteger(table.left_after?.[seat - 1]));
  if (leavers.length > 0) {
    note.append(make("p", "", "If they did play this round, ask the organiser to change when they left. Then send it."));
  }
  if (table.is_void || table.stopped_early) {
    note.append(make("p", "", "It is sent by itself if the organiser lets this game carry on."));
  } else {
    note.append(button("Send it", actions.retry));
  }
  note.append(button("Discard it", () => actions.discard(item)));
  return note;
}

function conflictNote(table, conflict, actions) {
  const saved = table.sheet.rounds[conflict.deal - 1];
  const note = make(
    "div",
    "note error conflict",
    make("p", "", make("strong", "", `Two phones disagree about round ${saved.round}.`), " Which is right?"),
    button(whoCleared(table, saved.cleared), () => actions.settle(conflict, true)),
    button(whoCleared(table, conflict.cleared), () => actions.settle(conflict, false)),
  );
  // The id makes `fill` tell this note from another conflict's that reads the same.
  note.dataset.conflict = conflict.id;
  return note;
}

function bothPlayedNote(table, conflict, actions) {
  const isFull = !table.sheet.next && last(table.sheet.rounds).round === table.planned_rounds;
  if (isFull) {
    return make("p", "note", "If both were played, the game has too many rounds. Show this to the organiser, who can correct its sheet.");
  }
  const note = make(
    "div",
    "note",
    make("p", "", "Or did each phone miss rounds that the other scored? Then those that waited on a phone go in first."),
    button("Both were played", () => actions.keepBoth(conflict, false)),
  );
  if (conflict.agreeing_deals) {
    const { round } = table.sheet.rounds[conflict.deal - conflict.agreeing_deals - 1];
    note.append(
      make("p", "", `Both phones gave the same result for round ${round}, but those may have been different rounds too.`),
      button(`Keep both phones’ rounds from round ${round} on`, () => actions.keepBoth(conflict, true)),
    );
  }
  note.dataset.conflict = conflict.id;
  return note;
}

// Only the site gives places, so they are left out while anything is waiting.
function resultNote(table, game, withPlaces) {
  const totals = table.typed_totals?.length ? table.typed_totals : game.points.slice(0, sideCount(table));
  const sides = totals.map((total, index) => {
    const place = withPlaces ? table.places[index] : null;
    const remark = sideRemark(table, index + 1);
    const words = [ORDINALS[place - 1], sideName(table, index + 1), total ?? undefined, remark ? `(${remark})` : undefined];
    return { place: place ?? Infinity, text: words.filter((word) => word !== undefined).join(" ") };
  });
  const scores = sides.sort((one, other) => one.place - other.place).map((side) => make("div", "", side.text));
  return make("div", "note success", make("strong", "", howItEnded(table)), ...scores);
}

function howItEnded(table) {
  if (table.typed_totals?.length) return "The game is over. Only its totals were kept. ";
  return table.stopped_early ? "The game is over. It was ended early. " : "The game is over. ";
}
function drawRound(state, game, actions) {
  const { table, taps } = state;
  const { next } = game;
  const heading = table.planned_rounds ? `Round ${next.round} of ${table.planned_rounds}. ` : `Round ${next.round}. `;
  const prompt = table.options.speed ? "Tap who cleared." : `${table.names[next.starter - 1]} starts. Tap who cleared.`;
  fill("prompt", [make("strong", "", heading), prompt]);

  const seats = Array.from({ length: keyCount(table) }, (_, index) => index + 1);
  const playing = seats.filter((seat) => next.layouts[seat - 1] > 0);
  const focused = [...part("keys").children].indexOf(document.activeElement);
  fill("keys", playing.map((seat) => seatKey(state, game, seat, actions)));
  part("keys").children[focused]?.focus();

  part("save").textContent = `Save round ${next.round}`;
  part("save").disabled = taps.length === 0;
}

function seatKey({ table, taps }, { next, points }, seat, actions) {
  // A pair's layout has every position twice.
  const cards = table.options.teams ? 2 * next.layouts[seat - 1] : next.layouts[seat - 1];
  const about = `${counted(cards, "card")} · ${counted(points[seat - 1], "point")}`;
  const label = make("span", "", make("strong", "", keyName(table, seat)), make("small", "", about));
  const key = button(label, () => actions.tap(seat), "key");
  key.append(make("b", "order", ORDINALS[taps.indexOf(seat)] ?? ""));
  key.setAttribute("aria-pressed", taps.includes(seat));
  return key;
}

function drawRounds({ table, isEmbedded }, game, hasARefusal) {
  // The organiser's page has the whole sheet just below.
  const listed = game.rounds.filter((round) => round.waiting || !isEmbedded);
  const lines = listed.map(({ round, cleared, waiting }) => roundLine(table, round, whoCleared(table, cleared), waiting));
  // With no refusal, an unplaced round is only one whose answer is still on its way.
  if (hasARefusal) lines.push(...game.unplaced.map((item) => roundLine(table, "?", asTapped(table, item), true)));
  part("rounds").hidden = lines.length === 0;
  fill("rounds", lines.reverse());
}

function roundTag(table, isWaiting) {
  if (isWaiting) return make("span", "tag open", "Waiting");
  return table.is_void ? make("span", "tag", "Not counted") : make("span", "tag running", "Saved");
}

function roundLine(table, round, words, isWaiting) {
  return make("li", "", make("span", "", make("span", "rank", round), words), roundTag(table, isWaiting));
}
