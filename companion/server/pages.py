"""The page, and the licence and source that it links to."""

import io
import zipfile
from pathlib import Path

import segno
from flask import Blueprint, Response, render_template, send_file

from companion import resources
from companion.language import LANGUAGES
from companion.server.access import Pairing, from_laptop
from companion.server.requests import language

_PACKAGE = Path(resources.__file__).parent


def pages(pairing: Pairing) -> Blueprint:
    routes = Blueprint("pages", __name__)

    @routes.get("/")
    def index() -> str:
        chosen = language()
        return render_template(
            "index.html",
            _=chosen.gettext,
            ngettext=chosen.ngettext,
            language=chosen.code,
            languages=LANGUAGES,
            # Only the laptop may hand the secret on.
            pairing_code=segno.make_qr(pairing.url).svg_data_uri(scale=6, light="#fff") if from_laptop() else None,
        )

    @routes.get("/licence")
    def licence() -> Response:
        return send_file(resources.LICENCE, mimetype="text/plain")

    @routes.get("/source.zip")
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

    return routes
