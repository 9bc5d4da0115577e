// This script belongs to the form that opens a friendly's pad.
import { all } from "../lib/dom.js";

/** @type {HTMLInputElement[]} */
const inputs = all("input[name^=seat_]");

// Enter after a name would otherwise open the pad without the players who have yet to be typed.
for (const [index, input] of inputs.slice(0, -1).entries()) {
  input.enterKeyHint = "next";
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !input.value.trim()) return;
    event.preventDefault();
    inputs[index + 1].focus();
  });
}
