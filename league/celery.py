"""The Celery app. Work lives in the database; a message only wakes a worker to look for some."""

import logging
import os

from celery import Celery
from django.db import transaction

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
app = Celery("league")
app.config_from_object("django.conf:settings", namespace="CELERY")

WORK_TASK = "arena.work"
MAX_WAKES = 16


def wake_workers(count: int = 1) -> None:
    """Wake up to `count` workers, once the current transaction has committed."""

    def send() -> None:
        try:
            for _ in range(min(count, MAX_WAKES)):
                app.send_task(WORK_TASK, ignore_result=True)
        except Exception as error:
            # The work is saved, and the sweep will call again, so nobody's request should fail for this.
            logging.getLogger(__name__).warning("Could not wake the workers: %s", error)

    transaction.on_commit(send)
