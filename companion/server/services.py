"""Everything that the routes work on."""

from dataclasses import dataclass, field
from pathlib import Path

from companion.match import Match
from companion.server.browsers import Browsers
from companion.server.limits import Polls
from companion.server.page.places import StockMemory
from companion.server.pairing import Pairing
from companion.server.phone_address import PhoneAddress
from companion.server.speaker import Speaker
from companion.server.spoken import VoiceStatus
from companion.server.television import Televisions
from companion.session.decks import Decks
from companion.session.errors import NoGameError
from companion.session.recordings import Recordings
from companion.session.roster import Roster
from companion.session.session import Session
from companion.session.state import Status
from companion.speech.sound.voice import Voice
from companion.store import Settings
from companion.store.voice import RecordedNames

THE_LAPTOP = "laptop"


class PairingStatus(Status, frozen=True):
    pairing: int = 0
    """Changes with the code and the list of devices, which only the laptop may ask for."""
    moved: bool = False
    """The computer's address is no longer the one that it started with."""


class LensStatus(Status, frozen=True):
    lenses: tuple[str, ...] = ()
    lens: int = 0
    owner: str | None = None
    """The browser that films."""
    device: str | None = None
    """The same, as the list of paired devices names it, or `THE_LAPTOP`."""


class StreamStatus(Status, frozen=True):
    streaming: bool = False


@dataclass(frozen=True)
class Services:
    data: Path
    session: Session
    settings: Settings
    address: PhoneAddress
    pairing: Pairing
    decks: Decks
    voice: Voice
    recorded_names: RecordedNames
    speaker: Speaker
    roster: Roster
    recordings: Recordings
    browsers: Browsers = field(default_factory=Browsers)
    televisions: Televisions = field(default_factory=Televisions)
    stocks: StockMemory = field(default_factory=StockMemory)
    polls: Polls = field(default_factory=Polls)

    def match(self) -> Match:
        if match := self.session.state().match:
            return match
        raise NoGameError

    def decks_changed(self) -> None:
        self.session.publish(self.decks.status)

    def voice_changed(self) -> None:
        self.session.publish(VoiceStatus(self.settings.preferences.voice, tuple(sorted(self.recorded_names.wavs()))))

    def pairing_changed(self) -> None:
        self.pairing.host = self.address.current
        self.session.publish(PairingStatus(self.session.state().version, self.address.has_moved))

    def follow_network(self) -> None:
        if self.address.follow_network():
            self.pairing_changed()
