"""Who gets in. A request is trusted by the listener that took it, never by a header."""

import ipaddress
import secrets
from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, redirect, request
from werkzeug import Response as BaseResponse

from companion.errors import N_, CompanionError

COOKIE = "companion_pairing"
_LAPTOP = "companion.laptop"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class AccessError(CompanionError):
    """The sender is not paired, or is another site."""


def as_laptop(app: WSGIApplication) -> WSGIApplication:
    """The application as the loopback listener serves it."""

    def marked(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return app(environ | {_LAPTOP: True}, start_response)

    return marked


def from_laptop() -> bool:
    return bool(request.environ.get(_LAPTOP))


class Pairing:
    """The secret lasts as long as the server runs, so a restart shuts every phone out."""

    def __init__(self, origin: str) -> None:
        self._host = urlsplit(origin).hostname
        self._secret = secrets.token_urlsafe(24)
        self._ticket = secrets.token_urlsafe(24)
        self.url = f"{origin}/pair/{self._secret}"

    def guard(self, app: Flask) -> None:
        app.before_request(self._check)
        app.after_request(_with_headers)
        app.add_url_rule("/pair/<secret>", "pair", self._pair)

    def _check(self) -> None:
        # Another site can point its own name at this computer, but then it sends that name.
        if not self._is_ours(request.host) or request.origin not in (None, f"{request.scheme}://{request.host}"):
            raise AccessError(N_("This request came from another site. Open the address that the program printed."))
        if not (from_laptop() or request.endpoint == "pair" or _same(request.cookies.get(COOKIE, ""), self._ticket)):
            raise _unpaired()

    def _pair(self, secret: str) -> BaseResponse:
        if not _same(secret, self._secret):
            raise _unpaired()
        response = redirect("/", 303)
        response.set_cookie(COOKIE, self._ticket, secure=True, httponly=True, samesite="Lax")
        return response

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name == "localhost" or (name == self._host and not from_laptop()):
                return True
            return ipaddress.ip_address(name).is_loopback or not from_laptop()
        except ValueError:
            return False


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def _unpaired() -> AccessError:
    return AccessError(N_("This device is not paired. Scan the code on the laptop's page."))


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
