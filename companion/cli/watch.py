"""`companion watch`"""

import argparse
from collections.abc import Iterator

import cv2

from companion.camera.sources import Frame, Source, open_source
from companion.cli.arguments import setup_from
from companion.cli.calls import print_move, stamp, timed
from companion.cli.console import Console
from companion.cli.sight import eye_from
from companion.match import Match
from companion.session.watching import watch
from companion.speech import Announcer
from companion.vision.scanner import Scanner


def run(arguments: argparse.Namespace, console: Console) -> int:
    cv2.setNumThreads(1)
    setup = setup_from(arguments, console.language)
    source = open_source(arguments.source)
    announcer = Announcer(console.language, setup.players)
    for t, news in watch(_with_progress(source, console), Scanner(eye_from(arguments)), setup):
        if isinstance(news, Match):
            print_move(console, news, t)
        else:
            words = announcer.doubt(news)
            console.result(timed(t, {"doubt": news.trouble, "seat": news.seat, "message": words}), stamp(t) + words)
    return 0


def _with_progress(source: Source, console: Console) -> Iterator[Frame]:
    with console.progress(source.length) as bar:
        for frame in source.frames():
            bar.update(min(frame.t, source.length or 0) - bar.n)
            yield frame
