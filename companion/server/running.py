"""Starts and stops everything that `serve` needs."""

import logging
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from socket import socket

from companion.camera.sources import reopen_stream
from companion.logs import logging_to
from companion.server.access import as_laptop
from companion.server.app import create_app
from companion.server.listeners import Listener
from companion.server.network import LOOPBACK, USUAL_PORT, PortError, listen
from companion.server.pairing import Pairing
from companion.server.phone_address import PhoneAddress
from companion.server.services import Services, StreamStatus
from companion.server.speaker import Speaker
from companion.session.decks import Decks
from companion.session.housekeeping import housekeeping
from companion.session.recordings import Recordings
from companion.session.roster import Roster
from companion.session.session import Session
from companion.speech.sound.voice import Voice
from companion.store import Settings, open_or_salvage
from companion.store.lock import locked
from companion.store.voice import RecordedNames
from companion.vision.recognizer import Recognizer

TICK_SECONDS = 0.25
TICKS_TO_AN_ADDRESS_CHECK = 12


@dataclass(frozen=True)
class Running:
    services: Services
    url: str

    @property
    def session(self) -> Session:
        return self.services.session

    @property
    def phone_url(self) -> str:
        return self.services.pairing.url


@contextmanager
def running(data: Path, host: str, port: int | None, recognizer: Recognizer) -> Iterator[Running]:
    """With no port it takes the usual ones, or free ones if those are in use."""
    with ExitStack() as stack:
        laptop = stack.enter_context(_listen(LOOPBACK, port, 0))
        phones = stack.enter_context(_listen(host, port, 1))
        stack.enter_context(locked(data))
        stack.enter_context(logging_to(data))
        logging.getLogger(__name__).info("Started")
        stack.callback(logging.getLogger(__name__).info, "Stopped")
        services = _open_services(stack, data, recognizer, PhoneAddress(data, host), phones.getsockname()[1])
        app = create_app(services)
        stack.enter_context(closing(Listener(as_laptop(app), laptop)))
        stack.enter_context(closing(Listener(app, phones, services.address.tls)))
        stack.callback(services.session.close)
        stack.enter_context(_ticking(services))
        yield Running(services, f"http://{LOOPBACK}:{laptop.getsockname()[1]}/")


def _open_services(stack: ExitStack, data: Path, recognizer: Recognizer, address: PhoneAddress, port: int) -> Services:
    settings = Settings(data)
    store, log_fault = open_or_salvage(data)
    stack.callback(store.close)
    session = Session(store, settings, recognizer)
    decks = Decks(data, settings, recognizer, session.cameras.deck)
    names, recordings = RecordedNames(data), Recordings(data, session)
    services = Services(
        data=data,
        session=session,
        settings=settings,
        address=address,
        pairing=Pairing(settings, address.current, port),
        decks=decks,
        voice=stack.enter_context(closing(Voice())),
        recorded_names=names,
        speaker=Speaker(session),
        roster=Roster(data, session, store, names, recordings),
        recordings=recordings,
    )
    faults = {"log": log_fault, "settings": settings.fault, "deck": decks.fault, "name": services.recorded_names.fault}
    for topic, fault in faults.items():
        session.report(topic, fault)
    stack.enter_context(housekeeping(session, store))
    services.decks_changed()
    services.voice_changed()
    if url := settings.preferences.stream:
        session.cameras.follow(reopen_stream(url))
        session.publish(StreamStatus(streaming=True))
    return services


@contextmanager
def _ticking(services: Services) -> Iterator[None]:
    """Runs what only time brings. One chore's failure is shown, and stops neither the others nor its next turn."""
    stopping, session = threading.Event(), services.session
    chores = {
        "tick": session.tick,
        "clock": session.save_clock,
        "speaker": services.speaker.expire,
        "deck advice": services.decks_changed,
    }

    def tick() -> None:
        for number in count(1):
            if stopping.wait(TICK_SECONDS):
                return
            for topic, chore in chores.items():
                with session.reporting(topic):
                    chore()
            if number % TICKS_TO_AN_ADDRESS_CHECK == 0:
                with session.reporting("address"), suppress(OSError):  # It is tried again soon.
                    services.follow_network()

    thread = threading.Thread(target=tick, name="ticks", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _listen(host: str, port: int | None, offset: int) -> socket:
    if port is not None:
        return listen(host, port and port + offset)
    try:
        return listen(host, USUAL_PORT + offset)
    except PortError:
        return listen(host, 0)
