// The button beside each seat's link.
async function copy(button) {
  button.previousElementSibling.select();
  // The clipboard's own API is missing on plain HTTP, which is what a laptop in a room serves.
  if (navigator.clipboard) await navigator.clipboard.writeText(button.dataset.share);
  else if (!document.execCommand("copy")) return;
  button.firstChild.textContent = "Copied";
}

for (const button of document.querySelectorAll("[data-share]")) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    button.firstChild.textContent = "Send";
    // Closing the share sheet without choosing counts as an error.
    button.onclick = () => navigator.share({ url: button.dataset.share }).catch(() => {});
  } else {
    button.onclick = () => copy(button);
  }
}
