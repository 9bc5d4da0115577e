// In a form of rules, each option's first choice says what the chosen preset does.
import { gettext } from "../lib/language.js";

/** @type {Record<string, Record<string, string>>} */
const presets = JSON.parse(document.getElementById("presets").textContent);
const form = document.getElementById("rules").closest("form");

function showPreset() {
  for (const [option, words] of Object.entries(presets[form.preset.value] ?? {})) {
    form[option].options[0].text = gettext("%(value)s (the preset)", { value: words });
  }
}

document.getElementById("preset-choices").addEventListener("change", showPreset);
showPreset();
