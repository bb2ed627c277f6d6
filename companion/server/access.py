"""Who gets in. A request is trusted by the listener that took it, never by a header."""

import ipaddress
from collections.abc import Callable, Iterable
from typing import TypeVar
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, after_this_request, redirect, request
from werkzeug import Response as BaseResponse

from companion.errors import N_, CompanionError
from companion.server.limits import PAIRED_RATE, UNPAIRED_RATE, Throttle
from companion.server.pairing import TELEVISION, Pairing, device_of, kind_of

R = TypeVar("R", bound=BaseResponse)

COOKIE = "companion_pairing"
_COOKIE_SECONDS = 365 * 24 * 3600
_LAPTOP = "companion.laptop"
_OPEN_TO_ALL = ("pair", "pages.gate_style", "television.wait", "television.ask")
_OPEN_TO_WATCHERS = (*_OPEN_TO_ALL, "static", "pages.index", "pages.licence", "play.state", "cameras.sight")
_WATCHER = "companion.watcher"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class AccessError(CompanionError):
    """The sender may not do this, or is another site."""


class UnpairedError(AccessError):
    def __init__(self) -> None:
        super().__init__(N_("This device is not paired. Scan the code on the laptop's page."))


def as_laptop(app: WSGIApplication) -> WSGIApplication:
    """The application as the loopback listener serves it."""

    def marked(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return app(environ | {_LAPTOP: True}, start_response)

    return marked


def from_laptop() -> bool:
    return bool(request.environ.get(_LAPTOP))


def paired_device() -> str | None:
    """The sender, as the list of paired devices names it; `None` for the laptop."""
    return None if from_laptop() else device_of(request.cookies.get(COOKIE, ""))


def only_watches() -> bool:
    return bool(request.environ.get(_WATCHER))


def give_ticket(response: R, ticket: str) -> R:
    response.set_cookie(COOKIE, ticket, _COOKIE_SECONDS, secure=True, httponly=True, samesite="Lax")
    return response


def require_laptop() -> None:
    if not from_laptop():
        raise AccessError(N_("Only the laptop may do this. Use its page."))


def guard(app: Flask, pairing: Pairing, on_paired: Callable[[], None]) -> None:
    throttles = {True: Throttle(PAIRED_RATE), False: Throttle(UNPAIRED_RATE)}

    def is_paired() -> bool:
        return pairing.admits(request.cookies.get(COOKIE, ""))

    def with_ticket(response: Response) -> Response:
        give_ticket(response, pairing.issue_ticket(kind_of(request.user_agent.string)))
        on_paired()
        return response

    @app.before_request
    def check() -> None:
        if not from_laptop():
            throttles[is_paired()].admit(request.remote_addr)
        # Another site can point its own name at this computer, but then it sends that name.
        if not _is_ours(request.host, pairing) or request.origin not in (None, f"{request.scheme}://{request.host}"):
            raise AccessError(N_("This request came from another site. Open the address that the program printed."))
        if not (from_laptop() or request.endpoint in _OPEN_TO_ALL or is_paired()):
            if request.path != "/" or not pairing.is_secret(request.args.get("pair", "")):
                raise UnpairedError
            after_this_request(with_ticket)
        request.environ[_WATCHER] = pairing.devices.get(paired_device() or "") == TELEVISION
        if only_watches() and request.endpoint not in _OPEN_TO_WATCHERS:
            raise AccessError(N_("This screen only watches. Use the laptop or a phone."))

    @app.get("/pair/<secret>")
    def pair(secret: str) -> BaseResponse:
        """The secret stays in the address: a scanning app's "Open in Safari" hands that over, but not its cookies."""
        if not pairing.is_secret(secret):
            if not is_paired():
                raise UnpairedError
            return redirect("/", 303)
        if not is_paired():
            after_this_request(with_ticket)
        return redirect(f"/?pair={secret}", 303)

    app.after_request(_with_headers)


def _is_ours(host: str, pairing: Pairing) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name == "localhost" or (name == pairing.host.lower() and not from_laptop()):
            return True
        return ipaddress.ip_address(name).is_loopback or not from_laptop()
    except ValueError:
        return False


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
