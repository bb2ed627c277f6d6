"""Which of this computer's addresses the pairing code holds."""

import msgspec
from flask import Blueprint

from companion.server import requests
from companion.server.access import require_laptop
from companion.server.services import Services
from companion.server.views import Json


class _Choice(msgspec.Struct):
    address: str


def routes(services: Services) -> Blueprint:
    api = Blueprint("addresses", __name__, url_prefix="/api/page")
    api.before_request(require_laptop)

    @api.post("/addresses")
    def choose() -> Json:
        services.address.choose(requests.body(_Choice).address)
        services.pairing_changed()
        return {}

    return api
