// This module draws a score pad. controller.js owns the `state` that is drawn, and the `actions` that its buttons call.

import { all, button, byId, make, updateChildren } from "../lib/dom.js";
import { gettext, ngettext, ordinal, pgettext } from "../lib/language.js";
import { last } from "../lib/lists.js";
import { forecast, sideCount } from "./forecast.js";
import { describeItem, headingOf, isFriendly, keyCount, keyName, reasonOf, sideName, whoCleared } from "./messages.js";
import * as nextGame from "./next-game.js";
import { followsADispute, isForOldSeats, whyRefused } from "./outbox.js";
import { sideRemark } from "./remarks.js";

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
  if (!state.isEmbedded) part("title").textContent = headingOf(state.table);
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

/** @type {(state: PadState) => void} */
function drawUnopened({ shutOut, isOffline, isShared }) {
  // A shared tablet may have been showing another game.
  if (isShared) {
    part("title").textContent = gettext("Score pad");
    for (const name of ["round", "undo", "stranded", "rounds"]) part(name).hidden = true;
    for (const name of ["onward", "status"]) fill(name, []);
  }
  const noConnection = isOffline ? gettext("There is no connection. The pad opens as soon as there is.") : "";
  const reason = shutOut ? reasonOf(shutOut) : noConnection;
  fill("notes", reason ? [make("p", "note error", reason)] : []);
}

/** @type {(state: PadState, items: OutboxItem[], game: Forecast) => string} */
function status({ table, isOffline }, items, game) {
  if (items.length)
    return ngettext(
      "%(count)s waiting on this phone, not saved yet",
      "%(count)s waiting on this phone, not saved yet",
      items.length,
    );
  if (isOffline) return gettext("No connection. You can keep scoring.");
  return game.rounds.length && !table.is_void ? gettext("All saved") : "";
}

/** @type {(state: PadState, items: OutboxItem[], game: Forecast, actions: PadActions) => HTMLElement[]} */
function notes(state, items, game, actions) {
  const { table, shutOut } = state;
  if (shutOut) {
    const words = isFriendly(table)
      ? gettext("These were not saved:")
      : gettext(
          "What is waiting stays on this phone, and is sent if the link works again. Or show it to the organiser:",
        );
    const unsent = items.length > 0 ? [unsentNote(table, items, words, actions)] : [];
    return [make("p", "note error", reasonOf(shutOut)), ...unsent];
  }
  const forOldSeats = items.find((item) => isForOldSeats(table, item));
  if (forOldSeats) return [oldSeatsNote(table, items, forOldSeats, actions)];
  /** @type {HTMLElement[]} */
  const found = warnings(state).map((warning) => make("p", "note", warning));
  if (state.fault) found.push(make("p", "note error", state.fault, " ", gettext("Your rounds wait on this phone.")));
  if (state.notice) found.push(noticeNote(state.notice, actions));
  const refused = items.find((item) => item.refusal);
  // What becomes of a round that follows a dispute depends on the answer to that.
  const waitsForAnAnswer = refused && followsADispute(refused) && table.conflicts.length > 0;
  if (refused && !waitsForAnAnswer) found.push(refusalNote(table, game, refused, actions));
  for (const conflict of table.conflicts) {
    found.push(conflictNote(table, conflict, actions), bothPlayedNote(table, conflict, actions));
  }
  if (table.is_void) {
    const headline = make("strong", "", gettext("This game does not count."));
    found.push(make("p", "note error", headline, " ", gettext("The organiser has called it off.")));
  } else if (!game.next) {
    const isSettled = items.length === 0 && table.conflicts.length === 0;
    if (isSettled) found.push(...nextGame.winnerPanel(table));
    found.push(resultNote(table, game, isSettled));
  } else if (table.last_call) {
    const headline = make("strong", "", gettext("Last round!"));
    found.push(make("p", "note last-call", headline, " ", gettext("The game ends when this one is saved.")));
  }
  return found;
}

/** @type {(table: PadTable, items: OutboxItem[]) => HTMLElement[]} */
function unsentLines(table, items) {
  return items.map((item) => make("li", "", unsentLine(table, item)));
}

