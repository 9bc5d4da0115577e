// Small comforts. Every page works without them.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A new club starts in its organiser's time zone.
for (const select of all("[data-local-zone] [name=time_zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (all("option", select).some((option) => option.value === zone)) select.value = zone;
}

// The score pad posts the order in which its keys were tapped.
function showTaps(key) {
  const pad = key.form;
  pad.querySelector(`[name=tapped][value="${key.value}"]`)?.remove();
  if (key.checked) {
    pad.append(Object.assign(document.createElement("input"), { type: "hidden", name: "tapped", value: key.value }));
  }
  const tapped = all("[name=tapped]", pad).map((input) => input.value);
  for (const box of all("[name=cleared]", pad)) {
    const order = ["1st", "2nd", "3rd", "4th", "5th", "6th"][tapped.indexOf(box.value)];
    box.closest("label").querySelector(".order").textContent = order ?? "";
  }
}

function countTicks() {
  document.getElementById("ticked").value = `${all("[name=here]:checked").length} here`;
}

document.addEventListener("change", ({ target }) => {
  if (target.name === "cleared") showTaps(target);
  if (target.name === "here") countTicks();
});

for (const button of all("[data-tick]")) {
  button.addEventListener("click", () => {
    for (const box of all("[name=here]")) box.checked = button.dataset.tick === "all";
    countTicks();
  });
}

// A live update should not move what the reader has scrolled to.
let scrolled = [];
document.addEventListener("htmx:beforeSwap", () => {
  scrolled = all("#live .scroll[id]").map((box) => [box.id, box.scrollLeft]);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const [id, left] of scrolled) document.getElementById(id)?.scrollTo({ left });
});

for (const button of all("[data-print]")) button.addEventListener("click", () => print());
