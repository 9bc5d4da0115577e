"""Phones for the load benchmark. They speak just enough HTTP, so that a thousand cost less than the site does."""

import asyncio
import json
import re
import time
import zlib
from asyncio import sslproto
from urllib.parse import urlsplit

# asyncio otherwise sets aside 256 kB for every read over TLS, which would cost more than the site does.
sslproto.SSLProtocol.max_size = 16 * 1024
_TILE = re.compile(rb'id=\\"table-(\d+)\\".*?(?:(?:Round|Ronda|Manche) (\d+) (?:of|de|sur)|Finished|Termin)')
LANGUAGES = ("en-GB", "es-ES", "fr-FR")


class Phone:
    def __init__(self, room, **headers):
        self.room = room
        self.headers = {"Host": urlsplit(room.url).netloc, "Accept-Encoding": "gzip", **headers}
        self.writer = None

    def speak(self, number):
        """Give this phone one of the languages, in turn by its number."""
        self.headers["Accept-Language"] = LANGUAGES[number % len(LANGUAGES)]

    async def _begin(self, path, body=b"", **headers):
        if self.writer is None:
            address = urlsplit(self.room.url)
            self.reader, self.writer = await asyncio.open_connection(
                "127.0.0.1",
                address.port,
                ssl=self.room.tls,
                server_hostname=self.room.tls and address.hostname,
            )
        headers = self.headers | headers | {"Content-Type": "application/json", "Content-Length": len(body)}
        lines = [
            f"{'POST' if body else 'GET'} {path} HTTP/1.1",
            *(f"{name}: {value}" for name, value in headers.items()),
        ]
        self.writer.write("\r\n".join([*lines, "", ""]).encode() + body)
        self.head = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower()
        assert self.head.split()[1] == "200", (path, self.head)

    async def _pieces(self):
        if length := re.search(r"content-length: (\d+)", self.head):
            yield await self.reader.readexactly(int(length[1]))
            return
        while size := int(await self.reader.readline(), 16):
            yield (await self.reader.readexactly(size + 2))[:-2]
        await self.reader.readline()

    async def ask(self, path, body=None):
        """The milliseconds that it took. `size` is then the bytes that came."""
        began = time.monotonic()
        await self._begin(path, json.dumps(body).encode() if body else b"")
        self.size = sum([len(piece) async for piece in self._pieces()])
        return 1000 * (time.monotonic() - began)

    async def events(self, path):
        await self._begin(path, Accept="text/event-stream")
        unzip = zlib.decompressobj(wbits=31)
        unfinished = b""
        async for piece in self._pieces():
            *whole, unfinished = (unfinished + unzip.decompress(piece)).split(b"\n\n")
            for event in whole:
                yield event
        raise AssertionError("The stream ended.")

    def hang_up(self):
        if self.writer:
            self.writer.close()
            self.writer = None


class Pad(Phone):
    def __init__(self, room, key):
        super().__init__(room, Authorization=f"Bearer {key}")
        self.key = key
        self.table = key.partition("-")[0].encode()
        self.deals = 0

    async def score(self):
        self.deals += 1
        body = {"deal": self.deals, "cleared": [1 + self.deals % 2], "key": f"round{self.deals}"}
        return await self.ask("/api/v1/pad/rounds/", body)


def rounds_shown(event):
    """How many rounds each table in an event has played, by its id."""
    return {table: int(number) - 1 if number else 10 for table, number in _TILE.findall(event)}
