// Safari before 15.4 has no `Array.prototype.at`.
/** @type {<T>(items: T[]) => T} */
export function last(items) {
  return items[items.length - 1];
}

/** @type {(one: number[], other: number[]) => boolean} */
export function areEqual(one, other) {
  return String(one) === String(other);
}

/** @type {(names: string[]) => string} */
export function joinWithAnd(names) {
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${last(names)}` : names.join("");
}
