"""The REST API. A view checks its request with a serializer, calls a service and serializes the result."""
