"""What `run.py` does with its arguments."""

from __future__ import annotations

import io
import os
import shutil
import subprocess
import sys

from launcher import ROOT
from launcher.environment import Environment
from launcher.failures import InstallError
from launcher.processes import apt_install, hand_over, succeeds

INTERRUPTED = 130
MOST_TEST_WORKERS = 8


def main(arguments: list[str]) -> int:
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(errors="replace")
    # iCloud marks what is in `.venv` as hidden, and Python's `site` skips a hidden `.pth` file, such as the checkout's.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    try:
        return hand_over(_testing(arguments[1:]) if arguments[:1] == ["test"] else _playing(arguments))
    except InstallError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(InstallError(str(error)), file=sys.stderr)
    except KeyboardInterrupt:
        return INTERRUPTED
    return 1


def _playing(arguments: list[str]) -> list[str]:
    """Installs the referee, and returns the command that runs it."""
    environment = Environment(".venv", "play")
    environment.install()
    return [str(environment.python), "-m", "companion", *arguments]


def _testing(arguments: list[str]) -> list[str]:
    """Installs what the tests need, and returns the command that runs them on every core."""
    if "--lowest" in arguments:
        arguments = [argument for argument in arguments if argument != "--lowest"]
        # Later Pythons have no wheels for the lowest versions.
        environment = Environment(".venv-lowest", "lowest", python_versions=">=3.11,<3.13")
    else:
        environment = Environment(".venv", "play", "develop")
    environment.install()
    if not shutil.which("strace"):
        apt_install("strace")
    _install_browser(str(environment.python))
    os.chdir(ROOT)
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    workers = f"--numprocesses={min(cores, MOST_TEST_WORKERS)}"
    return [str(environment.python), "-m", "pytest", workers, "--dist=worksteal", *arguments]


def _install_browser(python: str) -> None:
    has_browser = python, "-m", "tests.chromium"
    if not succeeds(*has_browser):
        apt_install("chromium", "fonts-liberation")
        if (
            not succeeds(*has_browser)
            and subprocess.run([python, "-m", "playwright", "install", "chromium"]).returncode
        ):
            raise InstallError("", "no-browser")
