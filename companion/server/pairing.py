"""The secret in the QR code, and the devices that have traded it for a ticket."""

import hashlib
import secrets
from dataclasses import replace

from companion.server.limits import MOST_DEVICES
from companion.store import Settings

_KINDS = ("iPhone", "iPad", "Android", "Windows", "Macintosh", "Linux")
TELEVISION = "TV"
"""The kind of a device that only watches."""


class Pairing:
    """The secret lasts one run. Tickets outlast it, so that a phone comes back by itself; only hashes are stored."""

    def __init__(self, settings: Settings, host: str, port: int) -> None:
        self.host, self._port = host, port
        self._settings = settings
        self._secret = secrets.token_urlsafe(24)

    @property
    def url(self) -> str:
        return f"{self.origin}/pair/{self._secret}"

    @property
    def origin(self) -> str:
        return f"https://{self.host}:{self._port}"

    @property
    def devices(self) -> dict[str, str]:
        return dict(self._settings.preferences.devices)

    def is_secret(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), self._secret.encode())

    def admits(self, ticket: str) -> bool:
        return device_of(ticket) in self._settings.preferences.devices

    def issue_ticket(self, kind: str) -> str:
        ticket = secrets.token_urlsafe(24)
        device = device_of(ticket), kind
        self._settings.change(lambda old: replace(old, devices=dict([*old.devices.items(), device][-MOST_DEVICES:])))
        return ticket

    def revoke(self, device: str) -> None:
        """The device has seen the secret, so that goes too."""
        if device in self.devices:
            self._secret = secrets.token_urlsafe(24)
            self._settings.change(
                lambda old: replace(old, devices={each: kind for each, kind in old.devices.items() if each != device})
            )


def kind_of(user_agent: str) -> str:
    return next((kind for kind in _KINDS if kind in user_agent), "?")


def device_of(ticket: str) -> str:
    """The name under which a ticket's holder is stored."""
    return hashlib.sha256(ticket.encode(errors="replace")).hexdigest()
