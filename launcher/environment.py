"""A private virtual environment that holds the locked packages, on a Python that has wheels for all of them."""

from __future__ import annotations

import hashlib
import os
import re
import sys
from pathlib import Path

from launcher import LOCKS, ROOT
from launcher.failures import InstallError, message
from launcher.processes import apt_install, succeeds
from launcher.uv import Uv

# It has wheels on every supported system. Windows is told the chip, since a 32-bit uv would fetch a 32-bit Python.
FALLBACK_PYTHON = "cpython-3.12-windows-x86_64-none" if os.name == "nt" else "cpython-3.12"
_PROJECT = ROOT / "pyproject.toml"


class Environment:
    def __init__(self, folder: str, *locks: str, python_versions: str = "") -> None:
        """`python_versions` is a range such as ">=3.11,<3.12". By default it is the project's."""
        self._folder = ROOT / folder
        self._locks = [LOCKS / f"{name}.txt" for name in locks]
        self._stamp = self._folder / f"installed-{locks[-1]}"
        self._versions = python_versions or re.findall(r'requires-python = "(.*)"', _PROJECT.read_text("utf-8"))[0]
        self.python = self._folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

    def install(self) -> None:
        """Does nothing, and needs no network, if all is installed already."""
        wanted = hashlib.sha256(b"".join(path.read_bytes() for path in (_PROJECT, *self._locks))).hexdigest()
        if self._stamp.exists() and self._stamp.read_text() == wanted and self._suits(self.python):
            return
        print(message("installing"), file=sys.stderr)
        _check_writable(ROOT)
        uv = Uv()
        self._install_packages(uv)
        self._install_checkout(uv)
        if not succeeds(self.python, "-c", "import cv2"):
            apt_install("libgl1", "libglib2.0-0")
        self._stamp.write_text(wanted)

    def _suits(self, python: str | Path) -> bool:
        """Whether a Python runs, and its version is in range."""
        first, past = (tuple(map(int, version.split("."))) for version in re.findall(r"[\d.]+", self._versions))
        return succeeds(python, "-c", f"import sys; sys.exit(not {first} <= sys.version_info < {past})")

    def _install_packages(self, uv: Uv) -> None:
        """Tries the environment's Python, the one that runs this and any other that is here, before it fetches one."""
        lacking = None
        at_hand: list[str | Path] = [self.python, sys.executable]
        for python in [*filter(self._suits, at_hand), self._versions]:
            try:
                if python != self.python:
                    self._create(uv, python, "--no-python-downloads")
                return self._install_locks(uv)
            except InstallError as error:
                if error.causes == ("no-wheel",):
                    lacking = error
                elif error.causes != ("no-python",):
                    raise
        print(message("getting-python"), file=sys.stderr)
        try:
            self._create(uv, FALLBACK_PYTHON)
        except InstallError as error:
            output = f"{lacking.output}\n{error.output}" if lacking else error.output
            raise InstallError(output, *dict.fromkeys(("no-python", *error.causes))) from error
        return self._install_locks(uv)

    def _create(self, uv: Uv, python: str | Path, *options: str) -> None:
        uv.run("venv", "--no-project", "--clear", "--relocatable", "--python", python, *options, self._folder)

    def _install_locks(self, uv: Uv) -> None:
        # uv splits an argument at its spaces, so the paths are relative.
        locks = [f"--requirements={lock.relative_to(ROOT)}" for lock in self._locks]
        uv.install(self.python, "--only-binary=:all:", "--require-hashes", *locks)

    def _install_checkout(self, uv: Uv) -> None:
        uv.install(self.python, "--no-deps", "--no-build-isolation", "--editable", ".")
        # On Windows, Python before 3.13 misreads a Cyrillic path in this file. A relative one also survives a move.
        for path_file in self._folder.glob("[Ll]ib/**/site-packages/*card_companion.pth"):
            path_file.unlink()  # With UV_LINK_MODE set, it may be a link into uv's cache.
            path_file.write_text(os.path.relpath(ROOT, path_file.parent))


def _check_writable(folder: Path) -> None:
    """Fails before anything is downloaded. On Windows only a try can tell."""
    probe = folder / f".writable-{os.getpid()}"
    probe.mkdir()
    probe.rmdir()
