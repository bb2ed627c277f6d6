"""The routes that other programs may rely on."""

import threading

from flask import Blueprint, request

from companion.camera.stills import decode_frame
from companion.match import Counted, Revealed
from companion.match.lines import call_line
from companion.server import requests, views
from companion.server.limits import FRAMES_AT_ONCE
from companion.server.services import Services
from companion.server.views import Json
from companion.vision.report import report


def routes(services: Services) -> Blueprint:
    api, session = Blueprint("public", __name__, url_prefix="/api"), services.session
    decoding = threading.Semaphore(FRAMES_AT_ONCE)

    @api.get("/game")
    def game() -> Json:
        return views.game(services.match())

    @api.post("/game")
    def start() -> Json:
        return views.game(session.submit(requests.setup(), requests.terms()))

    @api.post("/reveals")
    def reveal() -> Json:
        match = session.submit(Revealed(requests.cards(services.match().game)), requests.terms())
        assert match.last
        assert match.last.call
        return call_line(match.last.call)

    @api.post("/counts")
    def counts() -> Json:
        return views.game(session.submit(requests.body(Counted), requests.terms()))

    @api.post("/undo")
    def undo() -> Json:
        return views.game(session.take_back(requests.terms()))

    @api.post("/frames")
    def frame() -> Json:
        jpeg = request.get_data()
        with decoding:
            return report(session.cameras.look(decode_frame(jpeg), requests.camera()).in_picture)

    return api
