// Values that outlive the page. Where the browser blocks site data, they last only until the page closes.
const inMemory = {};

function openLocalStorage() {
  try {
    localStorage.setItem("probe", "");
    localStorage.removeItem("probe");
    return localStorage;
  } catch {
    return null;
  }
}

const kept = openLocalStorage();
const values = kept ?? inMemory;

export const outlivesThePage = kept !== null;

export function names() {
  return Object.keys(values);
}

export function read(name) {
  return JSON.parse(values[name] ?? "null");
}

export function write(name, value) {
  values[name] = JSON.stringify(value);
}

export function remove(name) {
  delete values[name];
}
