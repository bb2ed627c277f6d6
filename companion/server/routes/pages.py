"""The page, its sheet of rules, and the licence and source that it links to."""

import io
import zipfile
from pathlib import Path

import msgspec
from flask import Blueprint, Response, render_template, send_file

from companion import resources
from companion.language import LANGUAGES
from companion.match.events import codes
from companion.match.extras import ANIMALS, LETTERS
from companion.match.seats import usual_sides
from companion.match.setup import game_named
from companion.rules import GAMES, HouseRules
from companion.rules.house import CHOICES
from companion.server import requests
from companion.server.access import from_laptop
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
        return render_template(
            "index.html",
            _=chosen.gettext,
            ngettext=chosen.ngettext,
            language=chosen.code,
            languages=LANGUAGES,
            laptop=from_laptop(),
            animals=ANIMALS,
            sides={name: usual_sides(game.players) for name, game in GAMES.items()},
            decks={name: [rank.code for rank in HouseRules(deck).ranks] for name, deck in CHOICES["deck"].items()},
            letters=LETTERS,
        )

    @pages.post("/api/page/rules")
    def rules() -> dict[str, object]:
        asked = requests.body(_Sheet)
        game = game_named(asked.game)
        sheet = examples(game.deal(game.parse_rules(asked.rules)), language())
        return {"examples": [vars(each) | {"piles": [codes(tuple(pile)) for pile in each.piles]} for each in sheet]}

    @pages.get("/refusal.css")
    def refusal_style() -> Response:
        """The one file that a device may load before it is paired."""
        return send_file(resources.WEB / "static" / "refusal.css")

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
