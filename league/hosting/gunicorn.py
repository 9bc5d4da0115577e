"""gunicorn's settings: `gunicorn -c python:league.hosting.gunicorn`. Options on the command line win.

It cannot hold event streams, so pages poll. `garbage-league web` can.
"""

from league.hosting.web.server import KEEP_ALIVE_SECONDS
from league.settings import LOGGING, WEB_PROCESSES

wsgi_app = "league.wsgi"
workers = WEB_PROCESSES
threads = 8
keepalive = KEEP_ALIVE_SECONDS
control_socket_disable = True
# The query string and the referrer are left out because they can hold secrets.
# Secrets in the path are hidden by the log formatter.
access_log_format = "%({x-forwarded-for}i)s %(m)s %(U)s %(s)s %(M)s ms"
_CONSOLE_LOGGER = {"level": "INFO", "handlers": ["console"], "propagate": False}
logconfig_dict = LOGGING | {
    "loggers": {"gunicorn.access": _CONSOLE_LOGGER, "gunicorn.error": _CONSOLE_LOGGER}
}
