import pytest
from rest_framework.test import APIClient

from tests.support.api import call


@pytest.fixture
def me(api, players):
    """Gives the client of the player with this name, whose link is made the first time."""
    clients = {}

    def client_of(name):
        if name not in clients:
            player = next(each for each in players if each.name == name)
            key = call(api, "post", f"players/{player.pk}/link/")["key"]
            clients[name] = APIClient(headers={"Authorization": f"Bearer {key}"})
            clients[name].page = f"/my/{key}/"
        return clients[name]

    return client_of
