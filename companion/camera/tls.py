"""Connects to a camera whose certificate someone vouches for, or whose fingerprint the family has accepted."""

import hashlib
import select
import socket
import socketserver
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from companion.camera.address import TIMEOUT, UnknownCertificateError

_CHUNK = 2**16
"""More than a TLS record, so that no bytes wait in the TLS layer where `select` can't see them."""


def context_for(fingerprint: str | None) -> ssl.SSLContext:
    """Its `wrap_socket` raises `UnknownCertificateError` before anything is sent to a stranger."""
    if fingerprint is None:
        vouched = _Vouched(ssl.PROTOCOL_TLS_CLIENT)
        vouched.load_default_certs()
        return vouched
    pinned = _Pinned(ssl.PROTOCOL_TLS_CLIENT)
    pinned.check_hostname, pinned.verify_mode, pinned.fingerprint = False, ssl.CERT_NONE, fingerprint
    return pinned


@contextmanager
def tunnel(host: str, port: int, fingerprint: str | None) -> Iterator[int]:
    """Gives a loopback port whose connections reach the camera over checked TLS. FFmpeg can't check a fingerprint."""
    context = context_for(fingerprint)

    def connect() -> ssl.SSLSocket:
        return context.wrap_socket(socket.create_connection((host, port), TIMEOUT), server_hostname=host)

    class Relay(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with suppress(OSError, UnknownCertificateError), connect() as camera:
                _relay(self.request, camera)

    connect().close()  # So that a refusal is raised here, and not in another thread.
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=[0.1], name="camera tunnel", daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


def _relay(local: socket.socket, camera: ssl.SSLSocket) -> None:
    """Copies bytes both ways until either end closes."""
    while True:
        for source in select.select([local, camera], [], [])[0]:
            # A TLS record may hold no data, such as a session ticket, and must not block the other direction.
            camera.settimeout(0 if source is camera else TIMEOUT)
            with suppress(ssl.SSLWantReadError):
                if not (data := source.recv(_CHUNK)):
                    return
                (local if source is camera else camera).sendall(data)


class _Pinned(ssl.SSLContext):
    fingerprint: str

    def wrap_socket(self, sock: socket.socket, *more: Any, **options: Any) -> ssl.SSLSocket:
        secured = super().wrap_socket(sock, *more, **options)
        shown = hashlib.sha256(secured.getpeercert(binary_form=True) or b"").hexdigest()[:32]
        if shown != self.fingerprint:
            secured.close()
            raise UnknownCertificateError(shown)
        return secured


class _Vouched(ssl.SSLContext):
    def wrap_socket(self, sock: socket.socket, *more: Any, **options: Any) -> ssl.SSLSocket:
        camera = sock.getpeername()[:2]
        try:
            return super().wrap_socket(sock, *more, **options)
        except ssl.SSLCertVerificationError:
            # A failed handshake shows no certificate. No fingerprint is empty, so this one raises, and names it.
            return context_for("").wrap_socket(socket.create_connection(camera, TIMEOUT), *more, **options)
