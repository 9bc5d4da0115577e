from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from threading import RLock
from typing import Any, TypeVar

_K = TypeVar("_K", bound=Hashable)
_V = TypeVar("_V")


class Memo:
    """This process's memory of costly results, under keys that hold a revision and so can never be stale.

    Unlike `lru_cache` it lets one thread do the work while the others wait, and can fill many keys at once.
    """

    def __init__(self, size: int, weigh: Callable[[Any], int] = lambda value: 1) -> None:
        self._size, self._weigh, self._weight = size, weigh, 0
        self._values: OrderedDict[Any, Any] = OrderedDict()
        self._lock = RLock()
        # Unrelated keys seldom share one of these, so one slow page holds up few others.
        self._making = [RLock() for _ in range(64)]

    def one(self, key: Hashable, make: Callable[[], _V]) -> _V:
        with self._making[hash(key) % len(self._making)]:
            return self.many([key], lambda missing: {each: make() for each in missing})[0]

    def many(self, keys: list[_K], make: Callable[[list[_K]], Mapping[_K, _V]]) -> list[_V]:
        """The value of each key. `make` is given those that are missing, and any that it leaves out are skipped."""
        with self._lock:
            found = {key: self._values[key] for key in keys if key in self._values}
        found |= make([key for key in keys if key not in found])
        with self._lock:
            for key, value in found.items():
                self._weight += 0 if key in self._values else self._weigh(value)
                self._values.setdefault(key, value)
                self._values.move_to_end(key)
            while self._weight > self._size:
                self._weight -= self._weigh(self._values.popitem(last=False)[1])
        return [found[key] for key in keys if key in found]
