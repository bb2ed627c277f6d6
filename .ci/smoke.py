"""The main job, run by an installed copy: referees the demo, and serves the page with its files."""

import importlib.util
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

films, companion = Path(sys.argv[1]), str(Path(sys.executable).with_name("companion"))
assert importlib.util.find_spec("torch") is None, "playing must not need PyTorch"

watched = subprocess.check_output([companion, "watch", films / "demo.mp4", "--game", "war", "--json"], text=True)
called = [line["cards"] for line in map(json.loads, watched.splitlines()) if "call" in line]
expected = [json.loads(line)["cards"] for line in (films / "demo.truth.jsonl").read_text().splitlines()]
assert called == expected, called

with tempfile.TemporaryDirectory() as data:
    command = [companion, "serve", "--json", "--host", "127.0.0.1", "--port", "0", "--no-browser", "--data-dir", data]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            url, client = json.loads(server.stdout.readline())["url"], build_opener(ProxyHandler({}))
            client.addheaders = [("Accept-Language", "ru")]
            assert json.dumps("Новая игра") in client.open(url).read().decode()
            for path in "static/main.js", "static/vendor/lit-html.js", "licence", "api/page/report":
                assert client.open(url + path).status == 200
            assert client.open(url + "api/page/demo", b"{}").status == 200
        finally:
            server.terminate()
print(f"The installed copy called {len(called)} reveals rightly, and served the page.")
