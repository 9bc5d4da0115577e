"""Every route, as every role, against the table of who may do what."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from rest_framework.test import APIClient

from league.clubs.models import AuditEntry
from league.keys.tables import key_of
from tests.support import who_may, world

pytestmark = pytest.mark.slow

SECRET = "Xyzzy"
# The key in each of these addresses entitles its holder to see a name.
TOLD_BY_KEY = {
    "me",
    "my_report",
    "sign_up",
    "final_invitation",
    "join_by_code",
    "invitation",
    "club-accept",
    "competition-join",
    "friendly_pad_again",
}


def routes(patterns):
    for pattern in patterns:
        yield from routes(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern]


def api_methods(route):
    """None for a page."""
    if view := getattr(route.callback, "cls", None):
        own_methods = [method for method in ("get", "post", "delete") if hasattr(view, method)]
        return [
            method.upper() for method in getattr(route.callback, "actions", own_methods) if method != "head"
        ]


def is_turned_away(response):
    to_sign_in = response.status_code == 302 and response.url.startswith(reverse("account_login") + "?next=")
    names_a_hidden_row = response.status_code == 400 and "object does not exist" in response.text
    return response.status_code in (401, 403, 404) or to_sign_in or names_a_hidden_row


def allowed(who, method, visibility):
    if isinstance(who, who_may.Readers):
        return who_may.ANYONE if visibility == "listed" else who.private
    return who[method] if isinstance(who, dict) else who


@pytest.mark.parametrize("visibility", ["listed", "private"])
def test_every_route_as_every_role(db, visibility):
    w = world.build(visibility, SECRET)
    pages, api, everything = who_may.pages(w), who_may.api(w), list(routes(get_resolver().url_patterns))
    assert {route.name for route in everything if not api_methods(route)} <= set(pages)
    assert {(route.name, method) for route in everything for method in api_methods(route) or ()} == set(api)

    wrong, audited = [], AuditEntry.objects.count()
    for role in who_may.ROLES:
        token = key_of(w.table) if role == "link" else w.tokens.get(role)
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        browser = Client(headers=headers)
        if role in w.tokens:
            browser.force_login(getattr(w, role))
        session = {name: cookie.value for name, cookie in browser.cookies.items()}
        for route in everything:
            for method in api_methods(route) or ("GET", "POST"):
                who, arguments, *body = api[route.name, method] if api_methods(route) else pages[route.name]
                url, may = reverse(route.name, args=arguments), role in allowed(who, method, visibility)
                with transaction.atomic():
                    if body:
                        # A table's key is no token, so the rest of the API refuses it outright.
                        may &= role != "link" or who == who_may.LINK or route.name == "friendlies"
                        response = getattr(APIClient(headers=headers), method.lower())(
                            url, None if method == "GET" else body[0]
                        )
                    else:
                        browser.cookies.clear()
                        browser.cookies.load(session)
                        form = (
                            {"version": w.version.pk, "duplicate": w.players[6].pk}
                            if method == "POST"
                            else {}
                        )
                        response = getattr(browser, method.lower())(url, form)
                    wrote = AuditEntry.objects.count() > audited
                    transaction.set_rollback(True)
                if response.status_code == 405:
                    continue
                leaked = (
                    visibility == "private"
                    and role in ("visitor", "outsider")
                    and route.name not in TOLD_BY_KEY
                    and SECRET.encode() in response.getvalue()
                )
                if is_turned_away(response) == may or (wrote and not may) or leaked:
                    wrong.append((role, method, route.name, response.status_code))
    assert not wrong, "\n".join(map(str, wrong))


@pytest.mark.parametrize(
    "rows",
    [
        "players",
        "competitions",
        "entries",
        "nights",
        "sittings",
        "tables",
        "wishes",
        "entrants",
        "organisers",
        "divisions",
        "adjustments",
    ],
)
def test_a_filter_cannot_tell_a_private_row_from_a_missing_one(api_as, outsider, owner, club, table, rows):
    club.visibility = "private"
    club.save()
    for name, pk in {
        "club": club.pk,
        "competition": table.competition.pk,
        "night": table.sitting.night_id,
        "sitting": table.sitting_id,
    }.items():
        hidden, missing = (
            api_as(outsider).get(f"/api/v1/{rows}/?{name}={each}&key={club.share_key}").json()
            for each in (pk, 999)
        )
        assert hidden == missing == {"count": 0, "next": None, "previous": None, "results": []}
