// Small comforts for every page.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

document.addEventListener("submit", (event) => {
  const form = event.target;
  // A second tap while the first is on its way would do it twice.
  const isRepeat = event.timeStamp - form.sentAt < 3000;
  if (isRepeat || (form.dataset.confirm && !confirm(form.dataset.confirm))) event.preventDefault();
  else form.sentAt = event.timeStamp;
});

// A new club starts in its organiser's time zone.
for (const select of all("[data-local-zone] [name=time_zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (all("option", select).some((option) => option.value === zone)) select.value = zone;
}

function countTicks() {
  document.getElementById("ticked").value = `${all("[name=here]:checked").length} here`;
}

document.addEventListener("change", ({ target }) => {
  if (target.name === "here") countTicks();
});

for (const button of all("[data-tick]")) {
  button.addEventListener("click", () => {
    for (const box of all("[name=here]")) box.checked = button.dataset.tick === "all";
    countTicks();
  });
}

// A live update should not undo what the reader has scrolled to or unfolded.
let scrolled = [];
let unfolded = [];
document.addEventListener("htmx:beforeSwap", () => {
  unfolded = all("#live details[id][open]").map((part) => part.id);
  scrolled = all("#live .scroll[id]").map((box) => [box.id, box.scrollLeft]);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  for (const [id, left] of scrolled) document.getElementById(id)?.scrollTo({ left });
});

for (const button of all("[data-print]")) button.addEventListener("click", () => print());

// Rounds that a closed pad left waiting go from any page. Once sent, they are gone.
if (!document.getElementById("pad") && Object.keys(localStorage).some((name) => name.startsWith("outbox "))) {
  import("./outbox.js").then(({ keepSending }) => keepSending());
}

// A projector cannot be scrolled, so its type shrinks until everything fits.
function fitTheWall() {
  const wall = document.querySelector(".projector main");
  for (let size = 2.2; wall && size > 0.45; size *= 0.94) {
    wall.style.fontSize = `${size}vw`;
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollHeight <= innerHeight && scrollWidth <= innerWidth) break;
  }
}
if (innerWidth > innerHeight) {
  fitTheWall();
  addEventListener("resize", fitTheWall);
  document.addEventListener("htmx:afterSettle", fitTheWall);
}
