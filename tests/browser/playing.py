"""Playing an online game in a browser."""

import json
import re
import time

# It keeps a copy of all that the page is sent about its game, and takes the waiting out of each pause.
_LISTEN_AND_HURRY = """
window.heard = [];
const realFetch = fetch;
window.fetch = async (...request) => {
  const response = await realFetch(...request);
  const text = { value: "" };
  heard.push(text);
  const keep = new WritableStream({ write: (piece) => { text.value += piece; } });
  response.clone().body?.pipeThrough(new TextDecoderStream()).pipeTo(keep).catch(() => {});
  return response;
};
const realTimeout = setTimeout;
window.setTimeout = (action, ms) => realTimeout(action, action.name === "showNext" ? ms / 20 : ms);
"""


def phone(new_page, address, **options):
    page = new_page(**options)
    page.add_init_script(_LISTEN_AND_HURRY)
    page.goto(address)
    return page


def states_heard(page):
    states = []
    for text in page.evaluate("heard.map((text) => text.value)"):
        for event in map(json.loads, re.findall("data: (.*)\n\n", text)):
            states.append(states[-1] | event["changes"] if "changes" in event else event.get("json"))
        if text.startswith('{"step"') and text.endswith("}"):
            states.append(json.loads(text))
    return [state for state in states if state]


def is_over(page):
    return page.locator("#game-ending h2").count() > 0


def tap(page):
    # In one step, since a button can go between finding it and tapping it.
    page.evaluate("[...document.querySelectorAll('#felt .move')].pop()?.click()")


def play_until(pages, is_done, move=tap):
    give_up_at = time.monotonic() + 240
    while not is_done():
        assert time.monotonic() < give_up_at, [page.locator("#game").inner_text() for page in pages]
        for page in pages:
            move(page)
            page.wait_for_timeout(20)


def friendly(site, *seats, preset="classic", **options):
    keys = site.api().post("friendlies/", preset=preset, seats=seats, options=options)["keys"]
    return [f"{site.room}/play/#{key}" for key in keys if key]
