"""Ports and addresses."""

import errno
import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface

import psutil

from companion.errors import N_, CompanionError, quoted
from companion.server.gateways import default_gateways

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8052
EVERY_INTERFACE = ("0.0.0.0", "")
_TUNNEL_NAME = re.compile(r"vpn|hamachi|zerotier|tailscale|wireguard|^(u?tun|tap|ppp|ipsec|wg|zt)", re.IGNORECASE)


class PortError(CompanionError):
    """The port is taken or forbidden."""


@dataclass(frozen=True)
class Adapter:
    name: str
    interface: IPv4Interface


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


def addresses_for_phones(in_use: str = "") -> list[str]:
    """This computer's addresses, the one most likely to be on the home network first."""
    return ranked(_adapters_that_are_up(), default_gateways(), in_use)


def ranked(adapters: list[Adapter], gateways: list[IPv4Address], in_use: str = "") -> list[str]:
    """Real networks with a router come first. Of those, the one in use stays first: a phone may be filming over it."""

    def rank(adapter: Adapter) -> tuple[int, ...]:
        address, network = str(adapter.interface.ip), adapter.interface.network
        routes = [order for order, gateway in enumerate(gateways) if gateway in network]
        return (
            bool(_TUNNEL_NAME.search(adapter.name)),
            not routes,  # A virtual machine's switch has no router.
            address != in_use,
            address.endswith(".1"),  # That is a router's address: on a laptop, of a virtual machine's network.
            # An office's VPN may have a plain name and the best route, but it keeps clear of the homes' range.
            not address.startswith("192.168."),
            min(routes, default=0),
        )

    usable = [each for each in adapters if not (each.interface.is_loopback or each.interface.is_link_local)]
    return list(dict.fromkeys(str(adapter.interface.ip) for adapter in sorted(usable, key=rank)))


def _adapters_that_are_up() -> list[Adapter]:
    """Windows goes on listing the address of an adapter that is unplugged."""
    down = {name for name, status in psutil.net_if_stats().items() if not status.isup}
    return [
        Adapter(name, IPv4Interface(f"{address.address}/{address.netmask or 32}"))
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name not in down
    ]
