"""The live picture, with what the referee makes of it in outlines and in words."""

import base64
from functools import lru_cache

from msgspec import Struct

from companion.errors import N_
from companion.language import Language
from companion.pictures import Picture, encode_jpeg
from companion.server.page.places import StockMemory, places_of
from companion.server.services import THE_LAPTOP, LensStatus
from companion.session.cameras import ScannedFrame
from companion.session.state import State
from companion.sightings import Point, Showing
from companion.vision.nets.finder import shrunk
from companion.vision.picture_check import PictureFault
from companion.vision.report import rounded_corners

EDGE = 0.2
"""The share of the picture's height at its top and at its bottom."""
PREVIEW_SIZE = 800
_ADVICE = {
    PictureFault.DARK: N_("It is too dark. Turn on a lamp, or uncover the lens."),
    PictureFault.COVERED: N_("The lens is covered."),
    PictureFault.FEW_FRAMES: N_("Too few pictures arrive. Move closer to the Wi-Fi router, or use another camera."),
    PictureFault.SHAKY: N_("The picture is too shaky. Rest the camera on something."),
    PictureFault.FLICKER: N_("A lamp flickers in the picture. Turn it off, and use another."),
    PictureFault.FAR: N_("The cards look small. Bring the camera closer."),
    PictureFault.STEEP: N_("The camera looks from too far to the side. Raise it above the cards."),
    PictureFault.BRIGHT: N_("The picture is too bright. Dim the lamp, or play on a darker cloth."),
    PictureFault.GLARE: N_("There is glare on the table. Move the lamp or the camera aside."),
    PictureFault.MIRRORED: N_("The picture is mirrored. Use the back camera, or turn its mirroring off."),
}


class Outline(Struct):
    corners: list[list[float]]
    showing: Showing
    card: str | None


class Sight(Struct):
    number: int | None = None
    """`None` while no camera is sending."""
    size: tuple[int, int] = (0, 0)
    jpeg: str = ""
    outlines: list[Outline] = []
    places: list[Point] = []
    """By seat, where its animal stands, in shares of the picture."""
    words: str = ""
    is_good: bool = False
    aim: str | None = None
    """How to turn the camera, if the cards are not well inside its picture."""


def sight_of(frame: ScannedFrame | None, state: State, memory: StockMemory, language: Language) -> Sight:
    if frame is None:
        return Sight()
    words, is_good = _in_words(frame, language)
    height, width = frame.picture.shape[:2]
    cards = [seen for seen in frame.in_picture if seen.showing not in (Showing.MOVING, Showing.TAKEN)]
    return Sight(
        number=frame.number,
        size=(width, height),
        jpeg=_preview(frame),
        outlines=[
            Outline(rounded_corners(seen), seen.showing, str(seen.card) if seen.card else None) for seen in cards
        ],
        places=places_of(state.setup.seats, memory.stocks(frame, state), frame) if state.setup else [],
        words=words,
        is_good=is_good,
        aim=_aim(
            [seen.middle[1] / height for seen in cards], language, is_lid=state.status(LensStatus).device == THE_LAPTOP
        ),
    )


def _aim(heights: list[float], language: Language, *, is_lid: bool) -> str | None:
    """From how far down the picture each card lies."""
    _ = language.gettext
    if not heights:
        by_lid = _("Lay the cards down, and tilt the lid until I see them.")
        return by_lid if is_lid else _("Lay the cards down, and point me at them.")
    if min(heights) > 1 - EDGE:
        return _("Tilt the lid a little further forward.") if is_lid else _("Point the camera a little lower.")
    if max(heights) < EDGE:
        return _("Tilt the lid back a little.") if is_lid else _("Point the camera a little higher.")
    return None


def as_base64(picture: Picture) -> str:
    return base64.b64encode(encode_jpeg(picture, quality=70)).decode()


@lru_cache(maxsize=1)
def _preview(sight: ScannedFrame) -> str:
    """Made once for all the screens."""
    return as_base64(shrunk(sight.picture, PREVIEW_SIZE))


def _in_words(sight: ScannedFrame, language: Language) -> tuple[str, bool]:
    _ = language.gettext
    if sight.fault:
        return _(_ADVICE[sight.fault]), False
    if any(seen.showing is Showing.JOKER for seen in sight.in_picture):
        return _("I see a joker. Take it out."), False
    faces = [seen for seen in sight.in_picture if seen.showing is Showing.FACE and seen.on_top]
    if read := sum(bool(seen.card) for seen in faces):
        return language.ngettext("I see {count} card face up.", "I see {count} cards face up.", read), True
    if faces:
        return _("I see a card, but can't read it."), False
    return _("I'm watching the table."), True
