"""The Celery app. Work lives in the database; a message only wakes a worker to look for some."""

import logging
import os

from celery import Celery, signals
from django.db import transaction
from kombu.exceptions import OperationalError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
app = Celery("league")
app.config_from_object("django.conf:settings", namespace="CELERY")

WORK_TASK = "arena.work"
MAX_WAKES = 16
# Busy workers take messages more slowly than they come, so stale ones are dropped. The sweep sends fresh ones.
_WAKE_EXPIRY_SECONDS = 60


@signals.setup_logging.connect
def _keep_our_logging(**details: object) -> None:
    """Do nothing. Celery replaces Django's logging configuration unless this signal has a receiver."""


def broker_answers() -> bool:
    with app.connection_for_write() as broker:
        try:
            broker.ensure_connection(max_retries=0)
        except OperationalError:
            return False
    return True


def wake_workers(count: int = 1) -> None:
    """Wake up to `count` workers, once the current transaction has committed."""

    def send() -> None:
        try:
            for _ in range(min(count, MAX_WAKES)):
                app.send_task(WORK_TASK, ignore_result=True, expires=_WAKE_EXPIRY_SECONDS)
        except Exception as error:
            # The work is already saved, and the sweep will wake the workers later, so the request need not fail.
            logging.getLogger(__name__).warning("Could not wake the workers: %s", error)

    transaction.on_commit(send)
