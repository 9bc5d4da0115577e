// Values are kept as JSON in localStorage. If the browser blocks site data, they last only until the page closes.

function openLocalStorage() {
  try {
    localStorage.setItem("probe", "");
    localStorage.removeItem("probe");
    return localStorage;
  } catch {
    return null;
  }
}

const persistent = openLocalStorage();
/** @type {Record<string, string>} */
const values = persistent ?? {};

/** @type {boolean} */
export const isPersistent = persistent !== null;

/** @type {() => string[]} */
export function names() {
  return Object.keys(values);
}

/** @type {<T>(name: string) => T} */
export function read(name) {
  return JSON.parse(values[name] ?? "null");
}

/** @type {(name: string, value: unknown) => void} */
export function write(name, value) {
  values[name] = JSON.stringify(value);
}

/** @type {(name: string) => void} */
export function remove(name) {
  delete values[name];
}
