"""A real HTTP server on loopback that remembers what it was asked."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Request(NamedTuple):
    path: str
    headers: dict
    time: float


class Site:
    """`routes` maps a path, or "*" for any other, to a body, to (status, headers, body), or to a function of the request."""

    def __init__(self, routes, tls=None):
        self.routes = routes
        self.requests = []
        site = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_GET(self):
                request = Request(
                    self.path, {name.lower(): value for name, value in self.headers.items()}, time.monotonic()
                )
                site.requests.append(request)
                answer = site.routes.get(self.path, site.routes.get("*"))
                answer = (answer(request) if callable(answer) else answer) or (404, {}, "")
                status, headers, body = answer if isinstance(answer, tuple) else (200, {}, answer)
                body = body.encode() if isinstance(body, str) else body
                with suppress(ConnectionError):
                    self.send_response(status)
                    for name, value in ({"Content-Type": "text/html", "Content-Length": len(body)} | headers).items():
                        for each in value if isinstance(value, list) else [value]:
                            self.send_header(name, str(each))
                    self.end_headers()
                    self.wfile.write(body)

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *arguments: None  # a client that hangs up
        self.port = self._server.server_port
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def close(self):
        self._server.shutdown()
        self._server.server_close()
