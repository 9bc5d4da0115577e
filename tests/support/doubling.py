"""Settings under which the broker gets every message twice, while the data folder has a file named `twice`."""

from copy import deepcopy

from kombu.transport.virtual import Channel

from league.settings import *  # noqa: F403
from league.settings import DATA_DIR

_publish = Channel.basic_publish


def _publish_twice(channel, message, *args, **kwargs):
    if (flag := DATA_DIR / "twice").exists():
        _publish(channel, deepcopy(message), *args, **kwargs)
        flag.write_text("done")
    return _publish(channel, message, *args, **kwargs)


Channel.basic_publish = _publish_twice
