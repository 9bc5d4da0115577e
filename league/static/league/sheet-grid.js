// Typing in a sheet. A tap on an empty box gives it its line's next number, and a tap on a full one clears it.
const grid = document.getElementById("entry-grid");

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
});
