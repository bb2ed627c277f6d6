"""Runs the application under uvicorn, which neither a silent client nor a long poll can stall."""

import asyncio
import socket
import ssl
import threading
from typing import Any
from wsgiref.types import WSGIApplication

import uvicorn
from a2wsgi import WSGIMiddleware

from companion.server.connections import GuardedLoop

THREADS = 64
LAST_ANSWERS_SECONDS = 2


class Listener:
    """Serves on a socket that is listening already, from a thread of its own."""

    def __init__(self, app: WSGIApplication, listening: socket.socket, tls: ssl.SSLContext | None = None) -> None:
        wsgi: Any = _with_whole_bodies(app)
        asgi: Any = WSGIMiddleware(wsgi, workers=THREADS)
        self._loop = GuardedLoop()
        config = uvicorn.Config(
            self._loop.watching(asgi),
            ssl_context_factory=(lambda *_: tls) if tls else None,
            interface="asgi3",
            lifespan="off",
            http="h11",
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,  # It would print the pairing secret.
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        config.load()
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._serve, args=[listening], daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._server.should_exit = True
        self._server.force_exit = True
        self._thread.join()

    def _serve(self, listening: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._server.serve([listening]))
            self._loop.abort_connections()
            # A route that is still at work needs the loop to hand its answer to.
            if answering := self._server.server_state.tasks:
                runner.run(asyncio.wait(answering, timeout=LAST_ANSWERS_SECONDS))


def _with_whole_bodies(app: WSGIApplication) -> WSGIApplication:
    """Tells Flask that a body ends by itself. Otherwise it takes a chunked one for empty."""
    return lambda environ, start_response: app(environ | {"wsgi.input_terminated": True}, start_response)
