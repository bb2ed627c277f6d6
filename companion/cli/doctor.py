"""`companion doctor`"""

import argparse

import cv2

from companion.cli.console import Console
from companion.server.checkup import ESSENTIAL, findings


def run(arguments: argparse.Namespace, console: Console) -> int:
    cv2.setNumThreads(1)
    failed = False
    for check, is_well, message in findings(arguments.data_dir):
        failed |= not is_well and check in ESSENTIAL
        words = console.language.explain(message)
        console.result({"check": check, "ok": is_well, "message": words}, f"[{'ok' if is_well else '!!'}] {words}")
    return int(failed)
