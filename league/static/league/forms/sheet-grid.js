// In the grid for typing in a sheet, a tap gives an empty box its line's next number, and clears a full box.
import { all, byId } from "../lib/dom.js";
import * as storage from "../lib/storage.js";

const grid = byId("entry-grid");
const inputs = [...grid.querySelectorAll("input")];
const storageName = `sheet ${grid.dataset.sheet}`;

/** @type {(line: Element) => HTMLInputElement[]} */
function boxesOf(line) {
  return all("[type=text]", line);
}

/** @type {(box: HTMLInputElement, hasKeyboard: boolean) => void} */
function tap(box, hasKeyboard) {
  const line = box.closest("tr");
  const marked = boxesOf(line).filter((each) => each.value.trim());
  marked.sort((one, other) => Number(one.value) - Number(other.value));
  const inOrder = marked.includes(box) ? marked.filter((each) => each !== box) : [...marked, box];
  box.value = "";
  inOrder.forEach((each, index) => {
    each.value = String(index + 1);
  });
  Object.assign(line.querySelector("[type=checkbox]"), { checked: false });
  // Whatever is typed next replaces the number. On a phone a selection would bring up the copy menu.
  if (hasKeyboard) box.select();
  else box.blur();
}

// With taps doing the work, a phone's keyboard would only cover the grid.
for (const box of boxesOf(grid)) box.inputMode = "none";

grid.addEventListener("click", (event) => {
  const target = /** @type {HTMLInputElement} */ (event.target);
  if (target.type === "text") tap(target, matchMedia("(pointer: fine)").matches);
  if (target.checked) {
    for (const box of boxesOf(target.closest("tr"))) box.value = "";
  }
  remember();
});
grid.addEventListener("input", remember);

function marks() {
  const marked = inputs.filter((input) => (input.type === "text" ? input.value : input.checked));
  return Object.fromEntries(marked.map((input) => [input.name, input.value]));
}

// The boxes outlast Back, a reload and a lost connection, for as long as the saved rounds stay the same.
function remember() {
  storage.write(storageName, { rounds: grid.dataset.rounds, marks: marks() });
}

function restore() {
  /** @type {{ rounds: string, marks: Record<string, string> } | null} */
  const kept = storage.read(storageName);
  if (kept?.rounds !== grid.dataset.rounds || JSON.stringify(kept.marks) === JSON.stringify(marks())) return;
  for (const input of inputs) {
    if (input.type === "text") input.value = kept.marks[input.name] ?? "";
    else input.checked = input.name in kept.marks;
  }
  byId("restored").hidden = false;
}

byId("restored").querySelector("button").onclick = () => {
  storage.remove(storageName);
  location.reload();
};
if (!("posted" in grid.dataset)) addEventListener("pageshow", restore);
