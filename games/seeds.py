"""One-way derivations from a seed. Stored games depend on every byte: see docs/records.md."""

import secrets
from collections.abc import Sequence
from functools import cache
from hashlib import sha256, shake_128
from struct import Struct


def new_seed() -> str:
    return secrets.token_hex(16)


def derive(seed: str, *path: str | int) -> str:
    """A seed for one part of something, from which neither its parent nor its siblings can be found."""
    return sha256("/".join([seed, *map(str, path)]).encode()).hexdigest()


@cache
def _keys(count: int) -> Struct:
    return Struct(f">{count}Q")


def shuffled(items: Sequence[int], seed: str) -> list[int]:
    """Sort the items by keys read from SHAKE-128, since `random` may change between Python versions."""
    count = len(items)
    keys = _keys(count).unpack(shake_128(seed.encode()).digest(8 * count))
    return [items[index] for index in sorted(range(count), key=keys.__getitem__)]
