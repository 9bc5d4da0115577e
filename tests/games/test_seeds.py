"""Stored games depend on every byte of these derivations, so each is spelled out again here."""

from hashlib import sha256, shake_128

from games.dealing import SeededDealer
from games.seeds import derive, new_seed, shuffled


def test_derive_is_sha256_of_the_path():
    assert derive("seed", "game", 7) == sha256(b"seed/game/7").hexdigest()


def test_shuffled_sorts_by_eight_bytes_of_shake_128_for_each_item():
    stream = shake_128(b"seed").digest(8 * 52)
    expected = sorted(range(1, 53), key=lambda card: stream[8 * card - 8 : 8 * card])
    assert shuffled(range(1, 53), "seed") == expected


def test_each_shuffle_of_a_game_has_its_own_seed():
    dealer, cards = SeededDealer("seed"), range(1, 53)
    (first, second), stock = dealer.deal(3, cards, [10, 10], 10)
    assert first + second + stock == shuffled(cards, "seed/deal/3")
    assert dealer.reshuffle(3, 2, cards) == shuffled(cards, "seed/deal/3/stock/2")
    assert dealer.beat(3, 9, range(6)) == shuffled(range(6), "seed/deal/3/beat/9")


def test_a_new_seed_has_128_bits_and_is_new():
    assert len(bytes.fromhex(new_seed())) >= 16
    assert new_seed() != new_seed()
