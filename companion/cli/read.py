"""`companion read`"""

import argparse
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from companion.camera.stills import read_photo
from companion.cli.console import Console
from companion.cli.photos import pictures_in
from companion.cli.recognizer import recognizer_from
from companion.errors import N_, CompanionError, InputError, reason_of
from companion.language import Language
from companion.pictures import Picture, encode_jpeg
from companion.sightings import Sighting
from companion.vision.overlay import annotated
from companion.vision.recognizer import Recognizer
from companion.vision.report import report


def run(arguments: argparse.Namespace, console: Console) -> int:
    recognizer, failed = recognizer_from(arguments), False
    found = list(_expanded(arguments.images))
    with console.progress(len(found)) as bar:
        for name, problem in found:
            if problem := problem or _print_cards(name, recognizer, arguments, console):
                failed = True
                if console.as_json:
                    console.result({"file": name, "error": console.language.explain(problem)}, "")
                else:
                    console.complain(InputError("{file}: {problem}", file=name, problem=problem))
            bar.update()
    return int(failed)


def _expanded(images: list[str]) -> Iterator[tuple[str, InputError | None]]:
    """Each file's name, or an argument and why it stands for none."""
    for argument in images:
        try:
            yield from ((name, None) for name in pictures_in(argument))
        except InputError as error:
            yield argument, error


def _print_cards(
    name: str, recognizer: Recognizer, arguments: argparse.Namespace, console: Console
) -> InputError | None:
    """Prints a photo's line, or gives the reason why the photo can't be opened."""
    try:
        picture = read_photo(Path(name))
    except InputError as error:
        return error
    sightings = recognizer.read(picture)
    line = {"file": name, **report(sightings)}
    if arguments.annotate or arguments.out:
        line["annotated"] = str(_save(annotated(picture, sightings), arguments.out or Path(), Path(name).stem))
    console.result(line, f"{name}: {'; '.join(_in_words(sightings, line, console.language))}")
    return None


def _in_words(sightings: list[Sighting], line: dict[str, object], language: Language) -> Iterator[str]:
    _ = language.gettext
    yield " ".join(seen.card.label for seen in sorted(sightings, key=lambda seen: seen.middle) if seen.card) or _(
        "no cards read"
    )
    parts = {
        "face_down": _("face down: {value}"),
        "unreadable": _("unreadable: {value}"),
        "jokers": _("jokers: {value}"),
        "annotated": _("drawn in {value}"),
    }
    yield from (text.format(value=line[key]) for key, text in parts.items() if line.get(key))


def _save(picture: Picture, folder: Path, stem: str) -> Path:
    """Writes a drawing under an unused name, since two photos may share theirs, and returns its path."""
    paths = (folder / f"{stem}.seen{'' if number == 1 else number}.jpg" for number in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(path for path in paths if not path.exists())
        path.write_bytes(encode_jpeg(picture))
    except OSError as error:
        message = N_("Can't write into {path}: {reason}. Choose another folder with --out.")
        raise CompanionError(message, path=folder, reason=reason_of(error)) from error
    return path
