"""A laptop whose address changes."""

import socket
import sys
from ipaddress import IPv4Address

import pytest
import requests

from league.competitions.scoring.links import make_cards
from league.hosting.laptop import networks
from league.hosting.laptop.records import Served
from league.hosting.laptop.room import Room
from tests.league.hosting.test_accounts import printed
from tests.support.laptop import PretendServer
from tests.support.servers import wait_for

# The machine's address is read from a file, since a test cannot change the real one.
_WITH_PRETEND_NETWORK = """
import socket, sys, types, pathlib, psutil
def addresses():
    address = pathlib.Path("address").read_text()
    return {"wlan0": [types.SimpleNamespace(family=socket.AF_INET, address=address)]}
psutil.net_if_addrs = addresses
psutil.net_if_stats = lambda: {"wlan0": types.SimpleNamespace(isup=True)}
from league.cli import main
main()
"""


@pytest.fixture
def join(settings, tmp_path, monkeypatch, club):
    """Put the machine on these networks, have `serve` look, and return the address that codes then use."""
    settings.DATA_DIR, settings.SITE_URL, settings.ALLOWED_HOSTS = tmp_path, "", ["testserver"]
    Served(local="http://localhost:8123").save(tmp_path)
    room = Room(PretendServer("0.0.0.0"))

    def join(**addresses):
        present = [networks.Interface(name, IPv4Address(address)) for name, address in addresses.items()]
        monkeypatch.setattr(networks, "interfaces", lambda: present)
        room.look()
        return settings.SITE_URL

    join.room = room
    return join


def test_codes_use_the_new_address_at_once_and_the_organiser_is_told(join, client, owner, club, sitting):
    make_cards(owner, club, 1)
    client.force_login(owner)
    join(wlan0="192.168.1.7")
    assert "address has changed" not in client.get(club.get_absolute_url()).text
    join(wlan0="10.0.0.23")
    page = client.get(f"/clubs/{club.pk}/cards/").text
    assert 'data-address="http://10.0.0.23:8123/pad/#' in page
    for words in (
        "and was 192.168.1.7:8123",
        "the table cards",
        "score sheets in play in Winter",
        "the poster",
    ):
        assert words in page
    page = client.post(f"/clubs/{club.pk}/new-address/", follow=True).text
    assert "address has changed" not in page


def test_an_address_that_comes_back_does_not_condemn_the_old_codes(join, client, owner, club):
    client.force_login(owner)
    for address in ("192.168.1.7", "10.0.0.23", "192.168.1.7"):
        join(wlan0=address)
    assert "Older codes work again" in client.get(club.get_absolute_url()).text


def test_visitors_are_not_told(join, client, club):
    join(wlan0="192.168.1.7")
    join(wlan0="10.0.0.23")
    assert "address has changed" not in client.get(club.get_absolute_url()).text


def test_losing_the_wifi_for_a_moment_changes_nothing(join, club):
    assert join() == ""
    here = "http://192.168.1.7:8123"
    assert [join(wlan0="192.168.1.7"), join(), join(docker0="172.17.0.1"), join(wlan0="192.168.1.7")] == [
        here
    ] * 4
    club.refresh_from_db()
    assert club.former_address == ""


def test_a_change_is_noticed_even_if_phones_were_kept_out_in_between(join, club):
    join(wlan0="192.168.1.7")
    join.room.let_phones_in(False)
    join.room.let_phones_in(True)
    join(wlan0="10.0.0.23")
    club.refresh_from_db()
    assert club.former_address == "http://192.168.1.7:8123"


def test_a_chosen_network_is_used_while_the_laptop_is_on_it(join):
    both = {"wlan0": "192.168.1.7", "eth0": "10.0.0.23"}
    assert join(**both) == "http://192.168.1.7:8123"
    join.room.choose_network("eth0")
    assert [join(**both), join(wlan0="192.168.1.7")] == ["http://10.0.0.23:8123", "http://192.168.1.7:8123"]


def test_commands_print_the_address_that_the_site_has(join, settings, capsys):
    join(wlan0="192.168.1.7")
    settings.SITE_URL = ""
    assert printed("reset_password", "owner").startswith("http://192.168.1.7:8123/accounts/")
    assert "http://localhost:8123/accounts/" in capsys.readouterr().err
    Served(local="http://127.0.0.1:9000").save(settings.DATA_DIR)
    assert printed("host_link").startswith("http://127.0.0.1:9000/welcome/")


def test_serve_follows_the_network_and_answers_to_its_own_names_only(new_site):
    site = new_site(
        command=[sys.executable, "-c", _WITH_PRETEND_NETWORK], GARBAGE_ALLOWED_HOSTS="a.test, b.test"
    )
    (site.folder / "address").write_text("192.168.1.7")
    site.start("--workers", "0", "--host")
    api = site.api("pat")
    club = api.post("clubs/", name="The Crown")["id"]

    def answers_to(*hosts):
        return [requests.get(site.url, headers={"Host": host}).ok for host in hosts]

    assert (
        answers_to("192.168.1.7", "a.test", "b.test", "other.test", "10.0.0.23") == [True] * 3 + [False] * 2
    )
    (site.folder / "draft").write_text("10.0.0.23")
    (site.folder / "draft").replace(site.folder / "address")
    wait_for(lambda: "address has changed" in site.output)
    assert api.get(f"clubs/{club}/link/")["url"].startswith("http://10.0.0.23:")
    assert answers_to("10.0.0.23") == [True]


def test_every_address_includes_the_ipv4_one_that_is_printed(new_site):
    if not socket.has_dualstack_ipv6():
        done = new_site().run("serve", "--host", "::", "--port", "0", check=False)
        assert "Cannot listen" in done.stderr
        return
    site = new_site().start("--workers", "0", "--host", "::")
    assert requests.get(site.url.replace("localhost", "127.0.0.1")).ok


def test_on_one_address_the_site_is_on_loopback_too_and_takes_a_password_only_there(new_site):
    addresses = [str(each.address) for each in networks.interfaces()] or ["127.0.0.1"]
    site = new_site().start("--workers", "0", "--host", addresses[0])
    port = site.url.rpartition(":")[2]
    browser = requests.Session()
    browser.trust_env = False
    pages = [
        browser.get(f"http://{host}:{port}/accounts/login/").text for host in ("127.0.0.1", addresses[0])
    ]
    assert ["Do not type it here" in page for page in pages] == [False, addresses[0] != "127.0.0.1"]
