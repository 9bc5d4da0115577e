"""The site as an ASGI application, which the `web` and `serve` commands give to uvicorn."""

import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from league.hosting.web.site import Site

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
application = Site(get_wsgi_application(), serial_path=reverse("play-state"))
