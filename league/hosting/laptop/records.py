"""What the laptop remembers from one run to the next. None of it is in a backup, which may go to another machine."""

from dataclasses import dataclass

from league.core.json_files import JsonFile

DEFAULT_PORT = 8000
#: `serve` exits with this code if it cannot have its port, so that the launcher can offer another.
EXIT_CANNOT_LISTEN = 4


@dataclass
class Choices(JsonFile):
    """What the host has chosen on This laptop, or on the launcher's page."""

    FILE_NAME = "laptop.json"

    #: Only the launcher reads these two. `serve` does what its own flags say.
    lets_phones_in: bool = False
    port: int = DEFAULT_PORT
    #: The name of the network interface that phones are on. If it is empty, the likeliest is used.
    network: str = ""
    backup_folder: str = ""


@dataclass
class Served(JsonFile):
    """The addresses that `serve` last had."""

    FILE_NAME = "addresses.json"

    #: Where a browser on this machine reaches the site.
    local: str = f"http://127.0.0.1:{DEFAULT_PORT}"
    #: Where phones reach it. It is empty if the last run let none in.
    for_phones: str = ""
    #: The last address that phones were given, even if that was in an earlier run.
    last_for_phones: str = ""
    #: The site gives this when it is asked, which tells it from another program on the same port.
    run_id: str = ""
