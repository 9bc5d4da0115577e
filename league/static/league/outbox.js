// What a pad has to send. Each item waits in localStorage, which works over plain HTTP and outlives the page,
// until the site has answered it. Its id lets the site ignore a second sending.
const PREFIX = "outbox ";
const TIMEOUT = 8000;
export const news = new EventTarget();

const store = (item) => localStorage.setItem(PREFIX + item.id, JSON.stringify(item));
const tell = (detail) => news.dispatchEvent(new CustomEvent("news", { detail }));

// A revoked link's items belong to the same table as its replacement's.
export const tableOf = (key) => key.split("-")[0];

export function waiting(table) {
  return Object.keys(localStorage)
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => JSON.parse(localStorage.getItem(name)))
    .filter((item) => item && (!table || tableOf(item.key) === table))
    .sort((one, other) => one.order - other.order);
}

export function add(key, path, body) {
  const id = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
  store({ id, key, path, body, order: (waiting().at(-1)?.order ?? 0) + 1 });
  send();
}

export function discard(item) {
  localStorage.removeItem(PREFIX + item.id);
}

export function retry(key, which = () => true) {
  for (const item of waiting(tableOf(key)).filter(which)) store({ ...item, key, refusal: undefined, shutOut: false });
  send();
}

// Resolves to null if the answer is not the site's own: no network, a guest wifi's sign-in page, or a fault.
export async function ask(key, path, body, headers = {}) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), TIMEOUT);
  try {
    const response = await fetch(`/api/v1/pad/${path}`, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json", ...headers },
      cache: "no-store",
      signal: stop.signal,
    });
    if (response.status === 304) return { status: 304 };
    if (response.status >= 500 || response.status === 429) return null;
    return { status: response.status, ok: response.ok, etag: response.headers.get("ETag"), data: await response.json() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

let sending = false;

export async function send() {
  if (sending) return;
  sending = true;
  try {
    let item;
    // A refusal holds up the rest of its own table's items, since they follow from it.
    while ((item = waiting().find((each, _, all) => !all.some((other) => other.refusal && tableOf(other.key) === tableOf(each.key))))) {
      const answer = await ask(item.key, item.path, { ...item.body, key: item.id });
      if (!answer) return;
      if (answer.ok) discard(item);
      else store({ ...item, refusal: answer.data.detail ?? "The site could not read it.", shutOut: answer.status === 401 });
      // If the two phones are a deal out of step, sending the rest unasked would count a round twice.
      const disputed = answer.data.conflicts?.some(({ deal, cleared }) => deal === item.body.deal && `${cleared}` === `${item.body.cleared}`);
      const [following] = waiting(tableOf(item.key));
      if (disputed && following) store({ ...following, refusal: "It follows a disputed round. Send it only if it is not among the saved rounds." });
      tell({ table: tableOf(item.key), answer });
    }
  } finally {
    sending = false;
  }
}

export function keepSending() {
  send();
  setInterval(send, 2000);
  addEventListener("online", send);
}
