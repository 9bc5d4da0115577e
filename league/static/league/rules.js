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
