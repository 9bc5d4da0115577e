// Typing in a sheet. A tap on an empty box gives it its line's next number, and a tap on a full one clears it.
import * as storage from "../lib/storage.js";

const grid = document.getElementById("entry-grid");
const inputs = [...grid.querySelectorAll("input")];
const storageName = `sheet ${grid.dataset.sheet}`;

function boxesOf(line) {
  return [...line.querySelectorAll("[type=text]")];
}

function tap(box, hasKeyboard) {
  const line = box.closest("tr");
  const marked = boxesOf(line).filter((each) => each.value.trim());
  marked.sort((one, other) => one.value - other.value);
  const inOrder = marked.includes(box) ? marked.filter((each) => each !== box) : [...marked, box];
  box.value = "";
  inOrder.forEach((each, index) => {
    each.value = index + 1;
  });
  line.querySelector("[type=checkbox]").checked = false;
  // Whatever is typed next replaces the number. On a phone a selection would bring up the copy menu.
  if (hasKeyboard) box.select();
  else box.blur();
}

// With taps doing the work, a phone's keyboard would only cover the grid.
for (const box of boxesOf(grid)) box.inputMode = "none";

grid.addEventListener("click", ({ target }) => {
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
  const kept = storage.read(storageName);
  if (kept?.rounds !== grid.dataset.rounds || JSON.stringify(kept.marks) === JSON.stringify(marks())) return;
  for (const input of inputs) {
    if (input.type === "text") input.value = kept.marks[input.name] ?? "";
    else input.checked = input.name in kept.marks;
  }
  document.getElementById("restored").hidden = false;
}

document.querySelector("#restored button").onclick = () => {
  storage.remove(storageName);
  location.reload();
};
if (!("posted" in grid.dataset)) addEventListener("pageshow", restore);
