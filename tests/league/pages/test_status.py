from django.utils import timezone

from league.arena import series
from league.arena.models import Heartbeat
from league.clubs.models import User
from tests.support.bots import play_bracket


def test_the_host_alone_sees_workers_and_failed_work(client, owner, outsider, bracket, monkeypatch):
    monkeypatch.setattr(series, "bot_of", lambda version: 1 / 0)
    play_bracket(owner, bracket, "greedy", "random")
    assert client.get("/status/").status_code == 302
    client.force_login(owner)
    assert client.get("/status/").status_code == 403

    User.objects.filter(pk=outsider.pk).update(is_host=True)
    client.force_login(outsider)
    page = client.get("/status/").text
    assert all(words in page for words in ("No worker is running", "failed 1 time", "ZeroDivisionError"))
    Heartbeat.objects.create(name="attic", role="worker", at=timezone.now())
    page = client.get("/status/").text
    assert ("attic" in page, "No worker is running" in page) == (True, False)
