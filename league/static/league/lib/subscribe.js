// Following a page's or a pad's changes: by an event stream while one is open, and otherwise by polling.
// It uses `fetch` because `EventSource` cannot send a pad's key, nor notice a connection that has gone silent.
const SILENCE_MS = 40000; // the site says something at least every 30 seconds
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30000;

// `headers()` are for each new stream. `onEvent` gets each event's data. `poll()` is called every `pollMs()`.
// `onContact()` is called whenever the stream brings anything, even if nothing has changed.
export function follow({ url, headers, onEvent, onContact, poll, pollMs }) {
  let controller = null;
  let isStreaming = false;
  let retryMs = FIRST_RETRY_MS;
  let retryTimer;

  async function listen(own) {
    let silence = setTimeout(() => own.abort(), SILENCE_MS);
    try {
      const options = { headers: { Accept: "text/event-stream", ...headers() }, cache: "no-store", signal: own.signal };
      const response = await fetch(url, options);
      if (response.headers.get("Content-Type") !== "text/event-stream") return;
      for await (const text of eventsIn(response)) {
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
    if (!isStreaming && !document.hidden) await poll();
    setTimeout(keepPolling, pollMs());
  }

  // A hidden tab lets go of its stream, since a browser allows a site only six connections.
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => controller?.abort());
  connect();
  setTimeout(keepPolling, pollMs());
}

async function* eventsIn(response) {
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const events = (unfinished + decoder.decode(piece.value, { stream: true })).split("\n\n");
    unfinished = events.pop();
    yield* events;
  }
}
