// This module translates a script's messages, and writes numbers and lists, in the page's language.
// The functions have the names of Django's. A page loads its language's catalogue first, and English needs none.

// Django's catalogues put this between a context and its message.
const CONTEXT_SEPARATOR = "\x04";

/** @type {() => string} */
export function language() {
  return globalThis.document?.documentElement?.lang || "en-gb";
}

/** @type {(text: string, values: MessageValues) => string} */
function fill(text, values) {
  return text.replace(/%\((\w+)\)s(\.(?!\.))?|%%/g, (_, name, fullStop = "") => {
    if (!name) return "%";
    // A name such as "Dev P." brings its own full stop.
    const value = String(values[name]);
    return value.endsWith(".") ? value : value + fullStop;
  });
}

/** @type {(key: string, count: number) => string | undefined} */
function lookUp(key, count) {
  const catalogue = globalThis.catalogues?.[language()];
  const found = catalogue?.messages[key];
  return Array.isArray(found) ? found[catalogue?.pluralIndex(count) ?? 0] : found;
}

/** @type {(message: string, values?: MessageValues) => string} */
export function gettext(message, values = {}) {
  return fill(lookUp(message, 1) ?? message, values);
}

/** @type {(context: string, message: string, values?: MessageValues) => string} */
export function pgettext(context, message, values = {}) {
  return fill(lookUp(context + CONTEXT_SEPARATOR + message, 1) ?? message, values);
}

/** The count fills `%(count)s`. @type {(singular: string, plural: string, count: number, values?: MessageValues) => string} */
export function ngettext(singular, plural, count, values = {}) {
  const english = count === 1 ? singular : plural;
  return fill(lookUp(singular, count) ?? english, { count: number(count), ...values });
}

/** @type {(value: number) => string} */
export function number(value) {
  return value.toLocaleString(language());
}

/** @type {(place: number) => string} */
export function ordinal(place) {
  const kind = new Intl.PluralRules(language(), { type: "ordinal" }).select(place);
  const values = { number: place };
  if (kind === "one") return pgettext("ordinal of Unicode's kind “one”", "%(number)sst", values);
  if (kind === "two") return pgettext("ordinal of Unicode's kind “two”", "%(number)snd", values);
  if (kind === "few") return pgettext("ordinal of Unicode's kind “few”", "%(number)srd", values);
  return pgettext("ordinal of any other kind", "%(number)sth", values);
}

/** Return words such as "Ada, Bao and Cleo". @type {(names: string[]) => string} */
export function listed(names) {
  return new Intl.ListFormat(language()).format(names);
}
