// A table's score pad. It shows what the site last said, with whatever is still waiting on this phone on top.
import * as outbox from "./outbox.js";
import { forecast, inOrder } from "./pad-forecast.js";

const part = (name) => document.getElementById(`pad-${name}`);
const embedded = document.getElementById("pad").dataset.key;
const key = embedded ?? location.hash.slice(1);
const table = outbox.tableOf(key);
const memory = `pad ${table}`;
const ORDER = ["1st", "2nd", "3rd", "4th", "5th", "6th"];

let saved = JSON.parse(localStorage.getItem(memory));
let etag = null;
let offline = false;
let shutOut = "";
let taps = [];
let tapsFor = null; // the deal on show when the taps began

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

function button(label, onclick, className = "") {
  return Object.assign(make("button", className, label), { onclick });
}

// Replacing what has not changed would lose the focus, and any tap that is under way.
function fill(name, children) {
  const fresh = make("div", "", ...children);
  if (fresh.innerHTML !== part(name).innerHTML) part(name).replaceChildren(...fresh.childNodes);
}

const sides = () => saved.names.length / (saved.options.teams ? 2 : 1);
// A pair has one key, unless the next starter depends on which partner finished.
const keyCount = () => (saved.options.next_starter === "winner" ? saved.names.length : sides());
const nameOf = (seat) => saved.names.filter((_, index) => index % keyCount() === (seat - 1) % keyCount()).join(" & ");
const told = (cleared) => cleared.map(nameOf).join(", then ") || "Blocked deal";
const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;
const now = () => forecast(saved, outbox.waiting(table));

function tap(seat) {
  const others = taps.filter((each) => (each - seat) % sides() !== 0);
  const onlyOne = !saved.options.final_turn && !saved.options.speed;
  if (!taps.length) tapsFor = now().next.deal;
  taps = taps.includes(seat) ? others : onlyOne ? [seat] : inOrder(saved, [...others, seat]);
  draw();
}

function save(cleared) {
  // If another phone saved this deal in the meantime, these taps are about that deal and not the next.
  const deal = cleared.length ? tapsFor : now().next.deal;
  const { seats, last_call, planned_rounds } = saved;
  outbox.add(key, "rounds/", { deal, cleared, blocked: !cleared.length, known: { seats, last_call, planned_rounds } });
  taps = [];
  draw();
}

function undo() {
  const { deal, round, cleared } = now().rounds.at(-1);
  if (!confirm(`Undo round ${round}: ${told(cleared)}?`)) return;
  outbox.add(key, "undo/", { deal, cleared });
  taps = [];
  draw();
}

async function settle(conflict, keep_saved) {
  const answer = await outbox.ask(key, "settle/", { conflict: conflict.id, keep_saved });
  if (!answer?.ok) alert(answer?.data.detail ?? "There is no connection. Try again when it is back.");
  hear(answer);
}

function notes(items, { next, points }) {
  const found = shutOut ? [make("p", "note error", shutOut)] : [];
  const refused = items.find((item) => item.refusal);
  if (refused) {
    const drop = () => confirm("Throw this entry away?") && (outbox.discard(refused), outbox.send(), draw());
    const what = refused.path === "undo/" ? "An undo" : `“${told(refused.body.cleared)}”`;
    found.push(make("div", "note error", make("p", "", `${what} was not saved. ${refused.refusal}`), button("Send it", () => outbox.retry(key)), button("Discard it", drop)));
  }
  for (const conflict of shutOut ? [] : saved.conflicts) {
    const { round, cleared } = saved.sheet.rounds[conflict.deal - 1];
    found.push(make(
      "div", "note error conflict",
      make("p", "", make("strong", "", `Two phones disagree about round ${round}.`), " Which is right?"),
      button(told(cleared), () => settle(conflict, true)),
      button(told(conflict.cleared), () => settle(conflict, false)),
    ));
    found.at(-1).dataset.conflict = conflict.id;
  }
  if (next && saved.last_call) found.push(make("p", "note last-call", make("strong", "", "Last round!"), " The game ends when this one is saved."));
  if (!next) {
    const scores = points.slice(0, sides()).map((total, side) => {
      const names = saved.names.filter((_, seat) => seat % sides() === side).join(" & ");
      return `${items.length ? "" : ORDER[saved.places[side] - 1] ?? ""} ${names} ${total}`;
    }).sort();
    found.push(make("p", "note success", make("strong", "", "The game is over. "), scores.join(" · ")));
  }
  return found;
}

