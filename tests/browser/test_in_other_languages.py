"""An organiser's first night in Spanish, and a child's first game in French. Neither meets an English word."""

import re
import zipfile

from playwright.sync_api import expect

from tests.browser.playing import is_over, phone, play_until, tap
from tests.browser.test_pseudo_language import WORDS
from tests.support.browser import PASSWORD, fits_the_screen, press, tap_and_save
from tests.support.streams import seat_a_night

# These are the site's commonest English words that are not also Spanish or French.
_ENGLISH = re.compile(
    r"\b(the|and|you|your|with|this|that|is|are|of|to|for|from|not|yet|by|it|who|round|game|night|player|seat|card|win"
    r"|season|standing|draw|discard|stock|wild|clear|league|time|random|greedy|fox|tournament|classic|january|friday)s?\b",
    re.IGNORECASE,
)


def look(page):
    """Check what is on the page now."""
    texts = [re.sub(r"Garbage League|https?://\S+", "", text) for text in page.evaluate(WORDS)]
    assert [text for text in texts if _ENGLISH.search(text)] == [], page.url
    assert fits_the_screen(page), page.url


def go(page, *names):
    for name in names:
        press(page, name)
        page.wait_for_load_state()
        look(page)


def test_an_organiser_goes_from_an_empty_site_to_a_published_night_in_spanish(new_site, new_page):
    site = new_site().start()
    page = new_page(locale="es-MX", timezone_id="America/Mexico_City")
    page.goto(site.printed(r"(http\S+/welcome/\S+)"))
    look(page)
    page.get_by_label("Usuario").fill("pilar")
    page.get_by_label("Contraseña").fill(PASSWORD)
    go(page, "Crear mi cuenta")
    page.get_by_label("Nombre del club").fill("La Corona")
    go(page, "Crear el club", "Añadir participantes")
    names = ["Inés;Ruiz Paz", "Bruno;Gil Mora", "Carla;Soto Rey", "Diego;Luna Gil"]
    page.get_by_label("Nombres").fill("\n".join(["Nombre;Apellidos", *names]))
    go(
        page,
        "Revisar",
        "Añadir 4 participantes",
        "Empezar la jornada de hoy",
        "Marcar a todo el mundo",
        "Formar las mesas",
        "Publicar",
    )
    night = page.url

    go(page, "Mesa 1")
    for number in range(1, 11):
        expect(page.locator("#pad-save")).to_have_text(f"Guardar ronda {number}")
        look(page)
        tap_and_save(page, 1)
    expect(page.locator("#sheet tfoot .rank").first).to_have_text("1")
    look(page)
    page.goto(night)
    go(page, "Cerrar la jornada", "Cerrar la jornada")
    expect(page.locator("h1")).to_contain_text("Cerrada")

    go(page, "La Corona", "Historial", "La Corona", "Publicar los resultados")
    with page.expect_download() as download:
        press(page, "Descargar un zip")
    folder = site.folder / "published"
    zipfile.ZipFile(download.value.path()).extractall(folder)
    # The published pages are in the club's language, whoever opens them.
    reader = new_page(locale="en-GB")
    published = sorted(folder.rglob("*.html"))
    assert len(published) > 10
    for path in published:
        reader.goto(path.as_uri())
        assert reader.locator("html").get_attribute("lang") == "es"
        look(reader)


def test_a_child_learns_plays_and_follows_their_club_in_french(new_site, new_page):
    site = new_site().start("--workers", "0")
    api = seat_a_night(site)
    api.call("PATCH", "clubs/1/", name="La Couronne")
    api.call("PATCH", "competitions/1/", name="Hiver")
    page = phone(new_page, site.url, locale="fr-FR")
    look(page)
    go(page, "Comment jouer", "Jouer une manche")

    def look_and_tap(page):
        look(page)
        tap(page)

    play_until([page], lambda: is_over(page), look_and_tap)
    go(page, "Rediffusion")
    page.keyboard.press("End")
    look(page)

    page.goto(site.url)
    go(page, "La Couronne", "Membres", "C’est moi", "Classement", "Palmarès")
    page.goto(f"{site.url}/nights/1/")
    api.post("tables/1/rounds/", cleared=[1])
    expect(page.locator("#table-1")).to_contain_text("Manche 2 sur 10")
    go(page, "Résultats", "Par table", "Table 1", "Manuel", "Pour les membres")


def test_switching_language_keeps_a_seat_and_is_remembered(site, new_page):
    key, _ = site.api().post("friendlies/", preset="classic", seats=["person", "greedy"])["keys"]
    page = new_page(locale="fr-FR")
    page.goto(f"{site.url}/play/#{key}")
    expect(page.locator("#felt")).to_contain_text("Glouton")
    press(page, "Español")
    expect(page.locator("#felt")).to_contain_text("Glotón")
    assert page.url == f"{site.url}/play/#{key}"
    page.goto(site.url)
    expect(page.locator("footer")).to_contain_text("Cómo se juega")
