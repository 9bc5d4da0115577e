import gzip
import hmac
import json
import ssl
import subprocess
from contextlib import closing

import pytest

from games import PRESETS, GarbageError, Rules
from games.bots.house import HouseBot
from games.bots.protocol import view_json
from games.bots.remote import AVERAGE_SECONDS, CALL_SECONDS, CHUNK_SECONDS, RemoteBot, check_url
from games.seeds import derive
from games.series.chunks import play_chunk
from games.series.judging import Verdict, play_series
from games.series.plan import Plan
from games.series.trial import play_trial
from tests.support.remote_bots import DRAW, WILD, greedily, serving
from tests.support.servers import program

SECRET = "hush-hush"
GREEDY = HouseBot("greedy")


def remote(url, **options):
    return RemoteBot(url, SECRET, **{"allow_private": True, "deadline": 60} | options)


def ask(bot, *batches):
    with closing(bot.instance("seed")) as instance:
        return [answer for views in batches for answer in instance.choose(views)]


def test_a_call_is_signed_and_holds_the_views_and_nothing_else():
    with serving(greedily) as server:
        assert ask(remote(server.url), [DRAW, WILD]) == ["discard", WILD.moves[-1]]
    [call] = server.calls
    assert (call.path, call.headers["Host"]) == ("/bot?key=1", f"127.0.0.1:{server.server_port}")
    assert json.loads(call.body) == {"version": 1, "views": [view_json(DRAW), view_json(WILD)]}
    signed = f"{call.headers['Garbage-Timestamp']}.".encode() + call.body
    assert call.headers["Garbage-Signature"] == hmac.new(SECRET.encode(), signed, "sha256").hexdigest()


def test_a_chunk_takes_few_calls_on_one_connection():
    plan = Plan(Rules(), 2, "seed", fresh_deals=True)
    with serving(greedily) as server:
        chunk, _ = play_chunk(plan, 0, [remote(server.url), GREEDY])
    assert chunk == play_chunk(plan, 0, [GREEDY, GREEDY])[0]
    assert len(server.calls) < 60
    assert len({call.client_address for call in server.calls}) == 1


def test_a_connection_dropped_between_calls_is_no_fault():
    def answer_and_leave(call):
        greedily(call)
        call.close_connection = True

    with serving(answer_and_leave) as server:
        assert ask(remote(server.url), *[[DRAW]] * 5) == ["discard"] * 5


def hang(call):
    call.server.stopping.wait()


def trickle(start):
    def answer(call):
        call.wfile.write(start)
        try:
            while not call.server.stopping.wait(0.01):
                call.wfile.write(b" ")
        except OSError:
            call.server.hung_up.set()

    return answer


def vanish(call):
    call.close_connection = True


def replying(body, status=200, **headers):
    return lambda call: call.reply(body, status, **headers)


