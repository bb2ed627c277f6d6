"""The page, its sheet of rules, and the licence and source that it links to."""

import io
import zipfile
from pathlib import Path

import msgspec
from flask import Blueprint, Response, render_template, send_file

from companion import resources
from companion.match.events import codes
from companion.match.setup import game_named
from companion.server import requests
from companion.server.access import from_laptop, only_watches
from companion.server.page.boot import Device, boot
from companion.server.requests import language
from companion.server.rule_sheet import examples

_PACKAGE = Path(resources.__file__).parent


class _Sheet(msgspec.Struct):
    game: str
    rules: dict[str, str]


def routes() -> Blueprint:
    pages = Blueprint("pages", __name__)

    @pages.get("/")
    def index() -> str:
        chosen = language()
        device: Device = "laptop" if from_laptop() else "television" if only_watches() else "phone"
        return render_template("index.html", _=chosen.gettext, boot=msgspec.to_builtins(boot(device, chosen)))

    @pages.post("/api/page/rules")
    def rules() -> dict[str, object]:
        asked = requests.body(_Sheet)
        game = game_named(asked.game)
        sheet = examples(game.deal(game.parse_rules(asked.rules)), language())
        return {"examples": [vars(each) | {"piles": [codes(tuple(pile)) for pile in each.piles]} for each in sheet]}

    @pages.get("/gate.css")
    def gate_style() -> Response:
        """The one file that a device may load before it is paired."""
        return send_file(resources.WEB / "static" / "styles" / "gate.css")

    @pages.get("/licence")
    def licence() -> Response:
        return send_file(resources.LICENCE, mimetype="text/plain")

    @pages.get("/source.zip")
    def source() -> Response:
        """The AGPL promises those who use a program over a network the source of the very version that runs."""
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as files:
            files.write(resources.LICENCE, "LICENSE")
            for folder in (_PACKAGE, resources.WEB):
                for path in sorted(folder.rglob("*.*")):
                    name = path.relative_to(folder.parent)
                    if not {"__pycache__", "_bundled"} & set(name.parts):
                        files.write(path, name)
        return Response(archive.getvalue(), mimetype="application/zip")

    return pages
