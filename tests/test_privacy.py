import json
import re
import shutil
import subprocess
import sys

import psutil
import pytest

from companion.pictures import encode_jpeg
from tests.helpers import WAR, frame_of, serving
from tests.server.client import Client

OPENED_TO_WRITE = re.compile(r'openat\([^"]*"([^"]*)", O_(?:WRONLY|RDWR)')


def play(urls):
    """Pairs a phone, has a reveal seen and spoken, and gives the secrets that were used."""
    phone, jpeg = Client(urls["phone_url"]), encode_jpeg(frame_of("demo", 0))
    phone(phone.url)
    phone("/api/game", WAR)
    while phone("/api/game").json["score"] == [26, 26]:
        phone("/api/frames", jpeg, content_type="image/jpeg")
    assert phone("/api/page/speech", {"sentences": [{"text": "Zebulon takes it!"}]}).json[0]["words_end"] > 0.5
    assert phone("/api/page/games").json["games"]
    return [urls["phone_url"].rpartition("/")[2], *(cookie.value for cookie in phone.cookies.cookiejar)]


@pytest.mark.skipif(not shutil.which("strace"), reason="it needs strace, which only Linux has")
def test_a_game_connects_to_nothing_and_writes_only_its_own_files(tmp_path):
    trace, data = tmp_path / "trace", tmp_path / "data"
    watching = ["strace", "-f", "--seccomp-bpf", "-o", trace, "-e", "trace=connect,sendto,sendmsg,sendmmsg,bind,openat"]
    with serving(data, before=watching) as (strace, urls):
        (server,) = psutil.Process(strace.pid).children()
        try:
            play(urls)
        finally:
            server.terminate()
        strace.wait(60)
    calls = trace.read_text().splitlines()
    with_an_address = [call for call in calls if "sa_family=AF_INET" in call]
    assert len(with_an_address) >= 2, "the trace must at least show the two listeners"
    assert [call for call in with_an_address if " bind(" not in call] == []
    written = {path for call in calls if "= -1" not in call for path in OPENED_TO_WRITE.findall(call)}
    assert str(data / "games.sqlite") in written
    assert [path for path in written if not path.startswith((str(data), "/dev/")) and ".pyc" not in path] == []
    own_files = {"companion.log", "games.sqlite", "games.backup.sqlite", "phone.pem", "serve.lock", "settings.json"}
    assert {path.name for path in data.iterdir()} <= own_files


def test_secrets_are_the_owners_alone_and_in_no_log(tmp_path):
    data = tmp_path / "data"
    with serving(data, stderr=subprocess.PIPE) as (process, urls):
        secrets = play(urls)
        Client(urls["phone_url"])(urls["phone_url"] + "wrong")
        stored = {path: path.read_bytes() for path in data.iterdir() if path.suffix != ".lock"}
        modes = {path.stat().st_mode & 0o077 for path in (data, *data.iterdir())}
        process.terminate()
        logged = b"".join(process.communicate(timeout=60))
    assert not any(secret.encode() in text for secret in secrets for text in (logged, *stored.values()))
    assert len(json.loads(stored[data / "settings.json"])["devices"]) == 1
    assert sys.platform == "win32" or modes == {0}
