"""One-way derivations from a seed. Stored games depend on every byte: see docs/records.md."""

import secrets
from collections.abc import Sequence
from functools import cache
from hashlib import sha256, shake_128
from struct import Struct

_BYTES_PER_KEY = 8


def new_seed() -> str:
    return secrets.token_hex(16)


def derive(seed: str, *path: str | int) -> str:
    """A seed for one part of something, from which neither its parent nor its siblings can be found."""
    full_path = "/".join([seed, *map(str, path)])
    return sha256(full_path.encode()).hexdigest()


@cache
def _key_format(count: int) -> Struct:
    """The binary format of `count` sort keys, each a big-endian unsigned 64-bit number."""
    return Struct(f">{count}Q")


def shuffled(items: Sequence[int], seed: str) -> list[int]:
    """Sort the items by keys read from SHAKE-128, since `random` may change between Python versions."""
    count = len(items)
    random_bytes = shake_128(seed.encode()).digest(_BYTES_PER_KEY * count)
    keys = _key_format(count).unpack(random_bytes)
    order = sorted(range(count), key=keys.__getitem__)
    return [items[index] for index in order]