/** @type {(table: PadTable, item: OutboxItem) => string} */
function unsentLine(table, item) {
  const values = { deal: item.body.deal, result: describeItem(table, item) };
  const line = isFriendly(table)
    ? gettext("Deal %(deal)s: %(result)s", values)
    : gettext("Line %(deal)s of the sheet: %(result)s", values);
  return item.path === "undo/" ? gettext("Undo. %(line)s", { line }) : line;
}

/** @type {(table: PadTable, items: OutboxItem[], words: string, actions: PadActions) => HTMLElement} */
function unsentNote(table, items, words, actions) {
  const list = make("ul", "", ...unsentLines(table, items));
  return make("div", "note", make("p", "", words), list, button(gettext("Discard these"), actions.discardAll));
}

/** @type {(table: PadTable, items: OutboxItem[], refused: OutboxItem, actions: PadActions) => HTMLElement} */
function oldSeatsNote(table, items, refused, actions) {
  const words = gettext("These rounds were scored before the seats changed, and are not saved.");
  const advice = gettext("Show them to the organiser, who can put the seats back or type in the sheet:");
  const note = unsentNote(table, items, `${words} ${whyRefused(refused)} ${advice}`, actions);
  note.append(button(gettext("Try again"), actions.retry));
  return note;
}

/** @type {(state: PadState) => string[]} */
function warnings({ table, isOffline, hasStorage, isEmbedded, reopensOffline }) {
  if (!hasStorage) return [gettext("This browser blocks site data. Keep this page open until it says “All saved”.")];
  if (isOffline && isEmbedded)
    return [gettext("Keep this page open. It cannot be opened again until the connection is back.")];
  if (!isOffline || reopensOffline) return [];
  const warning = isFriendly(table)
    ? gettext(
        "Do not reload without wifi. If this page closes, open it again from the home page: your rounds are kept.",
      )
    : gettext(
        "Do not reload without wifi. If this page closes, scan the same code again tonight: your rounds are kept.",
      );
  return [warning];
}

/** @type {(notice: PadState["notice"], actions: PadActions) => HTMLElement} */
function noticeNote({ words, ownResult }, actions) {
  const note = make("div", "note", make("p", "", words()));
  if (ownResult) note.append(button(gettext("No, mine is right"), actions.dispute));
  return note;
}

/** Return some sentences. @type {(table: PadTable, game: Forecast, item: OutboxItem) => string[]} */
function whyItWaits(table, game, item) {
  const result = describeItem(table, item);
  const round = game.rounds[item.body.deal - 1];
  if (!followsADispute(item) || !round) return [gettext("“%(result)s” was not saved.", { result }), whyRefused(item)];
  const values = { result, round: round.round, saved: whoCleared(table, round.cleared) };
  const held = gettext(
    "This phone has “%(result)s” for round %(round)s. It follows a disputed round, so it was held back.",
    values,
  );
  if (round.waiting) return [held, gettext("Send it, unless the other phone has saved it as an earlier round.")];
  const saved = gettext("Round %(round)s is already saved as “%(saved)s”.", values);
  return [held, saved, gettext("If you send yours and the two differ, the pad will ask which is right.")];
}

/** @type {(table: PadTable, game: Forecast, item: OutboxItem, actions: PadActions) => HTMLElement} */
function refusalNote(table, game, item, actions) {
  if (item.path === "undo/") {
    const leaveIt = button(gettext("OK, leave it saved"), () => actions.discardAndContinue(item));
    const words = make("p", "", gettext("The round was not undone."), " ", whyRefused(item));
    return make("div", "note error", words, leaveIt);
  }
  const note = make("div", "note error", make("p", "", whyItWaits(table, game, item).join(" ")));
  const namesALeaver = item.body.cleared.some((seat) => Number.isInteger(table.left_after[seat - 1]));
  const advice = gettext("If they did play this round, ask the organiser to change when they left. Then send it.");
  if (namesALeaver) note.append(make("p", "", advice));
  if (table.is_void || table.stopped_early) {
    note.append(make("p", "", gettext("It is sent by itself if the organiser lets this game carry on.")));
  } else {
    note.append(button(pgettext("a waiting round", "Send it"), actions.retry));
  }
  note.append(button(pgettext("a waiting round", "Discard it"), () => actions.discard(item)));
  return note;
}

/** @type {(table: PadTable, conflict: Conflict, actions: PadActions) => HTMLElement} */
function conflictNote(table, conflict, actions) {
  const saved = table.sheet.rounds[conflict.deal - 1];
  const headline = gettext("Two phones disagree about round %(round)s.", { round: saved.round });
  const note = make(
    "div",
    "note error conflict",
    make("p", "", make("strong", "", headline), " ", gettext("Who cleared it?")),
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
    ? gettext("Choose the one that should count.")
    : gettext("Show this to the organiser, who can correct its sheet.");
  if (isFull) return make("p", "note", gettext("If both were played, the game has too many rounds."), " ", advice);
  const question = gettext("Or were these two different rounds? The one that was sent late is then put first.");
  const keepBoth = button(gettext("Both were played"), () => actions.keepBoth(conflict, false));
  const note = make("div", "note", make("p", "", question), keepBoth);
  if (conflict.agreeing_deals) {
    const { round } = table.sheet.rounds[conflict.deal - conflict.agreeing_deals - 1];
    const words = gettext(
      "Both phones gave the same result for round %(round)s, but those may have been different rounds too.",
      { round },
    );
    const label = gettext("Keep both phones’ rounds from round %(round)s on", { round });
    const keepAll = button(label, () => actions.keepBoth(conflict, true));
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
    const words = [place && ordinal(place), sideName(table, index + 1), String(total ?? ""), remark && `(${remark})`];
    return { place: place ?? Infinity, text: words.filter(Boolean).join(" ") };
  });
  const scores = sides.sort((one, other) => one.place - other.place).map((side) => make("div", "", side.text));
  return make("div", "note success", make("strong", "", endingText(table)), " ", ...scores);
}

/** @type {(table: PadTable) => string} */
function endingText(table) {
  if (table.conflicts.length) return gettext("The game is over if the saved rounds are right.");
  if (table.typed_totals.length) return gettext("The game is over. Only its totals were kept.");
  return table.stopped_early ? gettext("The game is over. It was ended early.") : gettext("The game is over.");
}

/** @type {(state: PadState, game: Forecast, actions: PadActions) => void} */
function drawRound(state, game, actions) {
  const { table, taps } = state;
  const { next } = game;
  const values = { round: next.round, rounds: table.planned_rounds, name: table.names[next.starter - 1] };
  const heading = table.planned_rounds
    ? gettext("Round %(round)s of %(rounds)s.", values)
    : gettext("Round %(round)s.", values);
  const prompt = table.options.speed
    ? gettext("Tap who cleared.")
    : gettext("%(name)s starts. Tap who cleared.", values);
  fill("prompt", [make("strong", "", heading), " ", prompt]);

  const seats = Array.from({ length: keyCount(table) }, (_, index) => index + 1);
  const playing = seats.filter((seat) => next.layouts[seat - 1] > 0);
  const focused = [...part("keys").children].indexOf(document.activeElement);
  const keys = playing.map((seat) => seatKey(state, game, seat, actions));
  fill("keys", keys);
  all("#pad-keys > *")[focused]?.focus();

  Object.assign(part("save"), { textContent: gettext("Save round %(round)s", values), disabled: taps.length === 0 });
}

/** @type {(state: PadState, game: Forecast, seat: number, actions: PadActions) => HTMLElement} */
function seatKey({ table, taps }, { next, points }, seat, actions) {
  // A pair's layout has every position twice.
  const cards = table.options.teams ? 2 * next.layouts[seat - 1] : next.layouts[seat - 1];
  const about = [
    ngettext("%(count)s card", "%(count)s cards", cards),
    ngettext("%(count)s point", "%(count)s points", points[seat - 1]),
  ].join(" · ");
  const label = make("span", "", make("strong", "", keyName(table, seat)), make("small", "", about));
  const key = button(label, () => actions.tap(seat), "key");
  key.append(make("b", "order", taps.includes(seat) ? ordinal(taps.indexOf(seat) + 1) : ""));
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
  if (isWaiting) return make("span", "tag open", pgettext("a round on the pad", "Waiting"));
  return table.is_void
    ? make("span", "tag", pgettext("a round on the pad", "Not counted"))
    : make("span", "tag running", pgettext("a round on the pad", "Saved"));
}

/** @type {(table: PadTable, round: number | "?", words: string, isWaiting: boolean) => HTMLElement} */
function roundLine(table, round, words, isWaiting) {
  return make("li", "", make("span", "", make("span", "rank", String(round)), words), roundTag(table, isWaiting));
}
