// The pad changes language in place, because on plain HTTP a reload with no wifi gives the browser's error page.
// Its page holds every language's catalogue.
import { all } from "../lib/dom.js";
import { language } from "../lib/language.js";

// These match the site's own cookie.
const COOKIE = "django_language";
const COOKIE_SECONDS = 400 * 24 * 60 * 60;
const RETRY_MS = 5000;

/** @type {(() => void)[]} */
const listeners = [];
/** @type {AbortController | null} */
let telling = null;
let retryTimer = 0;

/** Listeners are called in the order in which they were added. @type {(listener: () => void) => void} */
export function onLanguageChange(listener) {
  listeners.push(listener);
}

/** @type {() => HTMLButtonElement[]} */
function buttons() {
  return all(".languages button");
}

function remembered() {
  return new RegExp(`(?:^|; )${COOKIE}=([\\w-]+)`).exec(document.cookie)?.[1];
}

/** @type {(code: string) => void} */
function switchTo(code) {
  document.documentElement.lang = code;
  for (const button of buttons()) {
    if (button.value === code) button.setAttribute("aria-current", "true");
    else button.removeAttribute("aria-current");
  }
  for (const listener of listeners) listener();
}

// The page may be a copy that the phone kept before another language was chosen.
function followCookie() {
  const code = remembered();
  if (code !== language() && buttons().some((button) => button.value === code)) switchTo(code);
}

// Safari keeps a cookie that a script has set for only a week, so the site is asked to set the same one.
/** @type {(address: string) => Promise<void>} */
async function tellSite(address) {
  clearTimeout(retryTimer);
  // A late answer to an earlier choice would put its cookie back.
  telling?.abort();
  const code = remembered();
  if (!code) return;
  telling = new AbortController();
  const { signal } = telling;
  const body = new URLSearchParams({ language: code });
  try {
    // A request that does not accept HTML is not redirected.
    await fetch(address, { method: "POST", body, headers: { Accept: "application/json" }, signal });
  } catch {
    if (!signal.aborted) retryTimer = setTimeout(() => tellSite(address), RETRY_MS);
  }
}

/** @type {(button: HTMLButtonElement) => void} */
function choose({ value, form }) {
  // biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store API is missing on plain HTTP.
  document.cookie = `${COOKIE}=${value}; Path=/; Max-Age=${COOKIE_SECONDS}; SameSite=Lax`;
  switchTo(value);
  tellSite(form.action);
}

/** Take the language that was last chosen on this phone, and make the page's language buttons work. @type {() => void} */
export function offerLanguages() {
  followCookie();
  // Another may be chosen in another tab, or on a page from which the reader then goes back.
  document.addEventListener("visibilitychange", followCookie);
  for (const button of buttons()) {
    button.onclick = (event) => {
      event.preventDefault();
      choose(button);
    };
  }
}
