"""Celery's queue of files, made to survive a message that was never written whole."""

import logging
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import loads


class Channel(filesystem.Channel):
    def _get(self, queue: str) -> Any:  # type: ignore[override]
        """kombu's own dies on such a message. It also copies each one, by a call that Wine lacks."""
        for path in sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg")):
            try:
                message = path.read_bytes()
                # Of two workers that have read the file, only one can delete it.
                path.unlink()
                return loads(message)
            except OSError:
                continue
            except ValueError:
                # The disk was full, or the sender had not finished.
                logging.getLogger(__name__).warning(
                    "Dropped a half-written message. The sweep will send another."
                )
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel
