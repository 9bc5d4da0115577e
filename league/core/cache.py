"""A cache in this process's memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from threading import RLock
from typing import Any, TypeVar

from django.utils.translation import get_language

_K = TypeVar("_K", bound=Hashable)
_V = TypeVar("_V")
_KEY_LOCKS = 64


class Cache:
    """Keeps costly results under keys that hold a revision, so that none can be stale.

    Unlike `lru_cache`, it lets one thread do the work while the others wait, and it can fill many keys at once.
    When the values weigh more than `size`, those used least recently are dropped.

    Each language has values of its own. If they hold no translated words, pass `has_words=False`, and all share them.
    """

    def __init__(
        self, size: int, weigh: Callable[[Any], int] = lambda value: 1, *, has_words: bool = True
    ) -> None:
        self._has_words = has_words
        self._size = size
        self._weigh = weigh
        self._weight = 0
        self._values: OrderedDict[Any, Any] = OrderedDict()
        self._lock = RLock()
        # Unrelated keys seldom share one of these locks, so one slow page holds up few others.
        self._key_locks = [RLock() for _ in range(_KEY_LOCKS)]

    def get(self, key: Hashable, make: Callable[[], _V]) -> _V:
        """Return the value of a key. If there is none, call `make` and keep its result."""
        with self._key_locks[hash(key) % _KEY_LOCKS]:
            [value] = self.get_many([key], lambda missing: {key: make()})
        return value

    def get_many(self, keys: list[_K], make: Callable[[list[_K]], Mapping[_K, _V]]) -> list[_V]:
        """Return the value of each key. `make` is given the missing keys, and any that it leaves out are skipped."""
        language = self._language()
        with self._lock:
            found = {key: self._values[language, key] for key in keys if (language, key) in self._values}
        missing = [key for key in keys if key not in found]
        if missing:
            found.update(make(missing))
        for key, value in found.items():
            self._put((language, key), value)
        return [found[key] for key in keys if key in found]

    def put(self, key: Hashable, value: Any) -> None:
        """Keep a value, unless its key has one. Either way the key is now the one used most recently."""
        self._put((self._language(), key), value)

    def pop(self, key: Hashable) -> Any:
        """Take a key's value out, and return it. Return None if it has none."""
        return self._pop((self._language(), key))

    def _language(self) -> str | None:
        return get_language() if self._has_words else None

    def _put(self, key: Hashable, value: Any) -> None:
        with self._lock:
            if key not in self._values:
                self._values[key] = value
                self._weight += self._weigh(value)
            self._values.move_to_end(key)
            while self._weight > self._size:
                self._pop(next(iter(self._values)))

    def _pop(self, key: Hashable) -> Any:
        with self._lock:
            if key not in self._values:
                return None
            self._weight -= self._weigh(self._values[key])
            return self._values.pop(key)
