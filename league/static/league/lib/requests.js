// These functions send requests to the API, and wait between tries.
const TIMEOUT_MS = 8000;

/** @type {(key: string) => Record<string, string>} */
export function authorisation(key) {
  return { Authorization: `Bearer ${key}` };
}

// The result is null if the site itself did not answer: the network is down, or a proxy or a guest wifi answered.
/** @type {<T>(url: string, options: RequestOptions) => Promise<Answer<T> | null>} */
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
    if (status === 304) return /** @type {Answer<never>} */ ({ status });
    // The site's own 503 says why it cannot save. A proxy's is not JSON.
    if (status >= 500 && status !== 503) return null;
    return { status, ok, etag: response.headers.get("ETag"), data: await response.json() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** @type {(ms: number) => Promise<void>} */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
