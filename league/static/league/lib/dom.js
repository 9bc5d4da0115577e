// Making elements. Text is always added as text, and never read as HTML.
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function button(label, onclick, className = "") {
  const element = make("button", className, label);
  element.onclick = onclick;
  return element;
}

export function link(address, className, ...children) {
  const element = make("a", className, ...children);
  element.href = address;
  return element;
}

// Replacing what has not changed would lose the focus, and any tap that is under way.
export function refill(parent, children) {
  const fresh = make("div", "", ...children);
  if (fresh.innerHTML !== parent.innerHTML) parent.replaceChildren(...fresh.childNodes);
}

export function listed(names) {
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names[names.length - 1]}` : names.join("");
}
