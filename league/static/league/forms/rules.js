// This script runs the form for a competition's settings and house rules.

/** @type {Record<string, { settings: string[], unused: string[], isHeadToHead: boolean }>} */
const formats = JSON.parse(document.getElementById("formats").textContent);
const form = document.getElementById("rules").closest("form");

// The advice beside the form has buttons that set an option. `data-set` names the option.
form.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement) || !target.dataset.set) return;
  const select = form[target.dataset.set];
  select.value = target.value;
  select.closest("details").open = true;
  select.dispatchEvent(new Event("change", { bubbles: true }));
});

// A bracket's form shows only what its format and its seeding use.
function showWhatApplies() {
  if (!form.format) return;
  const { settings, unused } = formats[form.format.value];
  const applies = {
    advancing: settings.includes("advancing") && form.table_size.value > 2,
    third_place: settings.includes("third_place"),
    plate: settings.includes("plate"),
    planned_sittings: settings.includes("planned_sittings"),
    daily_games: settings.includes("daily_games"),
    closes_at: settings.includes("closes_at"),
    series_games: !unused.includes("series_games"),
    early_stop: !unused.includes("early_stop"),
    seeding: !unused.includes("seeding"),
    seeded_from: form.seeding?.value === "standings" && !unused.includes("seeding"),
  };
  for (const [name, isShown] of Object.entries(applies)) {
    const field = form[name]?.closest(".field");
    field?.toggleAttribute("hidden", !isShown);
  }
  if (!applies.advancing) form.advancing.value = 1;
}

// Some formats are played head to head: one player against another, or one pair against another.
function setHeadToHeadTableSize() {
  const isPlayedInPairs = form.teams.value === "True" || form.preset.value === "team";
  form.table_size.value = isPlayedInPairs ? 4 : 2;
  form.table_size.dispatchEvent(new Event("change"));
}

form.addEventListener("change", (event) => {
  const target = /** @type {HTMLInputElement} */ (event.target);
  if (target.name === "format" && formats[target.value].isHeadToHead) setHeadToHeadTableSize();
  showWhatApplies();
});
showWhatApplies();