function drawRound({ next, points }) {
  const starts = saved.options.speed ? "" : `${saved.names[next.starter - 1]} starts. `;
  fill("prompt", [make("strong", "", `Round ${next.round}${saved.planned_rounds ? ` of ${saved.planned_rounds}` : ""}. `), `${starts}Tap who cleared.`]);
  const seats = Array.from({ length: keyCount() }, (_, index) => index + 1).filter((seat) => next.layouts[seat - 1]);
  const focused = [...part("keys").children].indexOf(document.activeElement);
  fill("keys", seats.map((seat) => {
    const about = make("small", "", `${count(next.layouts[seat - 1], "card")} · ${count(points[seat - 1], "point")}`);
    const element = button(make("span", "", make("strong", "", nameOf(seat)), about), () => tap(seat), "key");
    element.append(make("b", "order", ORDER[taps.indexOf(seat)] ?? ""));
    element.setAttribute("aria-pressed", taps.includes(seat));
    return element;
  }));
  part("keys").children[focused]?.focus();
  const overtaken = taps.length && tapsFor !== next.deal;
  part("save").textContent = `Save round ${overtaken ? (saved.sheet.rounds[tapsFor - 1] ?? next).round : next.round}`;
  part("save").disabled = !taps.length;
}

function draw() {
  if (!saved) {
    fill("notes", shutOut || offline ? [make("p", "note error", shutOut || "There is no connection. The pad opens as soon as there is.")] : []);
    return;
  }
  const items = outbox.waiting(table);
  const state = forecast(saved, items);
  if (!embedded) part("title").textContent = saved.title;
  fill("notes", notes(items, state));
  part("round").hidden = !state.next || Boolean(shutOut);
  if (state.next) drawRound(state);
  part("status").className = items.length ? "waiting" : "muted";
  part("status").textContent = items.length
    ? `${items.length} waiting on this phone, not saved yet`
    : offline ? "No connection. You can keep scoring." : state.rounds.length ? "All saved" : "";
  part("undo").hidden = !state.rounds.length || Boolean(shutOut);
  // The organiser's page has the whole sheet just below.
  const listed = state.rounds.filter((round) => round.waiting || !embedded).reverse();
  part("rounds").hidden = !listed.length;
  fill("rounds", listed.map(({ round, cleared, waiting }) =>
    make("li", "", make("span", "", make("span", "rank", round), told(cleared)), make("span", `tag ${waiting ? "open" : "running"}`, waiting ? "Waiting" : "Saved")),
  ));
}

function hear(answer) {
  offline = !answer;
  if (answer?.status === 401) shutOut = answer.data.detail;
  // Answers can overtake each other, so an older one is ignored.
  if (answer?.ok && !(etag && answer.data.revision < saved.revision)) {
    [saved, etag, shutOut] = [answer.data, answer.etag, ""];
    localStorage.setItem(memory, JSON.stringify(saved));
  }
  if (shutOut && !outbox.waiting(table).length) localStorage.removeItem(memory);
  draw();
}

async function poll() {
  if (!document.hidden || !saved) hear(await outbox.ask(key, "table/", undefined, etag && !shutOut ? { "If-None-Match": etag } : {}));
  setTimeout(poll, shutOut ? 10000 : 2000);
}

outbox.news.addEventListener("news", ({ detail }) => detail.table === table && hear(detail.answer));
part("save").onclick = () => save(taps);
part("blocked").onclick = () => confirm("Was the deal blocked, with no card left that fits anyone?") && save([]);
part("undo").onclick = undo;
addEventListener("hashchange", () => embedded || location.reload());
draw();
outbox.retry(key, (item) => item.key !== key || item.shutOut);
outbox.keepSending();
poll();
