"""A site with an example of every page, and of each state that looks different."""

from django.test import Client
from django.urls import NoReverseMatch, reverse

from league.clubs.models import Club
from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.setup.creating import create_competition
from league.demo import ensure_demo
from league.keys.tables import pad_path
from tests.support import who_may, world
from tests.support.tables import at

_LONG_WORD = "Wolfeschlegelsteinhausenberger"


def _is_a_page(user, path):
    client = Client(headers={"host": "localhost"})
    if user:
        client.force_login(user)
    response = client.get(path)
    return response.status_code == 200 and "<html" in response.getvalue().decode(errors="replace")


def _brackets(w):
    paths = []
    for format, size in [("double_elimination", 2), ("round_robin", 2), ("swiss", 4)]:
        bracket = create_competition(w.owner, w.club, name=_LONG_WORD, format=format, table_size=size)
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


def build():
    """The paths to look at, by the username to look as. A visitor's is blank."""
    w = world.build("listed", _LONG_WORD)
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
        *_brackets(w),
        *_of_the_demo(),
    ]
    return paths
