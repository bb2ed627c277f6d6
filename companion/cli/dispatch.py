"""Runs the command that was asked for, and turns its errors into one line and a status."""

import importlib
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ctypes.util import find_library
from types import ModuleType

from companion.cli.arguments import parse
from companion.cli.console import Console
from companion.cli.translation import choose_language, translated_argparse
from companion.errors import N_, CompanionError, is_out_of_memory

BAD_INPUT = 2


def dispatch(argv: Sequence[str] | None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    # Nothing here multiplies large matrices, and each idle thread of NumPy's would spin for a while.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    language = choose_language(argv)
    console = Console(language, as_json="--json" in argv)
    try:
        with translated_argparse(language):
            arguments = parse(argv, language)
        with _unwrapping_ctrl_c():
            return int(_command(arguments.command).run(arguments, console))
    except BrokenPipeError:
        # Whoever read our lines has gone. Python would complain again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        if is_out_of_memory(error):
            error = CompanionError(N_("The computer has run out of memory. Close other programs, and try again."))
        if not isinstance(error, CompanionError):
            raise
        console.complain(error)
        return BAD_INPUT


@contextmanager
def _unwrapping_ctrl_c() -> Iterator[None]:
    """Raises `KeyboardInterrupt` for the `ImportError` that a native library makes of it while it loads."""
    try:
        yield
    except Exception as error:
        cause = error.__cause__
        while isinstance(cause, Exception):
            cause = cause.__cause__
        if isinstance(cause, KeyboardInterrupt):
            raise cause from None
        raise


def _command(name: str) -> ModuleType:
    """Imported only now, so that `judge` and `--help` don't wait for OpenCV."""
    try:
        return importlib.import_module(f"companion.cli.{name}")
    except ImportError as error:
        if missing := _missing_library(error):
            raise missing from error
        raise


def _missing_library(error: ImportError) -> CompanionError | None:
    """Windows does not say which library it has missed. For MFPlat.dll see opencv/opencv-python#185 on GitHub."""
    if "cannot open shared object file" in str(error):
        message = N_("OpenCV needs a system library ({reason}). On Debian: apt-get install libgl1 libglib2.0-0.")
        return CompanionError(message, reason=error)
    if "DLL load failed" not in str(error):
        return None
    if "cv2" in str(error) and not find_library("mfplat"):
        message = N_(
            "This Windows lacks the Media Feature Pack. Add it under Settings, Optional features, and restart."
        )
        return CompanionError(message)
    message = N_("Microsoft's Visual C++ runtime is missing or too old. Install it from {url} and start again.")
    return CompanionError(message, url="https://learn.microsoft.com/cpp/windows/latest-supported-vc-redist")
