"""A Celery consumer that reconnects quickly after the broker has been down."""

import logging

from celery.worker import consumer, state
from kombu import Connection


class Consumer(consumer.Consumer):
    def ensure_connected(self, conn: Connection) -> Connection:
        """Retry the connection for ever, at most two seconds apart.

        Celery's own waits grow to 30 seconds, and no setting shortens them.
        """

        def report(error: Exception, wait: float) -> None:
            logging.getLogger(__name__).warning("A worker cannot reach the broker: %s", error)

        conn.ensure_connection(report, interval_start=1, interval_max=2, callback=state.maybe_shutdown)
        return conn
