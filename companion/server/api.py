"""The JSON routes."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Blueprint, request

from companion import resources
from companion.camera.sources import Film
from companion.camera.stills import decode_frame
from companion.match import Match, Setup
from companion.match.lines import call_line
from companion.server import requests, views
from companion.session.session import Session
from companion.session.sitting import NoGameError
from companion.vision.report import report

Json = dict[str, Any]
POLL_SECONDS = 20
SIGHT_POLL_SECONDS = 3
MOST_POLLS = 48
"""Each holds a thread, and some must be left for moves and frames."""


def api(session: Session) -> Blueprint:
    routes = Blueprint("api", __name__)
    polls = threading.Semaphore(MOST_POLLS)

    @contextmanager
    def waiting(seconds: float) -> Iterator[float]:
        admitted = polls.acquire(blocking=False)
        try:
            yield seconds if admitted else 0
        finally:
            if admitted:
                polls.release()

    def current() -> Match:
        if match := session.state().match:
            return match
        raise NoGameError

    @routes.get("/game")
    def game() -> Json:
        return views.game(current())

    @routes.post("/game")
    def start() -> Json:
        body = requests.fields()
        return views.game(session.submit(Setup.from_json(body), requests.terms(body)))

    @routes.post("/reveals")
    def reveal() -> Json:
        body = requests.fields()
        step = session.submit(requests.revealed(body), requests.terms(body)).last
        assert step
        assert step.call
        return call_line(step.call)

    @routes.post("/counts")
    def counts() -> Json:
        body = requests.fields()
        return views.game(session.submit(requests.counted(body), requests.terms(body)))

    @routes.post("/undo")
    def undo() -> Json:
        return views.game(session.undo(requests.terms(requests.fields())))

    @routes.post("/frames")
    def frame() -> Json:
        camera = request.headers.get("X-Camera", request.remote_addr)
        return report(session.look(decode_frame(request.get_data()), camera).sightings)

    @routes.get("/page/state")
    def state() -> Json:
        with waiting(POLL_SECONDS) as seconds:
            return views.state(session.state(request.args.get("seen", type=int), seconds), requests.language())

    @routes.get("/page/sight")
    def sight() -> Json:
        with waiting(SIGHT_POLL_SECONDS) as seconds:
            return views.sight(session.sight(request.args.get("seen", type=int), seconds), requests.language())

    @routes.post("/page/mend")
    def mend() -> Json:
        body = requests.fields()
        return views.game(session.submit(requests.mended(body), requests.terms(body)))

    @routes.post("/page/seats")
    def seats() -> Json:
        body, match = requests.fields(), current()
        return views.game(session.submit(requests.seated(body, match.game.players), requests.terms(body)))

    @routes.post("/page/dealt")
    def dealt() -> Json:
        session.begin()
        return {}

    @routes.post("/page/demo")
    def start_demo() -> Json:
        _ = requests.language().gettext
        session.start_demo(
            Film(resources.DEMO_FILM), Setup.from_json({"game": "war", "players": [_("Fox"), _("Bear")]})
        )
        return {}

    @routes.post("/page/demo/end")
    def end_demo() -> Json:
        session.end_demo()
        return {}

    return routes
