"""Celery's queue of files, made to survive a message that was never written whole."""

import logging
from pathlib import Path
from queue import Empty
from time import time_ns
from typing import Any
from uuid import uuid4

from kombu.exceptions import ChannelError
from kombu.transport import filesystem
from kombu.utils.json import dumps, loads


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        """kombu's own writes under the final name, so a worker can take the file while it is still empty."""
        draft = Path(self.data_folder_out, f"{time_ns()}_{uuid4()}.part")
        try:
            draft.write_text(dumps(payload), encoding="utf-8")
            draft.rename(draft.with_suffix(f".{queue}.msg"))
        except OSError as error:
            raise ChannelError(f"Cannot add a message to the queue: {error}") from error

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
                # The power failed before the file's contents reached the disk.
                logging.getLogger(__name__).warning(
                    "Dropped a half-written message. The sweep will send another."
                )
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel
