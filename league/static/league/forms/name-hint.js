// While a name is typed, this script shows what the public will see of it.
import { all } from "../lib/dom.js";

const PAUSE_MS = 250;

for (const hint of all("[data-name-hint]")) {
  const form = hint.closest("form");
  /** @type {HTMLInputElement[]} */
  const inputs = all("[data-name-part]", form);
  let timer = 0;
  let latest = 0;

  async function updateHint() {
    const body = new URLSearchParams(inputs.map((input) => [input.dataset.namePart, input.value]));
    body.set("player", hint.dataset.editing);
    body.set("csrfmiddlewaretoken", form.csrfmiddlewaretoken.value);
    latest += 1;
    const number = latest;
    const answer = await fetch(hint.dataset.nameHint, { method: "POST", body })
      .then((response) => response.json())
      .catch(() => ({ hint: "" }));
    // Answers can overtake each other on the way.
    if (number === latest) hint.textContent = answer.hint;
  }

  for (const input of inputs) {
    input.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(updateHint, PAUSE_MS);
    });
  }
}
