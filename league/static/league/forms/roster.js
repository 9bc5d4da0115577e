// In a roster's preview, changing how the file is read shows the effect at once, and the button counts the ticks.
import { byId } from "../lib/dom.js";

const form = byId("roster", HTMLFormElement);
const update = byId("update");
const add = document.getElementById("import");

document.getElementById("choices").addEventListener("change", () => {
  // The guard against a double tap would otherwise drop a second choice that follows quickly.
  form.sentAt = undefined;
  update.click();
});

function showCount() {
  const count = form.querySelectorAll("[name=add]:checked").length + Number(add.dataset.unshown);
  if (count === 0) add.textContent = "Done";
  else add.textContent = count === 1 ? "Add 1 player" : `Add ${count.toLocaleString("en")} players`;
}

if (add) {
  form.addEventListener("change", showCount);
  addEventListener("pageshow", showCount);
}
