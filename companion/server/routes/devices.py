"""Paired phones, and which device speaks."""

from typing import Annotated, Any

import msgspec
import segno
from flask import Blueprint

from companion.server import requests
from companion.server.access import paired_device, require_laptop
from companion.server.pairing import TELEVISION
from companion.server.services import Services
from companion.server.speaker import LAPTOP
from companion.server.views import Json

_Name = Annotated[str, msgspec.Meta(max_length=100)]


class _Device(msgspec.Struct):
    device: _Name


class _Speaker(msgspec.Struct):
    device: _Name | None
    """`None` for the laptop."""
    renew: bool = False


class PairedDevice(msgspec.Struct):
    id: str
    name: str
    only_watches: bool


class Television(msgspec.Struct):
    url: str
    code: str | None
    asking: str | None


class PairingView(msgspec.Struct):
    code: str
    """The QR code, as the address of a picture."""
    address: str
    addresses: list[str]
    devices: list[PairedDevice]
    television: Television


def _told_apart(devices: dict[str, str]) -> list[PairedDevice]:
    """Those of one kind are numbered in the order in which they were paired."""
    kinds = list(devices.values())
    return [
        PairedDevice(
            device, f"{kind} {kinds[:place].count(kind) + 1}" if kinds.count(kind) > 1 else kind, kind == TELEVISION
        )
        for place, (device, kind) in enumerate(devices.items())
    ]


def routes(services: Services) -> Blueprint:
    api = Blueprint("devices", __name__, url_prefix="/api/page")

    @api.get("/pairing")
    def pairing() -> Any:
        require_laptop()
        paired, invitation = services.pairing, services.televisions.invitation
        code, asking = (
            (invitation.code, invitation.asking) if invitation and not invitation.is_approved else (None, None)
        )
        view = PairingView(
            code=segno.make_qr(paired.url).svg_data_uri(scale=6, light="#fff"),
            address=paired.host,
            addresses=list(services.address.choices),
            devices=_told_apart(paired.devices),
            television=Television(f"{paired.origin}/tv", code, asking),
        )
        return msgspec.to_builtins(view)

    @api.post("/pairing/revoke")
    def revoke() -> Json:
        require_laptop()
        device = requests.body(_Device).device
        services.pairing.revoke(device)
        services.speaker.unpaired(device)
        services.pairing_changed()
        return {}

    @api.post("/speaker")
    def speaker() -> Json:
        asked = requests.body(_Speaker)
        (services.speaker.renew if asked.renew else services.speaker.choose)(asked.device or LAPTOP, paired_device())
        return {}

    return api
