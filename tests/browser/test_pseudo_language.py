"""Every page in a made-up language, which shows up any text that was never marked, and any box that is too tight."""

import json
import re

from tests.browser.test_every_page import sticking_out
from tests.support import pseudo_language
from tests.support.browser import fits_the_screen, sign_in
from tests.support.servers import ROOT

_BUILD = f"""
import json, sys
sys.path.insert(0, {str(ROOT)!r})
from tests.support.every_page import build, typed_texts
paths = build("Преображенскаяулица")
Club.objects.update(language={pseudo_language.CODE!r})
print(json.dumps([paths, typed_texts()]))
"""
# Hidden text counts, since it may be shown later. Code does not, nor what says that it is in another language, nor
# the names of time zones, some of which are standard codes.
WORDS = """() => {
  const own = document.documentElement.lang;
  const copy = document.documentElement.cloneNode(true);
  for (const each of copy.querySelectorAll("noscript")) each.outerHTML = each.textContent;
  const code = "script, code, pre, textarea, [name=time_zone]";
  for (const each of copy.querySelectorAll(`${code}, [lang]:not([lang=${own}])`)) each.remove();
  const found = [];
  const texts = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) found.push(texts.currentNode.data);
  for (const name of ["aria-label", "title", "alt", "placeholder", "data-confirm", "data-rank", "label"]) {
    for (const each of copy.querySelectorAll(`[${name}]`)) found.push(each.getAttribute(name));
  }
  for (const each of copy.querySelectorAll("meta[name=description]")) found.push(each.content);
  for (const each of document.querySelectorAll("body :not(#api *)")) {
    for (const side of ["::before", "::after"]) {
      found.push(...(getComputedStyle(each, side).content.match(/".*"/) ?? []));
    }
  }
  return found;
}"""
# A number that a program reads must keep its point.
_DECIMAL_COMMAS = """() => [...document.querySelectorAll("svg *, [style], meter, progress, [type=number]")]
  .flatMap((each) => [...each.attributes])
  .filter(({ name, value }) => !["points", "d", "aria-label"].includes(name) && /\\d,\\d/.test(value))
  .map(({ name, value }) => `${name}="${value}"`)"""
_SAME_IN_EVERY_LANGUAGE = (
    r"Garbage( League)?|https?://\S+|\b(API|UTC|CSV|Excel|Python|JavaScript|English|Español|Français)\b"
)


def unmarked_in(texts, typed):
    typed_by_people = "|".join(re.escape(text) for text in sorted(typed, key=len, reverse=True))
    excused = re.compile(f"{_SAME_IN_EVERY_LANGUAGE}|(?<![A-Za-z])(?:{typed_by_people})(?![A-Za-z])")
    return {" ".join(text.split()) for text in texts if re.search("[A-Za-z]{2}", excused.sub("", text))}


def test_no_text_is_unmarked_and_longer_words_fit_a_small_phone(new_site, new_page):
    site = pseudo_language.use_in(new_site()).start("--workers", "0")
    paths_by_user, typed = json.loads(site.shell(_BUILD))
    faults, checked = [], 0
    for user, paths in paths_by_user.items():
        page = new_page(locale=pseudo_language.CODE, viewport={"width": 320, "height": 640})
        if user:
            sign_in(page, site, user, site.url)
        for path in paths:
            page.goto(site.url + path)
            if path.startswith("/pad/#"):
                page.locator("#pad-more a").first.wait_for()
            if re.match(r"/play/\?.*#", path):
                page.locator("#felt .card").first.wait_for(state="attached")
            assert page.evaluate("document.documentElement.lang") == pseudo_language.CODE, path
            found = [f"unmarked “{text}”" for text in sorted(unmarked_in(page.evaluate(WORDS), typed))]
            found += [f"a decimal comma in {each}" for each in page.evaluate(_DECIMAL_COMMAS)]
            if not fits_the_screen(page):
                found.append(f"scrolls sideways: {sticking_out(page)}")
            faults += [f"{path} as {user or 'a visitor'}: {fault}" for fault in found]
            checked += 1
    assert faults == [], "\n".join(faults)
    assert checked > 80


def test_the_search_for_unmarked_text_finds_it():
    texts = ["Таблеь 3", "Ada O.", "Ada O. sits out", "Adapt"]
    assert unmarked_in(texts, ["Ada O.", "Ada"]) == {"Ada O. sits out", "Adapt"}
