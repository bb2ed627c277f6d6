"""A real HTTP client, which keeps cookies and takes the server's own certificate."""

import json
import ssl
from email.message import Message
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, HTTPHandler, HTTPSHandler, ProxyHandler, Request, build_opener


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: Message
    url: str

    @property
    def json(self):
        return json.loads(self.body)


class _AsABrowser:
    """Does not ask for the connection to be closed, which would cut off the sending of a body that is refused."""

    def do_open(self, connection, request, **options):
        class Kept(connection):
            def putheader(self, name, *values):
                if name != "Connection":
                    super().putheader(name, *values)

        return super().do_open(Kept, request, **options)


class _Http(_AsABrowser, HTTPHandler):
    pass


class _Https(_AsABrowser, HTTPSHandler):
    pass


class Client:
    def __init__(self, url):
        self.url = url
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        self.cookies = HTTPCookieProcessor()
        self._opener = build_opener(ProxyHandler({}), self.cookies, _Http(), _Https(context=context))

    def state_when(self, holds):
        state = self("/api/page/state").json
        while not holds(state):
            state = self(f"/api/page/state?seen={state['version']}").json
        return state

    def __call__(self, path, body=None, **headers):
        """GET, or POST if there is a body."""
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        try:
            response = self._opener.open(Request(urljoin(self.url, path), data, named), timeout=60)
        except HTTPError as refusal:
            response = refusal
        with response:
            return Answer(response.status, response.read(), response.headers, response.url)
