"""The laptop's `.local` name. It is announced on loopback, and never on a real network."""

import socket
from ipaddress import IPv4Address

import pytest
from zeroconf import DNSAddress, DNSIncoming, DNSOutgoing, DNSQuestion, const

from league.competitions.scoring.links import make_cards
from league.hosting.laptop import networks
from league.hosting.laptop.announcing import local_name

pytestmark = pytest.mark.slow


@pytest.fixture
def move_to(this_laptop, settings, monkeypatch):
    settings.ANNOUNCES_NAME = True

    def move_to(address):
        monkeypatch.setattr(
            networks, "interfaces", lambda: [networks.Interface("wlan0", IPv4Address(address))]
        )
        this_laptop.room.let_phones_in(True)

    yield move_to
    this_laptop.room.close()


def look_up(name, at):
    """Ask as a simple resolver does, from a port of its own, so that the answer comes straight back."""
    query = DNSOutgoing(const._FLAGS_QR_QUERY, multicast=False, id_=1)
    query.add_question(DNSQuestion(f"{name}.", const._TYPE_A, const._CLASS_IN))
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as phone:
        phone.settimeout(10)
        phone.connect((at, 5353))
        phone.send(query.packets()[0])
        answers = DNSIncoming(phone.recv(9000)).answers()
    return {str(IPv4Address(each.address)) for each in answers if isinstance(each, DNSAddress)}


def test_the_name_follows_the_address_and_a_printed_card_keeps_its_code(
    move_to, client, settings, owner, club
):
    make_cards(owner, club, 1)
    by_name = f'data-address="http://{local_name()}:8123/pad/#card-{club.table_cards.get().key}"'
    for address in ("127.0.0.1", "127.0.0.2"):
        move_to(address)
        assert look_up(local_name(), at=address) == {address}
        page = client.get(f"/clubs/{club.pk}/cards/", HTTP_HOST=local_name()).text
        assert by_name in page
        assert f'<figure data-address="http://{address}:8123/pad/#card-' in page
    assert "their large code still works" in page


def test_no_name_is_announced_or_printed_while_phones_are_kept_out(move_to, this_laptop, client, club):
    move_to("127.0.0.1")
    assert local_name() in client.get(f"/clubs/{club.pk}/poster/").text
    this_laptop.room.let_phones_in(False)
    assert local_name() not in client.get(f"/clubs/{club.pk}/poster/").text
    with pytest.raises(OSError):
        look_up(local_name(), at="127.0.0.1")


def test_the_name_is_the_same_for_one_secret_key_and_differs_for_another(settings):
    settings.SECRET_KEY = "the first site's"
    # Cards have been printed with it, so the way that it is made can never change.
    assert local_name() == "garbage-f357ed.local"
    settings.SECRET_KEY = "another site's"
    assert local_name() != "garbage-f357ed.local"
