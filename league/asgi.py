"""The site as an ASGI application, which the `web` and `serve` commands give to uvicorn."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
django_application = get_wsgi_application()

# It imports models, which cannot be loaded before Django is set up.
from league.hosting.web.site import Site  # noqa: E402

application = Site(django_application)
