"""A table's views, and a throwaway server that plays as a remote bot."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from games import Game, Rules, house_bot


def views_of(rules=None, players=2, seed="views"):
    """Every view of one game between random bots."""
    game, bot, views = Game(rules or Rules(), players, seed), house_bot("random", seed), []
    while view := game.view:
        views.append(view)
        game.move(bot(view))
    return views


VIEWS = views_of()
DRAW = next(view for view in VIEWS if "stock" in view.moves)
WILD = next(view for view in VIEWS if 1 in view.moves)


class Call(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        self.body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.calls.append(self)
        self.server.answer(self)

    def handle(self):
        with suppress(OSError):  # the caller hangs up on a bot that misbehaves
            super().handle()

    def reply(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


def greedily(call):
    moves = [view["moves"][-1] for view in json.loads(call.body)["views"]]
    call.reply(json.dumps({"moves": moves}).encode())


@contextmanager
def serving(answer, tls=None):
    """A remote bot on loopback. `answer` is given each call."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Call) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.answer, server.calls, server.stopping = answer, [], threading.Event()
        server.hung_up = threading.Event()
        server.url = f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}/bot?key=1"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.stopping.set()
            server.shutdown()
