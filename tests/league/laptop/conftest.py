import pytest

from league.hosting.laptop import running
from tests.support.laptop import PretendServer


@pytest.fixture
def this_laptop(settings, tmp_path, monkeypatch, owner, client):
    """Pages are served as `serve` would serve them, and the client is the host's browser."""
    settings.DATA_DIR, settings.SITE_URL, settings.ALLOWED_HOSTS = tmp_path / "data", "", ["testserver"]
    settings.DATA_DIR.mkdir()
    monkeypatch.setattr(running, "_current", running.Laptop(PretendServer("127.0.0.1")))
    owner.is_host = True
    owner.save()
    client.force_login(owner)
    return running.current()
