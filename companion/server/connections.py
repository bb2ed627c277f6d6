"""Limits on connections that uvicorn has no option for: how many may be open, and how long one may stay silent."""

import asyncio
import json
from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

from companion.server.limits import MOST_CONNECTIONS

SILENCE_SECONDS = 10
_REFUSAL_SECONDS = 2

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Application = Callable[[Message, Receive, Callable[[Message], Awaitable[None]]], Awaitable[None]]
_ClientAddress = tuple[str, int]


class GuardedLoop(asyncio.SelectorEventLoop):
    """An event loop whose servers keep to the limits. It needs nothing of uvicorn but the asyncio and ASGI interfaces.

    It is a selector loop because Windows' own closes the port for good if a client resets before it is accepted.
    """

    def __init__(self) -> None:
        super().__init__()
        self._connections: dict[_ClientAddress, _Connection] = {}

    async def create_server(self, protocol_factory: Callable[[], Any], *args: Any, **options: Any) -> asyncio.Server:
        def guarded() -> _Connection:
            return _Connection(protocol_factory(), self._connections)

        return await super().create_server(guarded, *args, **options)

    def abort_connections(self) -> None:
        """A TLS connection that is closed politely waits for its client, which may be longer than the loop runs."""
        for connection in list(self._connections.values()):
            connection.abort()

    def watching(self, app: Application) -> Application:
        """The application, telling each connection when the wait is the server's own, as in a long poll."""

        async def watched(scope: Message, receive: Receive, send: Callable[[Message], Awaitable[None]]) -> None:
            if not (connection := self._connections.get(scope["client"])):
                return  # The client has gone already.

            async def receive_body() -> Message:
                connection.count_answers(-1)
                try:
                    return await receive()
                finally:
                    connection.count_answers(+1)

            connection.count_answers(+1)
            try:
                await app(scope, receive_body, send)
            finally:
                connection.count_answers(-1)

        return watched


class _ClosedOnce:
    """A transport that ignores a second `close`, after which asyncio could no longer abort a TLS connection."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def close(self) -> None:
        if not self._transport.is_closing():
            self._transport.close()


class _Connection(asyncio.Protocol):
    """Closes itself if the client falls silent before a request is whole, as a phone does that leaves the Wi-Fi."""

    _transport: asyncio.Transport
    _client: _ClientAddress

    def __init__(self, http: asyncio.Protocol, connections: dict[_ClientAddress, "_Connection"]) -> None:
        self._http, self._connections = http, connections
        self._answers_in_progress = 0
        self._is_refused = False
        self._timer: asyncio.TimerHandle | None = None

    def count_answers(self, change: int) -> None:
        self._answers_in_progress += change
        self._restart_timer()

    def abort(self) -> None:
        self._transport.abort()

    def connection_made(self, transport: Any) -> None:
        transport = _ClosedOnce(transport)
        self._transport, self._client = transport, transport.get_extra_info("peername")
        self._connections[self._client] = self
        if sum(not each._is_refused for each in self._connections.values()) > MOST_CONNECTIONS:
            self._refuse()
        else:
            self._http.connection_made(transport)
            self._restart_timer()

    def data_received(self, data: bytes) -> None:
        if not self._is_refused:
            self._restart_timer()
        self._http.data_received(data)

    def eof_received(self) -> bool | None:
        return self._http.eof_received()

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def connection_lost(self, error: Exception | None) -> None:
        if self._connections.get(self._client) is self:
            del self._connections[self._client]
        if self._timer:
            self._timer.cancel()
        self._http.connection_lost(error)

    def _refuse(self) -> None:
        """Goes on reading for a while. Closing on an unread request would reset the connection, and lose the answer."""
        self._is_refused, self._http = True, asyncio.Protocol()
        body = json.dumps({"error": f"{MOST_CONNECTIONS} connections are open, which is the limit. Close some pages."})
        head = f"Connection: close\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
        self._transport.write(f"HTTP/1.1 429 Too Many Requests\r\n{head}\r\n\r\n{body}".encode())
        seconds = _REFUSAL_SECONDS if len(self._connections) <= 2 * MOST_CONNECTIONS else 0
        self._timer = asyncio.get_running_loop().call_later(seconds, self._transport.close)

    def _restart_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        if not self._answers_in_progress and not self._transport.is_closing():
            self._timer = asyncio.get_running_loop().call_later(SILENCE_SECONDS, self._transport.close)
