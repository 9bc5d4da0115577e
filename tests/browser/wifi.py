"""A phone's wifi, which a test can really cut.

Playwright's `set_offline` reaches a new or closing page late, so a request can get past it. `route` turns off the
HTTP cache, from which the pad opens over plain HTTP. A test that opens, closes or reloads a page during an outage
therefore sends the phone through this forwarder.
"""

import selectors
import socket
import socketserver
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Wifi(socketserver.ThreadingTCPServer):
    """Forwards connections from a free loopback port to the site's port."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), None)
        self._site_port = urlsplit(site.url).port
        self._lock = threading.Lock()
        self._is_on = True
        self._connections = set()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def to(self, url):
        """Return the address that reaches this page of the site through the wifi."""
        return url.replace(f":{self._site_port}", f":{self.server_address[1]}", 1)

    def cut(self):
        """Break every open connection, and drop new ones until `restore` is called."""
        with self._lock:
            self._is_on = False
            for connection in self._connections:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)

    def restore(self):
        self._is_on = True

    def close(self):
        self.cut()
        self.shutdown()
        self.server_close()

    def finish_request(self, phone, address):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._site_port)) as site:
            with self._lock:
                if not self._is_on:
                    return
                self._connections |= {phone, site}
            try:
                _relay(phone, site)
            finally:
                with self._lock:
                    self._connections -= {phone, site}


def _relay(one, other):
    """Copy bytes in both directions until either end closes."""
    with selectors.DefaultSelector() as selector:
        for source, target in [(one, other), (other, one)]:
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            selector.register(source, selectors.EVENT_READ, target)
        while True:
            for ready, _ in selector.select():
                if not (data := ready.fileobj.recv(65536)):
                    return
                ready.data.sendall(data)
