"""The site's pages. A view parses its request, calls a service and renders a template."""
