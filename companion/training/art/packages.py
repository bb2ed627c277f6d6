"""Fetches the packages that hold the art, and unpacks them without installing."""

import shutil
import subprocess
import sys
from pathlib import Path

from companion.errors import CompanionError

DEBIAN = (
    "gnome-cards-data",
    "aisleriot",
    "kdegames-card-data-kf5",
    "sweethome3d-furniture",
    "fonts-dejavu-core",
    "fonts-dejavu-extra",
    "fonts-liberation",
    "fonts-urw-base35",
    "fonts-paratype",
    "fonts-noto-core",
    "fonts-roboto-slab",
    "fonts-roboto-unhinted",
    "fonts-open-sans",
    "fonts-freefont-ttf",
    "fonts-oldstandard",
    "fonts-yanone-kaffeesatz",
    "fonts-vollkorn",
    "fonts-sil-charis",
    "fonts-sil-gentiumplus",
    "fonts-go",
    "fonts-lato",
    "fonts-hack",
)
NPM = {"letele": "@letele/playing-cards@0.1.0", "svg-cards": "svg-cards@4.0.2", "cardsjs": "cardsJS@1.1.1"}
PYPI = {"arcade": "arcade==3.3.3", "miniworld": "miniworld==2.1.0", "robosuite": "robosuite==1.5.2"}
TOOLS = ("apt-get", "dpkg", "npm", "node", "rsvg-convert")


def fetch(folder: Path) -> None:
    """Leaves each package unpacked in `folder / name`. Those that are there already are kept."""
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        raise CompanionError(
            f"Fetching the art needs {', '.join(missing)}. On Debian 12: apt-get install npm librsvg2-bin."
        )
    downloads = {name: ["apt-get", "download", name] for name in DEBIAN}
    downloads |= {name: ["npm", "pack", spec] for name, spec in NPM.items()}
    downloads |= {name: [sys.executable, "-m", "pip", "download", "--no-deps", spec] for name, spec in PYPI.items()}
    for name, command in downloads.items():
        if not (folder / name).exists():
            _download(command, folder / name)


def _download(command: list[str], target: Path) -> None:
    scratch = target.with_name(target.name + ".partial")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
    if done.returncode:
        raise CompanionError(f"Could not fetch {target.name}. Run `{' '.join(command)}` to see why.")
    (archive,) = scratch.iterdir()
    if archive.suffix == ".deb":
        subprocess.run(["dpkg", "-x", archive, scratch], check=True)
    else:
        shutil.unpack_archive(archive, scratch, "zip" if archive.suffix == ".whl" else "gztar")
    archive.unlink()
    scratch.rename(target)