TRICKLES = {
    "trickled headers": trickle(b"HTTP/1.1 200 OK\r\nSlow: "),
    "trickled body": trickle(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n"),
}
BAD = {
    "hang": (hang, "within 0.1 seconds"),
    **{name: (answer, "within 0.1 seconds") for name, answer in TRICKLES.items()},
    "vanish": (vanish, "no whole HTTP reply"),
    "not http": (lambda call: call.wfile.write(SECRET.encode() + b"\r\n"), "no whole HTTP reply"),
    "negative chunk": (trickle(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n-1\r\n"), "no whole"),
    "error": (replying(SECRET.encode(), 500), "HTTP 500"),
    "too long": (replying(b" " * 10**6), "longer than"),
    "too long unzipped": (replying(gzip.compress(b" " * 10**7), Content_Encoding="gzip"), "longer than"),
    "not json": (replying(b"\xff<html>"), "not JSON"),
    "too deep": (replying(b"[" * 50_000), "not JSON"),
    "no moves": (replying(b"[1]"), "one move for each view"),
    "too few": (replying(b'{"moves": []}'), "one move for each view"),
    "true": (replying(b'{"moves": [true]}'), "answered True"),
    "secret": (replying(json.dumps({"moves": [f"{'x' * 60} {SECRET}"]}).encode()), "***"),
}


@pytest.mark.parametrize(("answer", "cause"), BAD.values(), ids=BAD)
def test_a_bad_remote_is_told_why_and_loses_cleanly(answer, cause):
    with serving(answer) as server:
        bot = remote(server.url, deadline=0.1 if "within" in cause else 60)
        [fault] = ask(bot, [WILD])
        [(tally, _)] = play_series(Plan(PRESETS["trash"], 2, "seed", cap=2, fresh_deals=True), [bot, GREEDY])
    assert cause in str(fault.message)
    assert SECRET not in str(fault.message) + repr(bot)
    assert (tally.verdict, tally.order, tally.shares) == (Verdict.FORFEIT, [1, 0], [0, 1])


@pytest.mark.parametrize("answer", TRICKLES.values(), ids=TRICKLES)
def test_a_late_call_is_hung_up_on(answer):
    with serving(answer) as server, closing(remote(server.url, deadline=0.5).instance("seed")) as instance:
        instance.choose([DRAW])
        assert server.hung_up.wait(60)


def test_a_bot_plays_on_after_a_failed_call():
    with serving(lambda call: greedily(call) if call.server.calls[1:] else vanish(call)) as server:
        first, same, later = ask(remote(server.url), [DRAW, WILD], [DRAW])
    assert (first is same, later) == (True, "discard")


def test_an_illegal_move_costs_only_its_own_decision():
    with serving(replying(b'{"moves": ["stock", 1.0]}')) as server:
        legal, fault = ask(remote(server.url), [DRAW, WILD])
    assert (legal, fault.view) == ("stock", WILD)


def test_a_bot_that_has_stopped_cannot_be_reached():
    with serving(greedily) as server:
        bot = remote(server.url)
    assert "Could not connect" in str(ask(bot, [DRAW])[0].message)


def test_a_bot_within_its_average_may_be_called_any_number_of_times():
    with serving(greedily) as server:
        assert ask(remote(server.url, allowance=1e-9), *[[DRAW]] * 30) == ["discard"] * 30


def test_a_trial_makes_enough_calls_to_hold_a_bot_to_the_average():
    with serving(greedily) as server:
        play_trial(remote(server.url), derive("trial"))
    assert len(server.calls) * AVERAGE_SECONDS >= CHUNK_SECONDS + CALL_SECONDS


def test_a_slow_bot_is_called_no_more_once_its_allowance_is_spent():
    with serving(greedily) as server:
        first, second = ask(remote(server.url, allowance=1e-9, average=1e-9), [DRAW], [DRAW])
    assert (first, "too slow" in str(second.message), len(server.calls)) == ("discard", True, 1)


def test_no_redirect_or_proxy_is_used(monkeypatch):
    with serving(greedily) as elsewhere, serving(replying(b"", 307, Location=elsewhere.url)) as server:
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{elsewhere.server_port}")
        monkeypatch.setenv("no_proxy", "")
        [fault] = ask(remote(server.url), [DRAW])
    assert ("redirected" in str(fault.message), elsewhere.calls) == (True, [])


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_loopback_is_refused_unless_allowed(host):
    with serving(greedily) as server:
        url = server.url.replace("127.0.0.1", host)
        [fault] = ask(RemoteBot(url, SECRET), [DRAW])
        assert ("private address" in str(fault.message), server.calls) == (True, [])
        assert ask(remote(url), [DRAW]) == ["discard"]


def test_https_goes_to_the_checked_address_and_needs_a_certificate_for_the_name(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    options = "req -x509 -nodes -newkey rsa:2048 -subj /CN=bot.test -addext subjectAltName=DNS:bot.test"
    command = [program("openssl"), *options.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    monkeypatch.setattr("games.bots.connection.filter_host", lambda *args, **options: "127.0.0.1")
    with serving(greedily, tls) as server:
        named, misnamed = (
            remote(server.url.replace("127.0.0.1", name), allow_private=False)
            for name in ("bot.test", "other.test")
        )
        assert "certificate" in str(ask(named, [DRAW])[0].message)
        monkeypatch.setattr("certifi.where", lambda: str(certificate))
        assert "certificate" in str(ask(misnamed, [DRAW])[0].message)
        assert ask(named, [DRAW], [DRAW]) == ["discard"] * 2


@pytest.mark.parametrize(
    "url", ["https://bot.test", "HTTP://bot.test:8080/a?b=c", "http://[::1]/", "http://bücher.test"]
)
def test_ordinary_urls_pass(url):
    assert check_url(url) is None


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("bot.test", "must start with"),
        ("ftp://bot.test", "must start with"),
        ("http://", "needs a host"),
        ("http://bot.test/a b", "no spaces"),
        ("http://bot.test/\r\nHeader:1", "malformed"),
        ("http://bot..test", "malformed"),
        ("http://bot.test:99999", "port"),
        ("http://[::1", "malformed"),
        ("http://me:pass@bot.test", "no user name"),
        ("http://bot.test/" + "x" * 500, "too long"),
    ],
)
def test_a_bad_url_is_refused_with_its_cause(url, cause):
    with pytest.raises(GarbageError, match=cause):
        check_url(url)
