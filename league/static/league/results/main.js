// This script makes the picture on Share the results. The browser draws it, since only that has a font for every name.
import { byId } from "../lib/dom.js";
import { drawResults } from "./picture.js";

/** @type {Results} */
const results = JSON.parse(byId("results").textContent);
const save = byId("save-picture", HTMLAnchorElement);

// A canvas does not wait for a font, and the browser fetches only the alphabets that it is told are needed.
await document.fonts.load("800 1rem Nunito", JSON.stringify(results)).catch(() => {});
const canvas = drawResults(results);
save.href = canvas.toDataURL("image/png");
byId("picture", HTMLImageElement).src = save.href;
byId("made").hidden = false;

canvas.toBlob((blob) => {
  const files = [new File([blob], save.download, { type: blob.type })];
  if (!navigator.canShare?.({ files })) return;
  const send = byId("send-picture");
  // Closing the share sheet without choosing counts as an error.
  send.onclick = () => navigator.share({ files }).catch(() => {});
  send.hidden = false;
  save.classList.remove("primary");
});
