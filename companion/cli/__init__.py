"""The `companion` command: arguments in, lines out."""

import importlib
import io
import os
import sys
from collections.abc import Sequence
from types import ModuleType

from companion.cli.arguments import choose_language, parse
from companion.cli.console import Console
from companion.errors import N_, CompanionError

BAD_INPUT = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A console with an old code page has no suit symbols.
    language = choose_language(argv)
    console = Console(language, as_json="--json" in argv)
    try:
        arguments = parse(argv, language)
        return int(_command(arguments.command).run(arguments, console))
    except CompanionError as error:
        console.complain(error)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Whoever read our lines has gone. Python would complain again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _command(name: str) -> ModuleType:
    """Imported only now, so that `judge` and `--help` don't wait for OpenCV."""
    try:
        return importlib.import_module(f"companion.cli.{name}")
    except ImportError as error:
        if "cannot open shared object file" in str(error):
            message = N_("OpenCV needs a system library ({reason}). On Debian: apt-get install libgl1 libglib2.0-0.")
            raise CompanionError(message, reason=error) from error
        raise
