// The laptop's own pages ask the site how it is, because they outlive it when it stops or starts again.
import { byId } from "../lib/dom.js";
import { request, sleep } from "../lib/requests.js";

const ASK_EVERY_MS = 1000;
const { runUrl, run, state, wayBack } = byId("laptop").dataset;

/** @type {(isRunning: boolean) => void} */
function showWhetherRunning(isRunning) {
  document.getElementById("running")?.toggleAttribute("hidden", !isRunning);
  document.getElementById("stopped")?.toggleAttribute("hidden", isRunning);
}

async function keepAsking() {
  for (;;) {
    await sleep(ASK_EVERY_MS);
    /** @type {Answer<{run: string, state: string}> | null} */
    const answer = await request(runUrl, { headers: {} });
    showWhetherRunning(answer !== null);
    if (!answer?.ok) continue;
    if (wayBack && answer.data.run !== run) return location.replace(wayBack);
    if (state && answer.data.state !== state) return location.reload();
  }
}

keepAsking();
