// Requests from a score pad to the site.
import { authorisation, request } from "../lib/requests.js";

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

// Resolves as `request` does, and to null for a rate limit too, since the pad has only to try again.
export async function ask(key, path, body, headers = {}) {
  const allHeaders = { ...authorisation(key), "X-CSRFToken": csrfToken(), ...headers };
  const answer = await request(urlOf(key, path), { body, headers: allHeaders });
  return answer?.status === 429 ? null : answer;
}
