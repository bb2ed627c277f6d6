"""What the page follows, and its controls during a game."""

from dataclasses import replace
from typing import Annotated, Any

import msgspec
from flask import Blueprint, request

from companion import resources
from companion.camera.sources import Film
from companion.errors import N_
from companion.match import (
    FINISH_NOW,
    Answered,
    Corrected,
    Event,
    Extended,
    Recounted,
    Reseated,
    Restored,
    Reverted,
    Setup,
    TimeUp,
    Undone,
)
from companion.match.players import check_distinct
from companion.rules.catalogue import DEFAULT_GAME
from companion.server import requests, views
from companion.server.page import places
from companion.server.page.state import page_state
from companion.server.services import Services
from companion.server.views import Json
from companion.session.errors import ConflictError, moved_on
from companion.teaching import open_quiz

POLL_SECONDS = 20
MORE_MINUTES = 5
_Share = Annotated[float, msgspec.Meta(ge=-100, le=100)]


class _About(msgspec.Struct):
    event: int


class _Answer(_About):
    answer: int | str | None


class _Drop(msgspec.Struct):
    seat: Annotated[int, msgspec.Meta(ge=0)]
    place: tuple[_Share, _Share]


class _Pause(msgspec.Struct):
    paused: bool
    quietly: bool = False


class _Chances(msgspec.Struct):
    shown: bool


def routes(services: Services) -> Blueprint:
    api, session = Blueprint("play", __name__, url_prefix="/api/page"), services.session

    def submit(event: Event) -> Json:
        return views.game(session.submit(event, requests.terms()))

    def start_game(setup: Setup, *, seats_are_known: bool) -> Json:
        check_distinct(setup.players)
        prepared = services.roster.with_memories(setup)
        return views.game(session.start(prepared, requests.terms(), seats_are_known=seats_are_known))

    @api.get("/state")
    def state() -> Any:
        with services.polls.waiting(POLL_SECONDS) as seconds:
            newest = session.state(request.args.get("seen", type=int), seconds)
        return msgspec.to_builtins(page_state(newest, requests.language()))

    @api.post("/start")
    def start() -> Json:
        return start_game(requests.setup(), seats_are_known=False)

    @api.post("/rematch")
    def rematch() -> Json:
        setup = services.match().setup
        return start_game(replace(setup, extras=replace(setup.extras, talk_through=False)), seats_are_known=True)

    @api.post("/seat")
    def move_animal() -> Json:
        drop, seats = requests.body(_Drop), services.match().setup.seats
        if not (frame := session.cameras.sight()) or drop.seat >= len(seats):
            raise moved_on()
        event = places.moved(seats, drop.seat, drop.place, services.stocks.stocks(frame, session.state()), frame)
        if event.seats == seats:
            return {}
        return submit(event if services.match().last_reveal else Reseated(event.seats))

    @api.post("/ready")
    def ready() -> Json:
        """The players have dealt, and sit where their animals are shown."""
        seats, frame = services.match().setup.seats, session.cameras.sight()
        shown = places.seats_as_shown(seats, services.stocks.stocks(frame, session.state()), frame) if frame else seats
        if shown != seats:
            submit(Reseated(shown))
        session.begin()
        return {}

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

    @api.post("/finish")
    def finish() -> Json:
        return submit(FINISH_NOW)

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
        setup = Setup.from_json({"game": DEFAULT_GAME, "players": [_("Fox"), _("Bear")]})
        session.start_demo(Film(resources.DEMO_FILM), setup)
        return {}

    @api.post("/demo/end")
    def end_demo() -> Json:
        session.end_demo()
        return {}

    return api
