"""The Celery workers, which play bots' trials and series, and the games that they store."""
