// While a name is typed, say what the public will see of it.
const PAUSE_MS = 250;

for (const hint of document.querySelectorAll("[data-name-hint]")) {
  const form = hint.closest("form");
  const inputs = [...form.querySelectorAll("[data-name-part]")];
  let timer;
  let latest = 0;

  async function ask() {
    const body = new URLSearchParams(inputs.map((input) => [input.dataset.namePart, input.value]));
    body.set("player", hint.dataset.editing);
    body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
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
      timer = setTimeout(ask, PAUSE_MS);
    });
  }
}
