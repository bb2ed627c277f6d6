"""`python run.py` serves and `python run.py test` tests, from a private environment that is made on first use."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def succeeds(*command: str, quietly: bool = False) -> bool:
    return (
        subprocess.run(command, cwd=ROOT, stdout=sys.stderr, stderr=subprocess.DEVNULL if quietly else None).returncode
        == 0
    )


def apt_install(*packages: str) -> bool:
    """Only as root on Debian and its kin, which is how bare servers and containers come."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    print("Installing", *packages, file=sys.stderr)
    return succeeds("apt-get", "update", "-qq") and succeeds("apt-get", "install", "-qq", "-y", *packages)


def install(extra: str) -> None:
    stamp = VENV / f"installed-{extra}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted and os.path.exists(PYTHON):
        return
    print("Installing into .venv. This takes a minute or two, once.", file=sys.stderr)
    if not succeeds(sys.executable, "-m", "venv", str(VENV)):
        sys.exit("Python could not make an environment. On Debian or Ubuntu: sudo apt-get install python3-venv")
    if not succeeds(PYTHON, "-m", "pip", "install", "-q", "--only-binary=:all:", "-e", f".[{extra}]" if extra else "."):
        sys.exit("The installation failed. Check the internet connection, and run this again.")
    if not succeeds(PYTHON, "-c", "import cv2", quietly=True):
        apt_install("libgl1", "libglib2.0-0")
    stamp.write_text(wanted)


def fetch_browser() -> None:
    if succeeds(PYTHON, "-m", "tests.chromium") or (
        apt_install("chromium") and succeeds(PYTHON, "-m", "tests.chromium")
    ):
        return
    if not succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        sys.exit("The tests need a browser. Install Chromium or Chrome, or set CHROMIUM to its path.")


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an old Python meets first
        sys.exit("This needs Python 3.11 or later. Get it from python.org.")
    if arguments[:1] == ["test"]:
        install("test")
        fetch_browser()
        os.chdir(ROOT)
        command = [PYTHON, "-m", "pytest", *arguments[1:]]
    else:
        install("")
        command = [PYTHON, "-m", "companion", *arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)
    try:
        return subprocess.run(command).returncode
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
