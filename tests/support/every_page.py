"""A site with an example of every page, and of each state that looks different."""

from django.test import Client
from django.urls import NoReverseMatch, reverse

from league.bots.models import Bot
from league.clubs.models import ApiToken, Club, Division, Player, User
from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Adjustment, Competition, SignUp
from league.competitions.setup.creating import create_competition
from league.demo import ensure_demo
from league.keys.tables import pad_path
from league.online.models import FriendlySheet
from tests.support import who_may, world
from tests.support.tables import at

_LONG_WORD = "Wolfeschlegelsteinhausenberger"


def _is_a_page(user, path):
    client = Client(headers={"host": "localhost"})
    if user:
        client.force_login(user)
    response = client.get(path)
    return response.status_code == 200 and "<html" in response.getvalue().decode(errors="replace")


def _brackets(w, text):
    paths = []
    for format, size in [("double_elimination", 2), ("round_robin", 2), ("swiss", 4)]:
        bracket = create_competition(w.owner, w.club, name=text, format=format, table_size=size)
        enter_players(w.owner, bracket, w.players)
        start_bracket(w.owner, bracket)
        paths += [bracket.get_absolute_url(), reverse("bracket_projector", args=[bracket.pk])]
    return [*paths, at(bracket, 1, 1).get_absolute_url()]


def _of_the_demo():
    ensure_demo()
    club = Club.objects.get(is_demo=True)
    first, current, *_ = club.competitions.order_by("pk")
    played = current.nights.first()
    rows = [
        club,
        first,
        current,
        played,
        current.nights.last(),
        played.sittings.first().tables.first(),
        club.players.first(),
    ]
    return [*(row.get_absolute_url() for row in rows), reverse("screen", args=[club.pk])]


def build(text=_LONG_WORD):
    """The paths to look at, by the username to look as. A visitor's is blank."""
    w = world.build("listed", text)
    w.owner.is_superuser = w.owner.is_staff = True
    w.owner.save()
    paths = {"": [], "owner": [], "entrant": []}
    for name, (_, arguments) in who_may.pages(w).items():
        try:
            path = reverse(name, args=arguments)
        except NoReverseMatch:
            continue
        for user in (w.owner, w.entrant, None):
            if _is_a_page(user, path):
                paths[user.username if user else ""].append(path)
                break
    night = w.night.get_absolute_url()
    paths["entrant"] += [
        w.ladder.get_absolute_url(),
        w.review.get_absolute_url(),
        w.version.get_absolute_url(),
    ]
    paths["owner"] += [w.ladder.get_absolute_url(), reverse("bracket_projector", args=[w.ladder.pk])]
    paths["owner"] += [
        each.get_absolute_url()
        for each in (w.finished, w.tiers, w.final, w.bracket, w.cup, w.played, w.seat.table)
    ]
    paths["owner"] += [
        reverse("bracket_projector", args=[w.cup.pk]),
        reverse("projector", args=[w.finished.nights.first().pk]),
    ]
    paths[""] += [
        "/",
        "/nothing/",
        pad_path(w.table),
        w.friendly_pad.get_absolute_url(),
        "/play/rules/?preset=kids",
        f"/play/?hints=on#{w.seat_key}",
        f"/play/?ended#{w.finished_key}",
        w.online_table.get_absolute_url(),
        f"{night}?by=name",
        f"{night}?by=results",
        *_brackets(w, text),
        *_of_the_demo(),
    ]
    return paths


def typed_texts():
    """All that people have typed into the site, which no language changes."""
    columns = {
        User: ["username"],
        ApiToken: ["name"],
        Club: ["name", "description", "venue", "notice"],
        Division: ["name"],
        Player: ["name", "public_name", "first_name", "family_name"],
        SignUp: ["first_name", "family_name"],
        Competition: ["name"],
        Adjustment: ["reason"],
        Bot: ["name"],
    }
    texts = {
        text for model, names in columns.items() for row in model.objects.values_list(*names) for text in row
    }
    texts.update(name for sheet in FriendlySheet.objects.all() for name in sheet.names)
    codes = Competition.objects.exclude(join_code=None).values_list("join_code", flat=True)
    texts.update(f"{code[:4]}-{code[4:]}" for code in codes)
    return sorted(texts - {""})
