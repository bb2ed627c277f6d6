"""The live picture, and the choice of a camera."""

from dataclasses import replace
from typing import Annotated, Any

import msgspec
from flask import Blueprint, request

from companion.camera.address import UnknownCertificateError
from companion.camera.sources import open_stream
from companion.server import requests
from companion.server.access import paired_device, require_laptop
from companion.server.page.sight import sight_of
from companion.server.services import THE_LAPTOP, LensStatus, Services, StreamStatus
from companion.server.views import Json

POLL_SECONDS = 3
MOST_LENSES = 12


class _Lens(msgspec.Struct):
    lens: int


class _Lenses(_Lens):
    names: tuple[str, ...]
    owner: Annotated[str, msgspec.Meta(max_length=100)]


class _Stream(msgspec.Struct):
    url: str


def routes(services: Services) -> Blueprint:
    api, session = Blueprint("cameras", __name__, url_prefix="/api/page"), services.session

    @api.get("/sight")
    def sight() -> Any:
        with services.polls.waiting(POLL_SECONDS) as seconds:
            newest = session.cameras.sight(request.args.get("seen", type=int), seconds)
        return msgspec.to_builtins(sight_of(newest, session.state(), services.stocks, requests.language()))

    @api.post("/lenses")
    def lenses() -> Json:
        """The device that films says what lenses it has, so that any screen can choose."""
        told = requests.body(_Lenses)
        session.publish(LensStatus(told.names[:MOST_LENSES], told.lens, told.owner, paired_device() or THE_LAPTOP))
        return {}

    @api.post("/lens")
    def lens() -> Json:
        session.publish(msgspec.structs.replace(session.state().status(LensStatus), lens=requests.body(_Lens).lens))
        return {}

    @api.post("/camera-off")
    def camera_off() -> Json:
        session.cameras.turn_off(requests.camera())
        session.publish(LensStatus())
        return {}

    @api.post("/stream")
    def stream() -> Json:
        """With an empty URL it stops. The URL may hold a password, so no screen is told it.

        A camera whose certificate is unknown is not connected. The answer gives the URL's ending that accepts it.
        """
        require_laptop()
        url = requests.body(_Stream).url.strip()
        try:
            session.cameras.follow(open_stream(url) if url else None)
        except UnknownCertificateError as error:
            return {"accept_with": error.ending}
        session.publish(StreamStatus(bool(url)))
        services.settings.change(lambda old: replace(old, stream=url))
        return {}

    return api
