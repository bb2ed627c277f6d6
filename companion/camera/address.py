"""A network camera's URL, with the password and the accepted certificate that it may hold."""

import re
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from companion.camera.frames import CameraError, CameraRefusedError
from companion.errors import N_

TIMEOUT = 8.0
"""Seconds for which a camera may be silent."""
_ACCEPTED = "certificate="


class Address(NamedTuple):
    """No message repeats it, since it may hold a password."""

    whole: str
    without_login: str
    scheme: str
    login: tuple[str, str] | None
    fingerprint: str | None
    """Of the one certificate that is accepted, though nobody vouches for it."""

    @staticmethod
    def parse(url: str) -> "Address":
        try:
            parts = urlsplit(url)
            _ = parts.port
        except ValueError as error:
            message = N_("The stream's URL has no proper port. In a password, write # as %23, / as %2F and ? as %3F.")
            raise CameraRefusedError(message) from error
        login = None if parts.username is None else (unquote(parts.username), unquote(parts.password or ""))
        plain = parts._replace(netloc=parts.netloc.rpartition("@")[2], fragment="")
        fingerprint = parts.fragment.removeprefix(_ACCEPTED).lower() if parts.fragment.startswith(_ACCEPTED) else None
        return Address(url.partition("#")[0], plain.geturl(), parts.scheme, login, fingerprint)


def is_camera_url(text: str) -> bool:
    return bool(re.fullmatch(r"(?i)(https?|rtsps?)://[!-~]{1,500}", text))


class UnknownCertificateError(CameraRefusedError):
    def __init__(self, fingerprint: str) -> None:
        self.ending = f"#{_ACCEPTED}{fingerprint}"
        """With this at its end, the URL accepts the certificate."""
        message = N_("Nobody vouches for this camera's certificate. If the camera is yours, end its URL with {ending}")
        super().__init__(message, ending=self.ending)


def silence() -> CameraError:
    return CameraError(N_("The stream does not answer. Check its URL, and that the camera is on."))


def refusal(status: int, address: Address) -> CameraError:
    """The error for a status of HTTP or RTSP."""
    if status in (401, 403) and address.login:
        return CameraRefusedError(N_("The camera refuses this user name or password. Correct them in its URL."))
    if status in (401, 403):
        message = N_("The camera wants a password. Put it into the URL: {scheme}://name:password@address")
        return CameraRefusedError(message, scheme=address.scheme)
    if status == 404:
        return CameraError(N_("The camera answers, but has no stream at this path. Look the URL up in its manual."))
    return CameraError(N_("The camera answers with error {status}. Close other programs that use it."), status=status)
