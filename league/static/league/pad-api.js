// Requests from a score pad to the site.
import { authorisation, request } from "./requests.js";

// An organiser's pad scores with their login, which needs this. A table's link does not.
function csrfToken() {
  return /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1] ?? "";
}

export function isFriendly(key) {
  return key.startsWith("friendly-");
}

export function urlOf(key, path) {
  return isFriendly(key) ? `/api/v1/friendly-pad/${path}` : `/api/v1/pad/${path}`;
}

export function ask(key, path, body, headers = {}) {
  return request(urlOf(key, path), { body, headers: { ...authorisation(key), "X-CSRFToken": csrfToken(), ...headers } });
}
