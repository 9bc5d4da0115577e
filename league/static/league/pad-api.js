// Requests from a score pad to the site.
const TIMEOUT_MS = 8000;

// An organiser's pad scores with their login, which needs this. A table's link does not.
function csrfToken() {
  return /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1] ?? "";
}

export function urlOf(path) {
  return `/api/v1/pad/${path}`;
}

export function authorisation(key) {
  return { Authorization: `Bearer ${key}` };
}

// Resolves to null if the answer is not the site's own: no network, a guest wifi's sign-in page, or a fault.
export async function ask(key, path, body, headers = {}) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(urlOf(path), {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: { ...authorisation(key), "Content-Type": "application/json", "X-CSRFToken": csrfToken(), ...headers },
      cache: "no-store",
      signal: controller.signal,
    });
    const { status, ok } = response;
    if (status === 304) return { status };
    // The site's own 503 says why it cannot save. A proxy's is not JSON.
    if ((status >= 500 && status !== 503) || status === 429) return null;
    return { status, ok, etag: response.headers.get("ETag"), data: await response.json() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
