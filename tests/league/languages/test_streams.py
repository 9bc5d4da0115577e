"""People who watch the same thing each get their own language, also after a pushed update."""

import requests

from tests.support.streams import events, seat_a_night

_ASKS = {
    "en": {"Accept-Language": "en-US"},
    "es": {"Accept-Language": "es-MX"},
    "fr": {"Accept-Language": "es", "Cookie": "django_language=fr"},
}


def test_a_night_is_pushed_in_each_watchers_language(new_site):
    site = new_site().start("--workers", "0")
    api = seat_a_night(site)
    api.post("tables/1/rounds/", cleared=[1])
    streams = {language: events(f"{site.url}/nights/1/", headers=asks) for language, asks in _ASKS.items()}
    first = {language: next(stream) for language, stream in streams.items()}
    assert len({event["etag"] for event in first.values()}) == 3
    api.post("tables/2/rounds/", cleared=[1])
    for language, words in {"en": "Round 2 of 10", "es": "Ronda 2 de 10", "fr": "Manche 2 sur 10"}.items():
        assert words in first[language]["html"]
        [part] = next(streams[language])["parts"]
        assert words in part


def test_a_move_is_pushed_in_each_watchers_language(new_site):
    site = new_site().start("--workers", "0")
    keys = site.api().post("friendlies/", preset="classic", seats=["person", "person"])["keys"]
    address = f"{site.url}/api/v1/play/"
    mover = {"Authorization": f"Bearer {keys[0]}"} | _ASKS["es"]
    state = requests.get(address, headers=mover).json()
    watcher = {"Authorization": f"Bearer {state['watch_key']}"}
    streams = {
        language: events(f"{address}?changes=true", headers=watcher | asks)
        for language, asks in _ASKS.items()
    }
    seen = {language: next(stream)["json"] for language, stream in streams.items()}
    names = {language: each["players"][0]["name"] for language, each in seen.items()}
    assert names == {"en": "Fox", "es": "Zorro", "fr": "Renard"}
    moved = requests.post(
        address, json={"step": state["step"], "move": state["moves"][0]}, headers=mover
    ).json()
    for language, stream in streams.items():
        while seen[language]["step"] < moved["step"]:
            seen[language] |= next(stream)["changes"]
        assert seen[language]["players"][0]["name"] == names[language]
