"""One file that tells whoever mends the program all that they need, and nothing of who the family is."""

import io
import platform
import re
import sqlite3
import zipfile
from importlib import metadata
from typing import Any

import msgspec
import psutil

from companion import logs, resources
from companion.server.checkup import findings
from companion.server.services import Services
from companion.session import recording
from companion.session.state_log import describe

VERSION = 1


def report(services: Services, *, with_recording: bool) -> bytes:
    """A zip of `report.json`, the log and, if asked for and there is one, a recording with no names or pictures."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        if with_recording and (recorded := services.recordings.newest_without_names()):
            archive.writestr("recording" + recording.SUFFIX, recorded)
        archive.writestr("report.json", msgspec.json.format(msgspec.json.encode(_facts(services))))
        archive.writestr(logs.FILE_NAME, b"".join(path.read_bytes() for path in logs.files_in(services.data)))
        archive.writestr("models.json", (resources.MODELS / "manifest.json").read_bytes())
    return packed.getvalue()


def _facts(services: Services) -> dict[str, Any]:
    state, preferences = services.session.state(), services.settings.preferences
    return {
        "version": VERSION,
        "system": platform.platform(),
        "cores": psutil.cpu_count(),
        "gigabytes": round(psutil.virtual_memory().total / 2**30, 1),
        "python": platform.python_version(),
        "sqlite": sqlite3.sqlite_version,
        "packages": _versions(),
        "browsers": services.browsers.recent,
        "camera": {"status": state.camera, "in_use": state.sight and describe(state.sight), "too_slow": state.too_slow},
        "taught_deck": bool(preferences.deck),
        "voice": preferences.voice,
        "faults": list(map(logs.anonymous, state.faults)),
        "doctor": [
            {"check": check, "ok": is_well, "message": logs.anonymous(message)}
            for check, is_well, message in findings(services.data)
        ],
    }


def _versions() -> dict[str, str]:
    """The program's own, and those of the packages that it needs."""
    needed = [each for each in metadata.requires("card-companion") or () if "extra ==" not in each]
    names = ["card-companion", *(re.split(r"[^\w-]", each)[0] for each in needed)]
    return {name: metadata.version(name) for name in names}
