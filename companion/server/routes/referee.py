"""Answers to the referee's questions about the game as a whole, and complaints about its calls."""

import msgspec
from flask import Blueprint

from companion.referee import Query, Topic
from companion.server import requests
from companion.server.services import Services
from companion.server.views import Json


class _Reply(msgspec.Struct):
    topic: Topic
    seat: int | None
    yes: bool


class _Recording(msgspec.Struct):
    pictures: bool


def routes(services: Services) -> Blueprint:
    api, session = Blueprint("referee", __name__, url_prefix="/api/page"), services.session

    @api.post("/query")
    def query() -> Json:
        reply = requests.body(_Reply)
        session.reply(Query(reply.topic, reply.seat), yes=reply.yes)
        return {}

    @api.post("/recording")
    def recording() -> Json:
        path = services.recordings.save(requests.terms().id, with_pictures=requests.body(_Recording).pictures)
        return {"path": str(path), "name": path.stem}

    return api
