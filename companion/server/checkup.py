"""Checks that this computer can referee, for `doctor` and for a report."""

import statistics
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from companion import resources
from companion.camera.sources import Film, webcams
from companion.errors import N_, CompanionError
from companion.language import LANGUAGES, Language
from companion.server import certificate, network
from companion.server.network import USUAL_PORT
from companion.speech.sound.loudspeaker import Loudspeaker
from companion.speech.sound.voice import Voice
from companion.store import open_or_salvage
from companion.store.lock import AlreadyRunningError, locked
from companion.vision.pipeline import Scanner
from companion.vision.recognizer import Recognizer

DEMO_FRAMES = 60
SLOWEST_FRAME = 0.06
"""Seconds, on average. A camera sends fifteen frames a second."""
ESSENTIAL = ("models", "speed", "voice", "data")
"""Without the others a game can still be played: by phone, by tap, or on another port."""


Message = CompanionError
"""Good news too is kept as a template and its values, so that it can be translated or made anonymous."""


class Finding(NamedTuple):
    check: str
    is_well: bool
    message: Message


def findings(data: Path) -> Iterator[Finding]:
    doctor = _Doctor(data)
    for check in (
        doctor.models,
        doctor.speed,
        doctor.voice,
        doctor.data,
        doctor.loudspeaker,
        doctor.cameras,
        doctor.ports,
        doctor.certificate,
    ):
        try:
            yield Finding(check.__name__, True, check())
        except CompanionError as error:
            yield Finding(check.__name__, False, error)


class _Doctor:
    """Each check says what it found, or raises an error that says what to do."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._costs: list[float] = []
        self._is_running = False

    def models(self) -> Message:
        scanner, cards = Scanner(Recognizer()), set()
        for frame in islice(Film(resources.DEMO_FILM).frames(), DEMO_FRAMES):
            began = time.perf_counter()
            cards |= {seen.card for seen in scanner.scan(frame).sightings or [] if seen.card}
            self._costs.append(time.perf_counter() - began)
        if len(cards) < 2:
            raise CompanionError(N_("The models can't read the demo's cards. Install the program again."))
        return Message(N_("The models read the demo's cards."))

    def speed(self) -> Message:
        if not self._costs:
            raise CompanionError(N_("The speed can't be measured without the models. Mend those first."))
        if (cost := statistics.mean(self._costs)) > SLOWEST_FRAME:
            message = N_("A frame takes {cost} ms, which is too slow. Close other programs, and plug the laptop in.")
            raise CompanionError(message, cost=round(1000 * cost))
        return Message(N_("A frame takes {cost} ms, which is fast enough."), cost=round(1000 * cost))

    def voice(self) -> Message:
        with closing(Voice()) as voice:
            for code, name in LANGUAGES.items():
                voice.say(name, Language(code))
        return Message(N_("The built-in voice speaks English and Russian."))

    def data(self) -> Message:
        try:
            with locked(self._data):
                store, notice = open_or_salvage(self._data)
                store.close()
            if notice:
                raise notice
        except AlreadyRunningError:
            self._is_running = True
        return Message(N_("Games can be stored in {path}."), path=self._data)

    def loudspeaker(self) -> Message:
        Loudspeaker().close()
        return Message(N_("There is a loudspeaker."))

    def cameras(self) -> Message:
        if not (found := webcams()):
            raise CompanionError(N_("No camera was found. Plug one in, use a phone, or enter the cards by tap."))
        return Message(N_("Webcams: {names}."), names=", ".join(f"{number} {name}" for number, name in found.items()))

    def ports(self) -> Message:
        if self._is_running:
            return Message(N_("The program is running, and has its ports."))
        for port in (USUAL_PORT, USUAL_PORT + 1):
            network.listen(network.LOOPBACK, port).close()
        return Message(N_("Ports {first} and {second} are free."), first=USUAL_PORT, second=USUAL_PORT + 1)

    def certificate(self) -> Message:
        if not (addresses := network.addresses_for_phones()):
            raise CompanionError(N_("This computer is on no network, so no phone can reach it. Join the home Wi-Fi."))
        address = addresses[0]
        if certificate.is_good(certificate.path_for(self._data, address), address):
            return Message(N_("Phones connect to {address}, and its certificate is good."), address=address)
        return Message(
            N_("Phones connect to {address}. A new certificate will be made, so they will warn about it."),
            address=address,
        )
