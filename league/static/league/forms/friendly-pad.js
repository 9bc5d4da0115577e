// This tab remembers the names on the form that opens a friendly's pad, for the family's next game.
import { all } from "../lib/dom.js";

const STORED = "pad names";
/** @type {HTMLInputElement[]} */
const inputs = all("input[name^=seat_]");

if (inputs.every((input) => !input.value)) {
  for (const [index, name] of JSON.parse(sessionStorage.getItem(STORED) ?? "[]").entries()) inputs[index].value = name;
}

inputs[0].form.addEventListener("submit", () => {
  sessionStorage.setItem(STORED, JSON.stringify(inputs.map((input) => input.value)));
});

// Enter after a name would otherwise open the pad without the players who have yet to be typed.
for (const [index, input] of inputs.slice(0, -1).entries()) {
  input.enterKeyHint = "next";
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !input.value.trim()) return;
    event.preventDefault();
    inputs[index + 1].focus();
  });
}
