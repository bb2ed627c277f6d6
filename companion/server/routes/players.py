"""The family's players: the list, each one's page, and renaming or deleting one."""

from dataclasses import asdict

import msgspec
from flask import Blueprint, request

from companion.match.players import Player
from companion.server import requests, stories
from companion.server.services import Services
from companion.server.views import Json


class _Named(msgspec.Struct):
    name: str


class _Changed(_Named):
    player: Player


def routes(services: Services) -> Blueprint:
    api, roster = Blueprint("players", __name__, url_prefix="/api/page"), services.roster
    history = services.session.history

    @api.get("/players")
    def players() -> list[Json]:
        return [asdict(player) for player in roster.players()]

    @api.get("/player")
    def player() -> Json:
        found = roster.find(request.args.get("name", ""))
        listing, tallies = history.listing(player=found.name), history.tallies(found.name)
        return asdict(found) | stories.player(found.name, listing, tallies, requests.language())

    @api.post("/player")
    def change() -> Json:
        asked = requests.body(_Changed)
        roster.change(asked.name, asked.player)
        services.voice_changed()
        return {}

    @api.post("/player/delete")
    def delete() -> Json:
        roster.delete(requests.body(_Named).name)
        services.voice_changed()
        return {}

    return api
