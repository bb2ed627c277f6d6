"""Teaching a deck on the page, choosing among those that were taught, and keeping what a game has shown."""

from typing import Annotated, Literal

import msgspec
from flask import Blueprint

from companion.errors import N_
from companion.rules import SUITS, HouseRules
from companion.server import requests
from companion.server.page.sight import as_base64
from companion.server.services import Services
from companion.server.views import Json
from companion.session.errors import ConflictError


class _Named(msgspec.Struct):
    name: str


class _Lesson(_Named):
    size: Literal[36, 52]


class _Suit(msgspec.Struct):
    suit: Annotated[int, msgspec.Meta(ge=0, lt=len(SUITS))]
    size: Literal[36, 52]


def routes(services: Services) -> Blueprint:
    api, decks = Blueprint("decks", __name__, url_prefix="/api/page/decks"), services.decks

    @api.post("/name")
    def check_name() -> Json:
        decks.check_name(requests.body(_Named).name)
        return {}

    @api.post("/suit")
    def learn_suit() -> Json:
        shown = requests.body(_Suit)
        cards = [card for card in HouseRules(deck=shown.size).cards if card.suit is SUITS[shown.suit]]
        if not (sight := services.session.cameras.sight()):
            raise ConflictError(N_("No camera is on. Turn one on first."))
        examples, doubt = decks.learn_suit(sight.picture, cards)
        return {
            "cards": [{"card": str(each.card), "jpeg": as_base64(each.template.crop)} for each in examples],
            "doubt": doubt and requests.language().explain(doubt),
        }

    @api.post("/finish")
    def finish() -> Json:
        lesson = requests.body(_Lesson)
        decks.finish_lesson(lesson.name, HouseRules(deck=lesson.size))
        services.session.report("deck", None)
        services.decks_changed()
        return {}

    @api.post("/keep")
    def keep() -> Json:
        decks.keep_examples()
        services.session.publish(decks.status)
        return {}

    @api.post("/choose")
    def choose() -> Json:
        decks.choose(requests.body(_Named).name)
        services.session.report("deck", None)
        services.decks_changed()
        return {}

    @api.post("/delete")
    def delete() -> Json:
        decks.delete(requests.body(_Named).name)
        services.session.report("deck", None)
        services.decks_changed()
        return {}

    return api
