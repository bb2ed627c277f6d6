"""A checkout that holds the real launcher around a tiny program, and an index that holds its one dependency."""

import hashlib
import os
import shutil
import socket
import subprocess
import sys
import zipfile

import pytest
import uv

from tests.helpers import ROOT

PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]

[project]
name = "card-companion"
version = "1"
requires-python = "{versions}"
"""
BACKEND = """
import shutil

def build_editable(folder, *_, **__):
    shutil.copy("{wheel}", folder)
    return "{wheel}"
"""
PROGRAM = "import sys, cv2; print(cv2.VERSION, *sys.argv[1:]); sys.exit(3 if 'fail' in sys.argv else 0)"
INHERITED = ("PATH", "SYSTEMROOT", "TEMP", "LD_LIBRARY_PATH")


def write_wheel(folder, name, version, files, tag="py3-none-any"):
    path, information = folder / f"{name}-{version}-{tag}.whl", f"{name}-{version}.dist-info"
    files = files | {
        f"{information}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        f"{information}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
    }
    files[f"{information}/RECORD"] = "".join(f"{file},,\n" for file in [*files, f"{information}/RECORD"])
    with zipfile.ZipFile(path, "w") as wheel:
        for file, text in files.items():
            wheel.writestr(file, text)
    return path


class Checkout:
    def __init__(self, home, dead_url):
        self.folder, self.index = home / "Мои игры", home / "index"
        shutil.copytree(ROOT / "launcher", self.folder / "launcher")
        for folder in self.folder / "locks", self.folder / ".uv", self.folder / "companion", self.index:
            folder.mkdir()
        for name in "run.py", "start-macos.command", "locks/uv.txt":
            shutil.copy(ROOT / name, self.folder / name)
        own_uv = self.folder / ".uv" / os.path.basename(uv.find_uv_bin())
        (shutil.copy if os.name == "nt" else os.symlink)(uv.find_uv_bin(), own_uv)
        wheel = write_wheel(self.folder, "card_companion", 1, {"_card_companion.pth": ""})
        (self.folder / "backend.py").write_text(BACKEND.format(wheel=wheel.name))
        (self.folder / "companion/__main__.py").write_text(PROGRAM)
        self.allow_pythons(">=3.11,<4.0")
        self.lock(1)
        self.environment = {name: os.environ[name] for name in INHERITED if name in os.environ} | {
            "HOME": str(home),
            "PYTHONUTF8": "1",
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": str(self.index),
            "UV_NO_CONFIG": "1",
            "UV_HTTP_RETRIES": "0",
            "UV_CACHE_DIR": str(home / "cache"),
            "UV_PYTHON_INSTALL_DIR": str(home / "pythons"),
            "UV_PYTHON_SEARCH_PATH": str(home / "pythons"),
            "UV_PYTHON_INSTALL_MIRROR": dead_url,
            "UV_INSTALLER_GITHUB_BASE_URL": dead_url,
        }

    def allow_pythons(self, versions):
        (self.folder / "pyproject.toml").write_text(PROJECT.format(versions=versions))

    def lock(self, version, **options):
        """Publishes a release of the dependency, locks it, and returns its wheel."""
        # Python takes a module of the same size, written in the same second, for the one that it has cached.
        source = f"VERSION = {version}" + "\n" * version
        wheel = write_wheel(self.index, "cv2", version, {"cv2.py": source}, **options)
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        (self.folder / "locks/play.txt").write_text(f"cv2=={version} --hash=sha256:{digest}\n")
        return wheel

    def run(self, *arguments, **environment):
        return self._execute([sys.executable, self.folder / "run.py", *arguments], environment)

    def double_click(self, **environment):
        return self._execute([self.folder / "start-macos.command"], environment)

    def _execute(self, command, environment):
        options = {"env": self.environment | environment, "cwd": self.folder.parent, "timeout": 200}
        return subprocess.run(command, input="\n", capture_output=True, encoding="utf-8", **options)


@pytest.fixture
def dead_url():
    """An address on this computer that refuses every connection."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


@pytest.fixture
def checkout(tmp_path, dead_url):
    return Checkout(tmp_path, dead_url)
