"""Celery's queue of files, made to survive a message that was never written whole."""

import logging
from queue import Empty
from typing import Any

from kombu.transport import filesystem


class Channel(filesystem.Channel):
    def _get(self, queue: str) -> Any:  # type: ignore[override]
        try:
            return super()._get(queue)
        except ValueError:
            # The disk was full, or the sender had not finished. kombu has already removed the file.
            logging.getLogger(__name__).warning(
                "Dropped a half-written message. The sweep will send another."
            )
            raise Empty from None


class Transport(filesystem.Transport):
    Channel = Channel
