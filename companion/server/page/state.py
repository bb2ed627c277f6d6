"""The state that every screen follows."""

from msgspec import Struct

from companion.language import Language
from companion.server import spoken
from companion.server.page.board import Board, board
from companion.server.services import LensStatus, PairingStatus, StreamStatus
from companion.session.camera_status import Camera
from companion.session.decks import DeckStatus
from companion.session.recordings import SavingStatus
from companion.session.state import State


class PageState(Struct):
    version: int
    match: Board | None
    say: list[spoken.Utterance]
    demo: bool
    camera: Camera
    too_slow: bool
    speaker: str
    chances: bool
    faults: list[str]
    decks: DeckStatus
    voice: spoken.VoiceStatus
    lenses: LensStatus
    stream: StreamStatus
    pairing: PairingStatus
    saving: SavingStatus


def page_state(state: State, language: Language) -> PageState:
    return PageState(
        version=state.version,
        match=board(state.match, state, language) if state.match else None,
        say=spoken.say(state, language),
        demo=state.demo,
        camera=state.camera,
        too_slow=state.too_slow,
        speaker=state.speaker,
        chances=state.chances_shown,
        faults=[language.explain(fault) for fault in state.faults],
        decks=state.status(DeckStatus),
        voice=state.status(spoken.VoiceStatus),
        lenses=state.status(LensStatus),
        stream=state.status(StreamStatus),
        pairing=state.status(PairingStatus),
        saving=state.status(SavingStatus),
    )
