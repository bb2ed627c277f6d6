import ssl
import struct
import threading
from ipaddress import IPv4Address, IPv4Interface
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
from cryptography import x509

from companion.server import gateways, network
from companion.server.network import Adapter
from companion.server.phone_address import PhoneAddress
from tests.helpers import WAR
from tests.server.client import Client


def adapters(text):
    return [Adapter(name, IPv4Interface(address)) for name, address in (each.split("=") for each in text.split(", "))]


def addresses(text):
    return [IPv4Address(each) for each in text.split()]


@pytest.mark.parametrize(
    ("present", "routers", "best"),
    [
        ("vEthernet (WSL)=192.168.208.7/20, Wi-Fi=10.0.0.7/24", "10.0.0.1", "10.0.0.7"),
        ("Radmin VPN=26.1.2.3/8, Беспроводная сеть=172.20.10.2/28", "26.0.0.1 172.20.10.1", "172.20.10.2"),
        ("Ethernet 2=10.44.0.9/16, Wi-Fi=192.168.1.23/24", "10.44.0.1 192.168.1.1", "192.168.1.23"),
        ("utun4=192.168.255.6/24, en0=10.0.1.5/24", "192.168.255.1 10.0.1.1", "10.0.1.5"),
        ("en5=192.168.0.4/24, en0=192.168.1.23/24", "192.168.1.1 192.168.0.1", "192.168.1.23"),
        ("lo=127.0.0.1/8, a=172.17.0.1/16, b=192.168.56.1/24, c=10.8.0.6/24, d=192.168.1.23/24", "", "192.168.1.23"),
        ("Ethernet=169.254.3.4/16, vboxnet0=192.168.56.1/24, wlan0=10.0.0.7/24", "", "10.0.0.7"),
    ],
    ids=["virtual switch", "named VPN", "office VPN", "tunnel", "two networks", "no router", "no lease"],
)
def test_the_home_network_comes_first(present, routers, best):
    for order in adapters(present), adapters(present)[::-1]:
        assert network.ranked(order, addresses(routers))[0] == best


def test_a_cable_plugged_in_during_a_game_leaves_the_code_alone():
    both, routers = adapters("eth0=192.168.0.4/24, wlan0=10.0.0.7/24"), addresses("192.168.0.1 10.0.0.1")
    assert network.ranked(both, routers, in_use="10.0.0.7") == ["10.0.0.7", "192.168.0.4"]
    assert network.ranked(both, routers[:1], in_use="10.0.0.7") == ["192.168.0.4", "10.0.0.7"]


def test_an_adapter_that_is_down_is_not_offered(monkeypatch):
    def listed(address):
        return [SimpleNamespace(family=2, address=address, netmask="255.255.255.0")]

    status = {"Ethernet": SimpleNamespace(isup=False), "Wi-Fi": SimpleNamespace(isup=True)}
    monkeypatch.setattr(
        psutil, "net_if_addrs", lambda: {"Ethernet": listed("192.168.1.5"), "Wi-Fi": listed("10.0.0.7")}
    )
    monkeypatch.setattr(psutil, "net_if_stats", lambda: status)
    assert network.addresses_for_phones() == ["10.0.0.7"]


def test_each_systems_routing_table_gives_the_routers_in_order():
    linux = """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
        wlan0 00000000 0100000A 0003 0 0 600 00000000 0 0 0
        tun0 00000000 0100080A 0003 0 0 0 00000080 0 0 0
        wg0 00000000 00000000 0001 0 0 50 00000000 0 0 0
        eth0 00000000 0101A8C0 0003 0 0 100 00000000 0 0 0
        eth0 0001A8C0 00000000 0001 0 0 100 00FFFFFF 0 0 0"""
    macos = (
        "Destination        Gateway            Flags        Netif Expire\n"
        "0/1                10.8.0.1           UGScg        utun3\n"
        "default            link#22            UCSg         utun4\n"
        "default            192.168.1.1        UGScg          en5\n"
        "default            10.0.0.1           UGScIg         en0\n"
    )
    routes = [
        ("0.0.0.0 0.0.0.0 0.0.0.0 10.0.0.1", 55),
        ("0.0.0.0 128.0.0.0 0.0.0.0 10.8.0.1", 1),
        ("0.0.0.0 0.0.0.0 0.0.0.0 0.0.0.0", 5),
        ("0.0.0.0 0.0.0.0 0.0.0.0 192.168.1.1", 25),
    ]
    windows = struct.pack("<I", len(routes)) + b"".join(
        b"".join(address.packed for address in addresses(row)) + struct.pack("<10I", 7, 4, 3, 60, 0, metric, 0, 0, 0, 0)
        for row, metric in routes
    )
    expected = addresses("192.168.1.1 10.0.0.1")
    assert gateways.from_linux_table(linux) == expected
    assert gateways.from_netstat(macos) == expected
    assert gateways.from_windows_table(windows + bytes(500)) == expected


def test_the_address_follows_the_network_and_outlasts_a_moment_without_one(tmp_path, set_addresses):
    set_addresses()
    address, seen = PhoneAddress(tmp_path, ""), []
    for present in [], ["127.0.0.2"], [], ["127.0.0.2"], ["127.0.0.3"]:
        set_addresses(*present)
        seen.append((address.follow_network(), address.current, address.has_moved))
    assert seen == [
        (False, "127.0.0.1", False),
        *[(True, "127.0.0.2", False)] * 3,
        (True, "127.0.0.3", True),
    ]


def name_in_certificate(url):
    pem = ssl.get_server_certificate(("127.0.0.1", urlsplit(url).port))
    extensions = x509.load_pem_x509_certificate(pem.encode()).extensions
    (name,) = extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    return str(name.value)


def test_a_changed_address_gets_a_new_code_and_certificate(server, set_addresses):
    set_addresses("127.0.0.2")
    Client(server.url).state_when(lambda state: state["pairing"]["moved"])
    assert urlsplit(server.phone_url).hostname == name_in_certificate(server.phone_url) == "127.0.0.2"


def test_the_laptop_may_choose_another_address_which_holds_while_it_exists(server, set_addresses):
    laptop, phone = Client(server.url), Client(server.phone_url)
    phone(server.phone_url)
    set_addresses("127.0.0.1", "127.0.0.2")
    server.services.follow_network()
    assert phone("/api/page/addresses", {"address": "127.0.0.2"}).status == 403
    assert "no longer has" in laptop("/api/page/addresses", {"address": "127.0.0.9"}).json["error"]
    assert laptop("/api/page/addresses", {"address": "127.0.0.2"}).status == 200
    server.services.follow_network()
    assert urlsplit(server.phone_url).hostname == name_in_certificate(server.phone_url) == "127.0.0.2"
    set_addresses("127.0.0.1")
    server.services.follow_network()
    assert urlsplit(server.phone_url).hostname == "127.0.0.1"


def test_a_long_poll_is_not_taken_for_silence(server, monkeypatch):
    laptop = Client(server.url)
    monkeypatch.setattr("companion.server.connections.SILENCE_SECONDS", 1)
    starting = threading.Timer(1.5, laptop, ["/api/game", WAR])
    starting.start()
    assert laptop.state_when(lambda state: state["match"])["match"]["seats"][0]["name"] == WAR["players"][0]
    starting.join()
