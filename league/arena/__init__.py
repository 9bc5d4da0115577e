"""The work that Celery workers do: playing bots."""
