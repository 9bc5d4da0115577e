"""The `web` command, which runs the site behind a proxy."""

from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings

from league.hosting.web.server import APPLICATION, uvicorn_options
from league.management import base


class Command(base.Command):
    help = "Run the web server alone, with event streams. It does not migrate. `serve` runs its own."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)"
        )
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        uvicorn.run(APPLICATION, host=host, port=port, workers=settings.WEB_PROCESSES, **uvicorn_options())
