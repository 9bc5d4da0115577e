// A subscription gets changes from an event stream while one is open, and otherwise by polling.
// It uses `fetch` because `EventSource` cannot send a pad's key, nor notice a connection that has gone silent.
const SILENCE_MS = 40000; // The site sends something at least every 30 seconds.
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30000;

// The function that is returned opens the stream afresh, for a caller whose `headers` have changed.
/** @type {<T>(subscription: Subscription<T>) => () => void} */
export function subscribe({ url, headers, onEvent, onContact, poll, pollMs, pollsWhileHidden }) {
  /** @type {AbortController | null} */
  let controller = null;
  let isStreaming = false;
  let retryMs = FIRST_RETRY_MS;
  let retryTimer = 0;

  /** @type {(own: AbortController) => Promise<void>} */
  async function listen(own) {
    let silence = setTimeout(() => own.abort(), SILENCE_MS);
    try {
      const allHeaders = { Accept: "text/event-stream", ...headers() };
      const response = await fetch(url, { headers: allHeaders, cache: "no-store", signal: own.signal });
      if (response.headers.get("Content-Type") !== "text/event-stream" || !response.body) return;
      for await (const text of eventsIn(response.body)) {
        clearTimeout(silence);
        silence = setTimeout(() => own.abort(), SILENCE_MS);
        isStreaming = true;
        retryMs = FIRST_RETRY_MS;
        onContact?.();
        if (!text.startsWith("data: ")) continue;
        const data = JSON.parse(text.slice("data: ".length));
        if (data.gone) return;
        onEvent(data);
      }
    } finally {
      clearTimeout(silence);
    }
  }

  async function connect() {
    clearTimeout(retryTimer);
    controller?.abort();
    isStreaming = false;
    controller = null;
    if (document.hidden) return;
    const own = new AbortController();
    controller = own;
    // A stream can end in many ways, and the answer to all of them is to try again.
    await listen(own).catch(() => {});
    if (controller !== own) return;
    own.abort();
    // The poll finds out why it ended: the wifi has gone, or the page may no longer be seen.
    if (isStreaming) poll();
    isStreaming = false;
    // The random part keeps a room full of phones from all coming back at once.
    retryTimer = setTimeout(connect, retryMs * (1 + Math.random()));
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  }

  async function keepPolling() {
    if (!isStreaming && (!document.hidden || pollsWhileHidden?.())) await poll();
    // Browsers slow a hidden tab's chained timers to one a minute. A timer that follows a request is not chained.
    setTimeout(keepPolling, pollMs());
  }

  // A hidden tab closes its stream, since a browser allows a site only six connections.
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => controller?.abort());
  connect();
  setTimeout(keepPolling, pollMs());
  return connect;
}

/** @type {(body: ReadableStream<Uint8Array>) => AsyncGenerator<string>} */
async function* eventsIn(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const events = (unfinished + decoder.decode(piece.value, { stream: true })).split("\n\n");
    unfinished = events.pop() ?? "";
    yield* events;
  }
}
