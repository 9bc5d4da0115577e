// In a friendly's form, this script says who partners whom, since partners sit opposite each other.
import { all, byId } from "../lib/dom.js";
import { gettext, listed, pgettext } from "../lib/language.js";

/** @type {Record<string, Record<string, string>>} */
const presets = JSON.parse(byId("presets").textContent);
const form = byId("rules").closest("form");
/** @type {(HTMLInputElement | HTMLSelectElement)[]} */
const seatFields = all("[name^=seat_]", form);

function hasPairs() {
  const chosen = form.teams.selectedIndex > 0 ? form.teams.selectedOptions[0].text : presets[form.preset.value].teams;
  return chosen === presets.team.teams;
}

/** @type {(field: HTMLSelectElement) => string} */
function seatName(field) {
  return pgettext("one of a pair", "seat %(number)s", { number: field.name.replace("seat_", "") });
}

// In the browser, seat 1 is the starter's own and has no field.
function namesAtTheTable() {
  const filled = seatFields.filter((field) => field.value.trim());
  const names = filled.map((field) => (field instanceof HTMLInputElement ? field.value.trim() : seatName(field)));
  return form.seat_1 ? names : [pgettext("one of a pair", "you"), ...names];
}

function describePairs() {
  const names = namesAtTheTable();
  if (names.length !== 4 && names.length !== 6) {
    return form.seat_1
      ? gettext("Pairs need four players or six. With four, seat 3 is seat 1's partner. With six, seat 4 is.")
      : gettext("Pairs need four players or six. With four, seat 3 is your partner. With six, seat 4 is.");
  }
  const half = names.length / 2;
  const [first, second, third] = names.slice(0, half).map((name, index) => listed([name, names[index + half]]));
  return third
    ? gettext("Partners sit opposite each other: %(first)s, against %(second)s, against %(third)s.", {
        first,
        second,
        third,
      })
    : gettext("Partners sit opposite each other: %(first)s, against %(second)s.", { first, second });
}

// The rules are chosen further down the form than the seats, so it is said in both places.
function showPairs() {
  for (const note of [byId("pairs"), byId("pairs-again")]) {
    note.hidden = !hasPairs();
    note.textContent = describePairs();
  }
}

form.addEventListener("input", showPairs);
showPairs();
