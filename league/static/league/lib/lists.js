// Safari before 15.4 has no `Array.prototype.at`.
/** @type {<T>(items: T[]) => T} */
export function last(items) {
  return items[items.length - 1];
}

/** @type {(one: number[], other: number[]) => boolean} */
export function areEqual(one, other) {
  return String(one) === String(other);
}
