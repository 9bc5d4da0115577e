// This script adds colours, line numbers and indenting keys to the box for a bot's code, which stays a plain text box.
import { make } from "../lib/dom.js";
import { last } from "../lib/lists.js";

const PYTHON = {
  indent: "    ",
  opensABlock: /:$/,
  comment: /#.*/,
  string: /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/,
  keywords: `False None True and as assert break class continue def del elif else except finally for from global if
    import in is lambda nonlocal not or pass raise return try while with yield`,
};
const JAVASCRIPT = {
  indent: "  ",
  opensABlock: /[{[(]$/,
  comment: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/,
  string: /`(?:\\.|[^`\\])*`?|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/,
  keywords: `break case catch class const continue default do else false finally for function if in let new null of
    return switch this throw true try typeof undefined var while`,
};

/** @type {HTMLTextAreaElement} */
const box = document.querySelector("textarea.code");
const language = new FormData(box.form).get("language") === "javascript" ? JAVASCRIPT : PYTHON;
// The name of the group that matches is the token's CSS class.
const TOKEN = new RegExp(
  [
    `(?<comment>${language.comment.source})`,
    `(?<string>${language.string.source})`,
    /(?<numeral>\b\d[\w.]*)/.source,
    `(?<keyword>\\b(?:${language.keywords.split(/\s+/).join("|")})\\b)`,
    /(?<plain>\w+|[\s\S])/.source,
  ].join("|"),
  "g",
);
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
  if (shiftKey) shiftLines((line) => line.replace(new RegExp(`^ {1,${language.indent.length}}`), ""));
  else if (box.selectionStart === box.selectionEnd) type(language.indent);
  else shiftLines((line) => line && language.indent + line);
}

function pressEnter() {
  const line = box.value.slice(startOfLine(), box.selectionStart);
  const [indent] = line.match(/^[ \t]*/);
  type(`\n${indent}${language.opensABlock.test(line.trimEnd()) ? language.indent : ""}`);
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
// After Back, the browser puts what was typed into the box again, with no `input` event.
addEventListener("pageshow", () => setTimeout(paint));
