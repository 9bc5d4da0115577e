// In a roster's preview, changing how the file is read shows the effect at once, and the button counts the ticks.
import { byId } from "../lib/dom.js";
import { ngettext, pgettext } from "../lib/language.js";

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
  if (count === 0) add.textContent = pgettext("button that ends a preview", "Done");
  else add.textContent = ngettext("Add %(count)s player", "Add %(count)s players", count);
}

if (add) {
  form.addEventListener("change", showCount);
  addEventListener("pageshow", showCount);
}
