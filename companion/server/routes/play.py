"""What the page follows, and its controls during a game."""

from dataclasses import replace

import msgspec
from flask import Blueprint, request

from companion import resources
from companion.camera.sources import Film
from companion.errors import N_
from companion.match import Answered, Corrected, Event, Extended, Recounted, Restored, Reverted, Setup, TimeUp, Undone
from companion.match.players import check_distinct
from companion.server import requests, views
from companion.server.services import Services
from companion.server.views import Json
from companion.session.errors import ConflictError
from companion.teaching import open_quiz

POLL_SECONDS = 20
MORE_MINUTES = 5


class _About(msgspec.Struct):
    event: int


class _Answer(_About):
    answer: int | str | None


class _Pause(msgspec.Struct):
    paused: bool
    quietly: bool = False


class _Chances(msgspec.Struct):
    shown: bool


def routes(services: Services) -> Blueprint:
    api, session = Blueprint("play", __name__, url_prefix="/api/page"), services.session

    def submit(event: Event) -> Json:
        return views.game(session.submit(event, requests.terms()))

    def start_game(setup: Setup) -> Json:
        return views.game(session.start(services.roster.with_practice(setup), requests.terms()))

    @api.get("/state")
    def state() -> Json:
        with services.polls.waiting(POLL_SECONDS) as seconds:
            return views.state(session.state(request.args.get("seen", type=int), seconds), requests.language())

    @api.post("/start")
    def start() -> Json:
        setup = requests.setup()
        check_distinct(setup.players)
        return start_game(setup)

    @api.post("/rematch")
    def rematch() -> Json:
        setup = services.match().setup
        return start_game(replace(setup, extras=replace(setup.extras, talk_through=False)))

    @api.post("/undo")
    def undo() -> Json:
        return submit(Reverted(requests.body(_About).event))

    @api.post("/redo")
    def redo() -> Json:
        return submit(Restored(requests.body(_About).event))

    @api.post("/mend")
    def mend() -> Json:
        return submit(Corrected(requests.body(_About).event, requests.cards(services.match().game)))

    @api.post("/no-round")
    def no_round() -> Json:
        return submit(Undone(requests.body(_About).event))

    @api.post("/recount")
    def recount() -> Json:
        return submit(requests.body(Recounted))

    @api.post("/more-time")
    def more_time() -> Json:
        return submit(Extended(MORE_MINUTES))

    @api.post("/last-round")
    def last_round() -> Json:
        return submit(TimeUp(by_hand=True))

    @api.post("/answer")
    def answer() -> Json:
        match, given = services.match(), requests.body(_Answer)
        answered = Answered(given.event, given.answer)
        if answered in match.answers:  # A retry, or the same answer from a second screen.
            return views.game(match)
        quiz = open_quiz(match)
        if not quiz or quiz.step.number != answered.number or answered.answer not in (*quiz.choices, None):
            raise ConflictError(N_("That question is closed. Go on with the game."))
        return submit(answered)

    @api.post("/dealt")
    def dealt() -> Json:
        session.begin()
        return {}

    @api.post("/pause")
    def pause() -> Json:
        asked = requests.body(_Pause)
        session.pause(asked.paused, quietly=asked.quietly)
        return {}

    @api.post("/no-camera")
    def no_camera() -> Json:
        session.play_without_camera()
        return {}

    @api.post("/chances")
    def chances() -> Json:
        shown = requests.body(_Chances).shown
        session.prefer(lambda old: replace(old, chances=shown))
        return {}

    @api.post("/demo")
    def start_demo() -> Json:
        _ = requests.language().gettext
        setup = Setup.from_json({"game": "war", "players": [_("Fox"), _("Bear")]})
        session.start_demo(Film(resources.DEMO_FILM), setup)
        return {}

    @api.post("/demo/end")
    def end_demo() -> Json:
        session.end_demo()
        return {}

    return api
