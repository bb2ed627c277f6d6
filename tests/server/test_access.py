import os

import pytest
from cryptography import x509

from companion.server.certificate import ensure_certificate, path_for
from companion.server.running import running
from tests.helpers import WAR
from tests.server.client import Client


def test_a_phone_gets_in_only_by_the_secret(server):
    phone = Client(server.phone_url)
    for path in "/", "/api/game", "/static/main.js", "/pair/wrong", "/pair/%D1%8F":
        assert phone(path, x_forwarded_for="127.0.0.1").status == 403
    assert phone("/api/game", WAR).status == 403
    assert phone(server.phone_url).status == 200
    assert phone("/api/game", WAR).json["score"] == [26, 26]
    (cookie,) = phone.cookies.cookiejar
    assert (cookie.secure, cookie.has_nonstandard_attr("HttpOnly")) == (True, True)


def test_the_address_that_a_scanning_app_ends_on_pairs_the_browser_that_it_is_handed_to(server):
    in_the_app, safari = Client(server.phone_url), Client(server.phone_url)
    address = in_the_app(server.phone_url).url
    assert (safari("/?pair=wrong").status, safari(address.replace("/?", "/api/game?")).status) == (403, 403)
    assert (safari(address).status, safari("/api/game", WAR).status) == (200, 200)
    assert len(Client(server.url)("/api/page/pairing").json["devices"]) == 2


def test_only_the_laptop_shows_the_pairing_code(server):
    phone = Client(server.phone_url)
    assert b'id="pairing"' not in phone(server.phone_url).body
    for path, body in ("pairing", None), ("pairing/revoke", {"device": ""}), ("stream", {"url": ""}):
        assert phone(f"/api/page/{path}", body).status == 403
        assert Client(server.url)(f"/api/page/{path}", body).status == 200


def test_a_revoked_phone_is_out_and_its_code_is_spent(server):
    laptop, code = Client(server.url), server.phone_url
    revoked, kept = Client(code), Client(code)
    revoked(code, user_agent="Mozilla/5.0 (iPhone)")
    kept(code)
    first, _ = laptop("/api/page/pairing").json["devices"]
    device, kind = first["id"], first["name"]
    laptop("/api/page/pairing/revoke", {"device": device})
    assert (kind, revoked("/").status, revoked(code).status, kept("/").status) == ("iPhone", 403, 403, 200)
    assert revoked(server.phone_url).status == 200


def test_a_phone_stays_paired_over_a_restart(tmp_path, recognizer):
    with running(tmp_path, "127.0.0.1", 0, recognizer) as first:
        phone = Client(first.phone_url)
        phone(first.phone_url)
    with running(tmp_path, "127.0.0.1", 0, recognizer) as second:
        phone.url = second.phone_url
        assert phone("/api/game", WAR).status == 200


def test_the_home_certificate_outlasts_a_visit_to_another_network(tmp_path):
    made = []
    for address in "127.0.0.1", "127.0.0.2", "127.0.0.1":
        ensure_certificate(path := path_for(tmp_path, address), address)
        made.append(path.read_bytes())
    assert made[0] == made[2] != made[1]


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
