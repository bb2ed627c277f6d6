"""Starts and stops everything that `serve` needs."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from socket import socket

from filelock import FileLock, Timeout

from companion import store
from companion.errors import N_, CompanionError
from companion.server.access import Pairing, as_laptop
from companion.server.app import create_app
from companion.server.certificate import ensure_certificate
from companion.server.listeners import Listener
from companion.server.network import LOOPBACK, PortError, address_for_phones, listen
from companion.session.session import Session
from companion.vision.eye import Eye

USUAL_PORT = 8052


@dataclass(frozen=True)
class Running:
    session: Session
    url: str
    phone_url: str


@contextmanager
def running(data: Path, host: str, port: int | None, eye: Eye) -> Iterator[Running]:
    """With no port it takes the usual ones, or free ones if those are in use."""
    with ExitStack() as stack:
        certificate, address = data / "phone.pem", address_for_phones(host)
        laptop = stack.enter_context(_listen(LOOPBACK, port, 0))
        phones = stack.enter_context(_listen(host, port, 1))
        try:
            data.mkdir(parents=True, exist_ok=True, mode=0o700)
            stack.enter_context(FileLock(data / "serve.lock", timeout=0))
            ensure_certificate(certificate, address)
        except Timeout as error:
            message = N_("The program is already running on {path}. Use its page, or stop it first.")
            raise CompanionError(message, path=data) from error
        except OSError as error:
            message = N_("Can't write into {path}: {reason}. Choose another folder with --data-dir.")
            raise CompanionError(message, path=data, reason=error.strerror) from error

        session = Session(stack.enter_context(closing(store.Store(data / store.FILE_NAME))), eye)
        pairing = Pairing(f"https://{address}:{phones.getsockname()[1]}")
        app = create_app(session, pairing)
        stack.enter_context(closing(Listener(as_laptop(app), laptop)))
        stack.enter_context(closing(Listener(app, phones, certificate)))
        stack.callback(session.close)
        yield Running(session, f"http://{LOOPBACK}:{laptop.getsockname()[1]}/", pairing.url)


def _listen(host: str, port: int | None, offset: int) -> socket:
    if port is not None:
        return listen(host, port and port + offset)
    try:
        return listen(host, USUAL_PORT + offset)
    except PortError:
        return listen(host, 0)
