// Requests to the API that carry a key.
const TIMEOUT_MS = 8000;

export function authorisation(key) {
  return { Authorization: `Bearer ${key}` };
}

// Resolves to null if the answer is not the site's own: no network, a guest wifi's sign-in page, or a fault.
export async function request(url, { body, headers, method = body ? "POST" : "GET" }) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      method,
      body: body && JSON.stringify(body),
      headers: { "Content-Type": "application/json", ...headers },
      cache: "no-store",
      signal: controller.signal,
    });
    const { status, ok } = response;
    if (status === 304) return { status };
    // The site's own 503 says why it cannot save. A proxy's is not JSON.
    if (status >= 500 && status !== 503) return null;
    return { status, ok, etag: response.headers.get("ETag"), data: await response.json() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
