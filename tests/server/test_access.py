import os

import pytest
from cryptography import x509

from companion.server.certificate import ensure_certificate
from companion.server.network import likeliest_home_address
from tests.server.client import Client

WAR = {"game": "war", "players": ["Аня", "Tom"]}


def test_a_phone_gets_in_only_by_the_secret(server):
    phone = Client(server.phone_url)
    for path in "/", "/api/game", "/static/main.js", "/pair/wrong", "/pair/%D1%8F":
        assert phone(path, x_forwarded_for="127.0.0.1").status == 403
    assert phone("/api/game", WAR).status == 403
    assert phone(server.phone_url).status == 200
    assert phone("/api/game", WAR).json["score"] == [26, 26]
    (cookie,) = phone.cookies.cookiejar
    assert (cookie.secure, cookie.has_nonstandard_attr("HttpOnly")) == (True, True)


def test_only_the_laptop_shows_the_pairing_code(server):
    assert b'id="pairing"' in Client(server.url)("/").body
    assert b'id="pairing"' not in Client(server.phone_url)(server.phone_url).body


@pytest.mark.parametrize("listener", ["url", "phone_url"])
def test_other_sites_are_refused(server, listener):
    client = Client(getattr(server, listener))
    assert "default-src 'self'" in client(client.url).headers["Content-Security-Policy"]
    for header in {"origin": "https://other.example"}, {"origin": "null"}, {"host": "other.example"}:
        assert "another site" in client("/api/game", WAR, **header).json["error"]
    assert client("/api/game").status == 404
    assert client("/api/game", WAR, origin="/".join(client.url.split("/")[:3])).status == 200


def test_the_certificate_is_kept_until_the_address_changes_or_it_is_damaged(tmp_path):
    path = tmp_path / "phone.pem"
    ensure_certificate(path, "127.0.0.1")
    first = path.read_bytes()
    ensure_certificate(path, "127.0.0.1")
    assert path.read_bytes() == first
    for contents in first, first[:2000]:
        path.write_bytes(contents)
        ensure_certificate(path, "127.0.0.2")
        names = x509.load_pem_x509_certificate(path.read_bytes()).extensions.get_extension_for_class(
            x509.SubjectAlternativeName
        )
        assert [str(name.value) for name in names.value] == ["127.0.0.2"]
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("addresses", "best"),
    [
        (["127.0.0.1", "172.17.0.1", "192.168.56.1", "10.8.0.6", "192.168.1.23"], "192.168.1.23"),
        (["169.254.3.4", "192.168.56.1", "10.0.0.7"], "10.0.0.7"),
        ([], "127.0.0.1"),
    ],
)
def test_the_home_network_is_preferred_to_virtual_ones(addresses, best):
    assert likeliest_home_address(addresses) == best
