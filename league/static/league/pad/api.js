// A score pad sends its requests to the site through this module.
import { authorisation, request } from "../lib/requests.js";

/** @type {string} */
export const PAD_API = "/api/v1/pad/";

// An organiser's pad scores with their sign-in, which needs the CSRF token. A table's link does not.
function csrfToken() {
  return /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1] ?? "";
}

// The result is null if the site did not answer or the rate limit was reached. Either way the pad tries again later.
/** @type {<T>(key: string, path: string, body?: object, headers?: object) => Promise<Answer<T> | null>} */
export async function callApi(key, path, body, headers = {}) {
  const allHeaders = { ...authorisation(key), "X-CSRFToken": csrfToken(), ...headers };
  /** @type {Answer<never> | null} */
  const answer = await request(PAD_API + path, { body, headers: allHeaders });
  return answer?.status === 429 ? null : answer;
}
