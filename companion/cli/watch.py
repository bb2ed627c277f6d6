"""`companion watch`"""

import argparse
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from textwrap import indent

import cv2

from companion.camera.sources import CameraStoppedError, Source, open_source
from companion.cli.arguments import setup_from
from companion.cli.calls import print_news
from companion.cli.console import Console
from companion.cli.overlay_film import OverlayFilm
from companion.cli.recognizer import recognizer_from
from companion.errors import N_, InputError
from companion.language import Language
from companion.match import Setup
from companion.pictures import Frame
from companion.session import recording
from companion.session.live_game import LiveGame
from companion.session.recording import Recording
from companion.session.watching import News, Onlooker, scanned, watch
from companion.speech import Narrator
from companion.table import Doubt, Trouble
from companion.vision.overlay import with_stages
from companion.vision.pipeline import Scanner

Frames = Generator[Frame, None, None]


def run(arguments: argparse.Namespace, console: Console) -> int:
    cv2.setNumThreads(1)
    recorded = recording.opened(Path(arguments.source)) if arguments.source.endswith(recording.SUFFIX) else None
    if recorded and arguments.overlay:
        raise InputError(N_("A recording holds no pictures to draw on. Give --overlay a film."))
    setup = setup_from(arguments, console.language, recorded and recorded.setup)
    narrator = Narrator(console.language, setup.players)
    captions: list[str] = []

    def look(t: float, game: LiveGame, has_decided: bool) -> None:
        if arguments.overlay:
            captions[:] = game.explain()[:1]
        if arguments.explain and has_decided:
            console.result(
                {"t": round(t, 3), "explanation": (lines := game.explain())}, indent("\n".join(lines), "    ")
            )

    with _speaking(setup, console.language, woman=arguments.woman) if arguments.speak else nullcontext() as speak:
        for t, news in (
            watch(recorded, setup, None, look) if recorded else _watched(arguments, console, setup, look, captions)
        ):
            print_news(console, t, news, narrator)
            if speak:
                speak(t, news)
    return 0


@contextmanager
def _speaking(setup: Setup, language: Language, *, woman: bool) -> Iterator[Callable[[float, News], None]]:
    from companion.speech.sound.terminal import SpokenGame  # The voice's libraries take time and memory.

    with closing(SpokenGame(setup, language, woman=woman)) as game:
        try:
            yield game.say
        except CameraStoppedError:
            game.remark(Doubt(Trouble.NO_PICTURE))
            game.finish()
            raise
        game.finish()


def _watched(
    arguments: argparse.Namespace, console: Console, setup: Setup, look: Onlooker, captions: list[str]
) -> Iterator[tuple[float, News]]:
    if arguments.record_film and not arguments.record:
        raise InputError(N_("--record-film goes with --record. Add --record and a name."))
    frames = _with_progress(open_source(arguments.source), console)
    name = (arguments.record or "").removesuffix(recording.SUFFIX)
    if arguments.record_film:
        frames = recording.filmed(frames, Path(name + ".avi"))
    scanner = Scanner(recognizer_from(arguments))
    if arguments.overlay:
        frames = _overlaid(frames, scanner, captions, arguments.overlay)
    seen = Recording(scanned(frames, scanner), setup, deck=arguments.deck or "")
    if arguments.record:
        seen = seen._replace(entries=recording.written(seen, Path(name + recording.SUFFIX)))
    with closing(frames):
        yield from watch(seen, setup, scanner.deck, look)


def _overlaid(frames: Iterable[Frame], scanner: Scanner, captions: list[str], path: Path) -> Frames:
    """Passes each frame on, and draws it once it has been scanned and refereed."""
    with closing(OverlayFilm(path)) as film:
        for frame in frames:
            try:
                yield frame
            finally:
                film.add(frame.t, with_stages(frame.picture, scanner.last, captions))


def _with_progress(source: Source, console: Console) -> Frames:
    with console.progress(source.length) as bar:
        for frame in source.frames():
            bar.update(min(frame.t, source.length or 0) - bar.n)
            yield frame
