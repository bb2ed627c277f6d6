"""Finds or fetches uv, which installs Pythons and packages. Run as a module, it prints uv's path."""

from __future__ import annotations

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from launcher import LOCKS, ROOT, pip_settings
from launcher.failures import InstallError
from launcher.processes import output_of, succeeds

OLDEST_VERSION = (0, 9)
_OWN_COPY = ROOT / ".uv" / ("uv.exe" if os.name == "nt" else "uv")
_DEFAULTS = {
    # Both as pip does. An antivirus that reads HTTPS has its certificate in the system's store. Taking a package from
    # whichever index has it is safe, since the locks hold its hashes.
    "UV_SYSTEM_CERTS": "1",
    "UV_INDEX_STRATEGY": "unsafe-first-match",
    # OneDrive refuses a hard link to or from its folders (ERROR_CLOUD_FILE_INCOMPATIBLE_HARDLINKS, 396).
    "UV_LINK_MODE": "copy",
}


class Uv:
    """uv, set to the package indexes that pip uses on this computer. uv's own variables count for more."""

    def __init__(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            pip = _find_pip(Path(scratch))
            self._pip_settings = pip_settings.parse(output_of(*pip, "config", "list")) if pip else {}
            self.path = _find_uv() or (_fetch_from_index(pip, Path(scratch)) if pip else _fetch_from_makers())

    def run(self, *arguments: str | Path) -> None:
        variables = {**_DEFAULTS, **pip_settings.uv_variables(self._pip_settings), **os.environ}
        output_of(self.path, *arguments, **variables)

    def install(self, python: Path, *arguments: str | Path) -> None:
        self.run("pip", "install", "--python", python, *pip_settings.uv_options(self._pip_settings), *arguments)


def _find_pip(scratch: Path) -> list[str] | None:
    """The command that runs pip. A Python that lacks it can often put it into a new environment."""
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if succeeds(sys.executable, "-m", "venv", scratch):
        return [str(scratch / ("Scripts" if os.name == "nt" else "bin") / "python"), "-m", "pip"]
    return None


def _find_uv() -> Path | None:
    for path in _OWN_COPY, shutil.which("uv"):
        if path and succeeds(path, "--version"):
            version = re.findall(r"\d+", output_of(path, "--version"))
            if tuple(map(int, version[:2])) >= OLDEST_VERSION:
                return Path(path)
    return None


def _fetch_from_index(pip: list[str], scratch: Path) -> Path:
    options = "--only-binary=:all:", "--require-hashes", "--disable-pip-version-check", "--quiet"
    output_of(*pip, "download", *options, "-r", LOCKS / "uv.txt", "-d", scratch, PIP_REQUIRE_VIRTUALENV="0")
    _OWN_COPY.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(next(scratch.glob("uv-*.whl"))) as wheel:
        name = next(name for name in wheel.namelist() if name.endswith(f"/scripts/{_OWN_COPY.name}"))
        _OWN_COPY.write_bytes(wheel.read(name))
    # Only now can it run, so a copy that was cut short is fetched again.
    _OWN_COPY.chmod(0o755)
    return _OWN_COPY


def _fetch_from_makers() -> Path:
    """The starters' way, for a Python with no pip. The script says why if it fails."""
    script = ROOT / "launcher" / "get-uv"
    if subprocess.run([f"{script}.bat"] if os.name == "nt" else ["sh", f"{script}.sh"], stdout=sys.stderr).returncode:
        raise InstallError("", "failed")
    return _OWN_COPY


if __name__ == "__main__":
    print(Uv().path)
