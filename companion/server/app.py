"""The application factory, and how errors become refusals."""

import logging
import mimetypes

from flask import Flask, Response, jsonify, render_template, request
from werkzeug.exceptions import HTTPException

from companion import resources
from companion.errors import N_, CompanionError, InputError, is_out_of_memory
from companion.logs import anonymous
from companion.server.access import AccessError, guard
from companion.server.limits import LARGEST_BODY, TooOftenError
from companion.server.requests import language
from companion.server.routes import (
    addresses,
    cameras,
    decks,
    devices,
    events,
    history,
    pages,
    play,
    players,
    public,
    referee,
    saved,
    television,
    voice,
)
from companion.server.services import Services
from companion.session.errors import ConflictError, NoGameError, as_fault

_STATUSES = {
    InputError: 400,
    AccessError: 403,
    NoGameError: 404,
    ConflictError: 409,
    TooOftenError: 429,
    CompanionError: 503,
}
_HTTP_MESSAGES = {
    404: N_("There is no such address. Open the page from its start."),
    405: N_("This address does not take that method. Check whether it needs GET or POST."),
    413: N_("The request is too large. Send up to {limit} KB."),
}


def create_app(services: Services) -> Flask:
    # Windows' registry can map .js to plain text, which browsers refuse to run as a module.
    for suffix, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__, static_folder=resources.WEB / "static", template_folder=resources.WEB / "templates")
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    guard(app, services.pairing, services.pairing_changed)
    app.register_blueprint(pages.routes())
    for part in (
        addresses,
        cameras,
        decks,
        devices,
        events,
        history,
        play,
        players,
        public,
        referee,
        saved,
        television,
        voice,
    ):
        app.register_blueprint(part.routes(services))
    app.register_error_handler(CompanionError, _refuse)
    app.register_error_handler(HTTPException, _refuse_http)
    app.register_error_handler(Exception, _fail)
    return app


def _refuse(error: CompanionError) -> tuple[Response, int]:
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    if request.method == "POST" and request.endpoint and not isinstance(error, AccessError | TooOftenError):
        logging.getLogger(__name__).info("Refused %s: %s", request.endpoint, anonymous(error))
    return _saying(language().explain(error)), status


def _fail(error: Exception) -> tuple[Response, int]:
    return _saying(language().explain(as_fault(error))), 503 if is_out_of_memory(error) else 500


def _refuse_http(error: HTTPException) -> tuple[Response, int]:
    status, limit = error.code or 500, (request.max_content_length or LARGEST_BODY) // 2**10
    return _saying(language().gettext(_HTTP_MESSAGES.get(status, error.name), limit=limit)), status


def _saying(message: str) -> Response:
    if not request.path.startswith("/api/") and "text/html" in request.accept_mimetypes.values():
        chosen = language()
        return Response(render_template("refusal.html", message=message, language=chosen.code, _=chosen.gettext))
    return jsonify(error=message)
