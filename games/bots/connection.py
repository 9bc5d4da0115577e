"""HTTP calls to an untrusted URL. A call has one deadline and a capped reply, and uses no redirect or proxy."""

import socket
from concurrent.futures import Future, wait
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from ssl import SSLError
from threading import Thread

import certifi
from requests_hardened.ip_filter import InvalidIPAddress, filter_host
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError, NewConnectionError
from urllib3.util import parse_url

from games.bots import faults

MAX_REPLY_BYTES = 64_000
_REDIRECT_STATUSES = range(300, 400)


class PostError(faults.FaultError):
    """A call that failed. The message quotes nothing that the other end sent."""


class _Response(HTTPResponse):
    def _read_next_chunk_size(self) -> int:
        # http.client takes a negative size to mean everything that follows, which would get round the cap.
        size: int = super()._read_next_chunk_size()  # type: ignore[misc]
        if size < 0:
            raise ValueError("A chunk of negative size.")
        return size


class BotConnection:
    """A connection that stays open between calls. After a PostError it is closed, and is not used again.

    A `requests` session will not do: its timeout starts again with every byte, and it reads the body of
    a redirect, whatever its size, even when told not to follow it.
    """

    def __init__(self, url: str, *, allow_private: bool, deadline: float) -> None:
        self._url = parse_url(url)
        self._allow_private = allow_private
        self._deadline = deadline
        self._connection: HTTPConnection | None = None
        self._socket: socket.socket | None = None
        self._closed = False

    def post(self, body: bytes, headers: dict[str, str]) -> bytes:
        reply: Future[bytes] = Future()
        # The call runs in a thread, because nothing can interrupt the look-up of a host name.
        Thread(target=self._post_into, args=(reply, body, headers), daemon=True).start()
        try:
            finished = wait([reply], timeout=self._deadline).done
            if not finished:
                raise PostError(faults.LATE_REPLY(count=faults.seconds(self._deadline)))
            return reply.result()
        except PostError:
            self.close()
            raise

    def close(self) -> None:
        self._closed = True
        if self._socket:
            # Shutting down wakes a thread that is reading. It fails if the other end has closed first.
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
            self._socket.close()

    def _post_into(self, reply: Future[bytes], body: bytes, headers: dict[str, str]) -> None:
        try:
            reply.set_result(self._exchange(body, headers))
        except InvalidIPAddress:
            reply.set_exception(PostError(faults.PRIVATE_ADDRESS()))
        except SSLError:
            reply.set_exception(PostError(faults.NOT_SECURE()))
        except (NewConnectionError, socket.gaierror):
            reply.set_exception(PostError(faults.NO_CONNECTION()))
        except (OSError, HTTPError, HTTPException, ValueError):
            reply.set_exception(PostError(faults.NO_REPLY()))
        except Exception as error:
            # Anything else is a failure of the site, and must not be counted as the bot's fault.
            reply.set_exception(error)

    def _exchange(self, body: bytes, headers: dict[str, str]) -> bytes:
        if self._connection and not self._connection.is_closed:
            # A server may drop an idle connection at any moment. That is not a fault, so the call is made again.
            with suppress(ConnectionError, SSLError):
                return self._request(self._connection, body, headers)
            self._connection.close()
        return self._request(self._connect(), body, headers)

    def _connect(self) -> HTTPConnection:
        if self._closed:
            raise ConnectionAbortedError
        secure = self._url.scheme == "https"
        # A URL puts an IPv6 address in brackets, which a socket does not accept.
        name = (self._url.host or "").strip("[]")
        default_port = 443 if secure else 80
        port = self._url.port or default_port
        # We connect to the very address that was checked, so a second look-up cannot swap it.
        host = name if self._allow_private else filter_host(name, port, allow_loopback=False).strip("[]")
        # `post` enforces the deadline. This timeout only ends a thread that it has given up on.
        timeout = 2 * self._deadline
        connection: HTTPConnection
        if secure:
            connection = HTTPSConnection(
                host, port, timeout=timeout, server_hostname=name, ca_certs=certifi.where()
            )
        else:
            connection = HTTPConnection(host, port, timeout=timeout)
        self._connection = connection
        connection.response_class = _Response
        connection.connect()
        self._socket = connection.sock
        if self._closed:
            # `post` gave up while this thread was connecting, when there was no socket for it to close.
            connection.close()
            raise ConnectionAbortedError
        return connection

    def _request(self, connection: HTTPConnection, body: bytes, headers: dict[str, str]) -> bytes:
        headers = {"Host": self._url.netloc or "", **headers}
        connection.request("POST", self._url.request_uri, body, headers, preload_content=False)
        with connection.getresponse() as response:
            if response.status in _REDIRECT_STATUSES:
                raise PostError(faults.REDIRECTED(status=response.status))
            if response.status != HTTPStatus.OK:
                raise PostError(faults.WRONG_STATUS(status=response.status))
            reply = response.read(MAX_REPLY_BYTES + 1, decode_content=True)
        if len(reply) > MAX_REPLY_BYTES:
            raise PostError(faults.LONG_REPLY(count=MAX_REPLY_BYTES))
        return reply
