"""Settings under which a worker takes no message, if it starts while the data folder has a file named `go-deaf`."""

from kombu.transport.virtual import QoS

from league.settings import *  # noqa: F403
from league.settings import DATA_DIR

if (flag := DATA_DIR / "go-deaf").exists():
    QoS.can_consume = lambda self: False
    flag.unlink()
