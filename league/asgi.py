"""The site with its event streams, for uvicorn. `league.wsgi` is the same site without them."""

from league.wsgi import application as django_application

# This needs the models, so it comes after Django is set up.
from league.hosting.web.site import Site  # isort: skip

application = Site(django_application)
