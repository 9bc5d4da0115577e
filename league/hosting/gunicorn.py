"""gunicorn's settings: `gunicorn -c python:league.hosting.gunicorn`. Options on the command line win."""

import os

from league.settings import LOGGING

wsgi_app = "league.wsgi"
workers = int(os.environ.get("WEB_CONCURRENCY") or 2)
threads = 8
control_socket_disable = True
# No query and no referrer. The formatter hides the secrets in paths.
access_log_format = "%({x-forwarded-for}i)s %(m)s %(U)s %(s)s %(M)s ms"
_OURS = {"level": "INFO", "handlers": ["console"], "propagate": False}
logconfig_dict = LOGGING | {"loggers": {"gunicorn.access": _OURS, "gunicorn.error": _OURS}}
