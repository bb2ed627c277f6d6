"""Ports and addresses."""

import errno
import ipaddress
import socket

import ifaddr

from companion.errors import N_, CompanionError, quoted

LOOPBACK = "127.0.0.1"
_EVERY_INTERFACE = ("0.0.0.0", "")


class PortError(CompanionError):
    """The port is taken or forbidden."""


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), backlog=128)
    except (OSError, OverflowError, TypeError) as error:
        if isinstance(error, OverflowError) or getattr(error, "errno", 0) in (errno.EADDRINUSE, errno.EACCES):
            message = N_("Port {port} is in use or not allowed. Choose another with --port, or 0 for any free one.")
            raise PortError(message, port=port) from error
        message = N_("{host} is not an IPv4 address of this computer. Leave --host out to use them all.")
        raise CompanionError(message, host=quoted(host)) from error
    # Accepted sockets inherit this. Without it a short answer waits 40 ms for the other side's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_for_phones(host: str) -> str:
    """Of this computer's addresses, the one most likely to be on the home network."""
    if host not in _EVERY_INTERFACE:
        return host
    return likeliest_home_address(
        [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    )


def likeliest_home_address(addresses: list[str]) -> str:
    def unlikeliness(address: str) -> tuple[bool, ...]:
        parsed = ipaddress.ip_address(address)
        # The first address of a network is a router's: on a laptop, that of a virtual machine's network.
        return (
            parsed.is_link_local,
            parsed.is_loopback,
            address.endswith(".1"),
            not address.startswith("192.168."),
            not parsed.is_private,
        )

    return min([*addresses, LOOPBACK], key=unlikeliness)
