// These functions find and make elements. Text is always added as text, and never read as HTML.

// The element must be on the page, and must be of `type` if one is given.
/** @type {<T extends Element = HTMLElement>(id: string, type?: new () => T) => T} */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`The page has no suitable #${id}.`);
  return /** @type {never} */ (element);
}

/** @type {<T extends Element = HTMLElement>(selector: string, root?: ParentNode) => T[]} */
export function all(selector, root = document) {
  return Array.from(root.querySelectorAll(selector));
}

/** @type {<T extends Tag>(tag: T, className: string, ...children: Child[]) => HTMLElementTagNameMap[T]} */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @type {(label: Child, onclick: () => void, className?: string) => HTMLButtonElement} */
export function button(label, onclick, className = "") {
  return Object.assign(make("button", className, label), { onclick });
}

/** @type {(href: string, className: string, ...children: Child[]) => HTMLAnchorElement} */
export function link(href, className, ...children) {
  return Object.assign(make("a", className, ...children), { href });
}

/** @type {() => HTMLElement} */
export function winnerCard() {
  const card = make("span", "card place");
  Object.assign(card.dataset, { rank: "1", suit: "★" });
  return card;
}

// Replacing children that have not changed would lose the focus, and any tap that is under way.
/** @type {(parent: Element, children: Child[]) => void} */
export function updateChildren(parent, children) {
  const fresh = make("div", "", ...children);
  if (fresh.innerHTML !== parent.innerHTML) parent.replaceChildren(...fresh.childNodes);
}
