"""Lets a television in. It can't scan, so it types a short code, and the laptop approves it."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

CODE_DIGITS = 6
CODE_SECONDS = 300
MOST_GUESSES = 5
"""From all devices together. After that the code is void, and only the laptop can ask for another."""


@dataclass
class Invitation:
    code: str
    expires: float
    guesses: int = 0
    asking: str | None = None
    """The address of the screen that has typed the code."""
    claim: str = ""
    """What that screen holds while it waits."""
    is_approved: bool = False


class Televisions:
    """There is one invitation at a time, and it admits one screen."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now, self._lock = now, threading.Lock()
        self._invitation: Invitation | None = None

    @property
    def invitation(self) -> Invitation | None:
        held = self._invitation
        return held if held and self._now() < held.expires and held.guesses < MOST_GUESSES else None

    def invite(self) -> None:
        code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        self._invitation = Invitation(code, self._now() + CODE_SECONDS)

    def ask(self, typed: str, address: str) -> str | None:
        """Gives the claim to wait with, if the code is right."""
        with self._lock:
            if not (invitation := self.invitation) or invitation.asking:
                return None
            if not _are_equal("".join(typed.split()), invitation.code):
                invitation.guesses += 1
                return None
            invitation.asking, invitation.claim = address, secrets.token_urlsafe(24)
            return invitation.claim

    def decide(self, *, yes: bool) -> None:
        with self._lock:
            if yes and (invitation := self.invitation) and invitation.asking:
                invitation.is_approved = True
            else:
                self._invitation = None

    def is_waiting(self, claim: str) -> bool:
        return bool((invitation := self.invitation) and invitation.asking and _are_equal(claim, invitation.claim))

    def redeem(self, claim: str) -> bool:
        """Whether this claim was approved. It is true only once."""
        with self._lock:
            if is_admitted := bool(self._invitation and self._invitation.is_approved and self.is_waiting(claim)):
                self._invitation = None
            return is_admitted


def _are_equal(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
