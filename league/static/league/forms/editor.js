// This script adds colours, line numbers and indenting keys to the box for a bot's code, which stays a plain text box.
import { make } from "../lib/dom.js";
import { last } from "../lib/lists.js";

const INDENT = "    ";
const KEYWORDS = `False None True and as assert break class continue def del elif else except finally for from global if
  import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/);
// The name of the group that matches is the token's CSS class.
const TOKEN = new RegExp(
  [
    /(?<comment>#.*)/,
    /(?<string>"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)/,
    /(?<numeral>\b\d[\w.]*)/,
    new RegExp(`(?<keyword>\\b(?:${KEYWORDS.join("|")})\\b)`),
    /(?<plain>\w+|[\s\S])/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);

/** @type {HTMLTextAreaElement} */
const box = document.querySelector("textarea.code");
const copy = make("pre", "");
let tabLeaves = false;

function paint() {
  const lines = [make("div", "")];
  for (const { groups } of box.value.matchAll(TOKEN)) {
    const [kind, text] = Object.entries(groups).find(([, matched]) => matched !== undefined);
    text.split("\n").forEach((piece, index) => {
      if (index > 0) lines.push(make("div", ""));
      last(lines).append(kind === "plain" ? piece : make("span", kind, piece));
    });
  }
  copy.replaceChildren(...lines);
  scrollTogether();
}

function scrollTogether() {
  copy.scrollTo(box.scrollLeft, box.scrollTop);
}

/** Only this old command leaves the change in the browser's undo history. @type {(text: string) => void} */
function type(text) {
  document.execCommand("insertText", false, text);
}

function startOfLine() {
  return box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;
}

/** @type {(change: (line: string) => string) => void} */
function shiftLines(change) {
  const start = startOfLine();
  const changed = box.value.slice(start, box.selectionEnd).split("\n").map(change).join("\n");
  const wasACaret = box.selectionStart === box.selectionEnd;
  box.setSelectionRange(start, box.selectionEnd);
  type(changed);
  if (!wasACaret) box.setSelectionRange(start, start + changed.length);
}

/** @type {(event: KeyboardEvent) => void} */
function pressTab({ shiftKey }) {
  if (shiftKey) shiftLines((line) => line.replace(/^ {1,4}/, ""));
  else if (box.selectionStart === box.selectionEnd) type(INDENT);
  else shiftLines((line) => line && INDENT + line);
}

function pressEnter() {
  const line = box.value.slice(startOfLine(), box.selectionStart);
  const [indent] = line.match(/^[ \t]*/);
  type(`\n${indent}${line.trimEnd().endsWith(":") ? INDENT : ""}`);
}

box.addEventListener("keydown", (event) => {
  if (event.key === "Shift" || event.isComposing) return;
  const press = { Tab: tabLeaves ? undefined : pressTab, Enter: pressEnter }[event.key];
  tabLeaves = event.key === "Escape";
  if (!press) return;
  event.preventDefault();
  press(event);
});
box.addEventListener("input", paint);
box.addEventListener("scroll", scrollTogether);

const editor = make("div", "editor", copy);
copy.setAttribute("aria-hidden", "true");
box.replaceWith(editor);
editor.append(box);
paint();
