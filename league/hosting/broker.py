"""Changes to how Celery talks to its broker: reconnecting quickly, and a queue of files that survives a crash."""

import logging
from pathlib import Path
from queue import Empty
from time import time_ns
from typing import Any
from uuid import uuid4

from celery.worker import consumer, state
from kombu import Connection
from kombu.exceptions import ChannelError
from kombu.transport import filesystem
from kombu.utils.json import dumps, loads


class Consumer(consumer.Consumer):
    def ensure_connected(self, conn: Connection) -> Connection:
        """Retry the connection for ever, at most two seconds apart.

        Celery's own waits grow to 30 seconds, and no setting shortens them.
        """

        def report(error: Exception, wait: float) -> None:
            logging.getLogger(__name__).warning("A worker cannot reach the broker: %s", error)

        conn.ensure_connection(report, interval_start=1, interval_max=2, callback=state.maybe_shutdown)
        return conn


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        """Write a message, and then rename it. With kombu's method, a worker can take a file that is still empty."""
        draft = Path(self.data_folder_out, f"{time_ns()}_{uuid4()}.part")
        try:
            draft.write_text(dumps(payload), encoding="utf-8")
            draft.rename(draft.with_suffix(f".{queue}.msg"))
        except OSError as error:
            raise ChannelError(f"Cannot add a message to the queue: {error}") from error

    def _get(self, queue: str) -> Any:  # type: ignore[override]
        """Take the oldest message. kombu's own method dies on a half-written one, and uses a call that Wine lacks."""
        for path in sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg")):
            try:
                message = path.read_bytes()
                # Of two workers that have read the file, only one can delete it.
                path.unlink()
                return loads(message)
            except OSError:
                continue
            except ValueError:
                # The power failed before the file's contents reached the disk.
                logging.getLogger(__name__).warning(
                    "Dropped a half-written message. The sweep will send another."
                )
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel
