// The house-rules form: each option's first choice says what the chosen preset does.
const presets = JSON.parse(document.getElementById("presets").textContent);
const { form } = document.getElementById("id_preset");

function showPreset() {
  for (const [option, words] of Object.entries(presets[form.preset.value])) {
    form[option].options[0].text = `${words} (the preset)`;
  }
}
form.preset.addEventListener("change", showPreset);
showPreset();

form.addEventListener("click", ({ target }) => {
  if (!target.dataset.set) return;
  const select = form[target.dataset.set];
  select.value = target.value;
  select.closest("details").open = true;
  select.dispatchEvent(new Event("change", { bubbles: true }));
});

// A bracket's form shows only what its format and its seeding use.
function showWhatApplies() {
  if (!form.format) return;
  const format = form.format.value;
  const applies = {
    advancing: format === "knockout" && form.table_size.value > 2,
    planned_sittings: ["round_robin", "swiss"].includes(format),
    seeded_from: form.seeding?.value === "standings",
  };
  for (const [name, shown] of Object.entries(applies)) form[name]?.closest(".field").toggleAttribute("hidden", !shown);
  if (!applies.advancing) form.advancing.value = 1;
}
form.addEventListener("change", ({ target }) => {
  if (target.value === "double_elimination") {
    form.table_size.value = form.teams.value === "True" || form.preset.value === "team" ? 4 : 2;
    form.table_size.dispatchEvent(new Event("change"));
  }
  showWhatApplies();
});
showWhatApplies();
