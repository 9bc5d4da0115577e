"""The REST API: thin doors onto the services."""
