// This script keeps each <time> with `data-since` or `data-until` ticking. Both are seconds on the site's clock.
import { all } from "../lib/dom.js";
import { minutesAndSeconds } from "../lib/durations.js";

const TICK_MS = 500;
const [source] = all("[data-server-time]");
const clockErrorMs = Date.now() - 1000 * Number(source.dataset.serverTime);

function tick() {
  const now = (Date.now() - clockErrorMs) / 1000;
  for (const time of all("time[data-since]")) time.textContent = minutesAndSeconds(now - Number(time.dataset.since));
  for (const time of all("time[data-until]")) time.textContent = minutesAndSeconds(Number(time.dataset.until) - now);
}

document.addEventListener("live-updated", tick);
setInterval(tick, TICK_MS);
tick();
