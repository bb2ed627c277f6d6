"""What the program has saved besides the games, for a parent to see and delete; and the report."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
from flask import Blueprint, Response, request

from companion import files, logs
from companion.language import Language
from companion.server import requests
from companion.server.access import from_laptop
from companion.server.report import report
from companion.server.services import Services
from companion.server.views import Json
from companion.session.recordings import FILM_SUFFIX
from companion.store import set_aside
from companion.vision.deck import deck_files


class _Key(msgspec.Struct):
    kind: str
    name: str


class _Item(NamedTuple):
    key: _Key
    title: str
    paths: Sequence[Path]
    delete: Callable[[], None]


def routes(services: Services) -> Blueprint:
    api = Blueprint("saved", __name__, url_prefix="/api/page")

    @api.after_app_request
    def note_browser(response: Response) -> Response:
        if request.path == "/" and response.status_code == 200:
            services.browsers.note(request.user_agent.string, is_laptop=from_laptop())
        return response

    @api.get("/saved")
    def saved() -> Json:
        listed = filter(None, map(_listed, _items(services, requests.language())))
        return {"folder": str(services.data), "items": list(listed)}

    @api.post("/saved/delete")
    def delete() -> Json:
        """What is not in the list is gone already."""
        asked = requests.body(_Key)
        if item := next((item for item in _items(services, requests.language()) if item.key == asked), None):
            try:
                item.delete()
            except OSError as error:
                raise files.unwritable(services.data, error) from error
        return {}

    @api.get("/report")
    def download_report() -> Response:
        packed = report(services, with_recording=request.args.get("recording") == "1")
        headers = {"Content-Disposition": f"attachment; filename=card-companion-report-{date.today()}.zip"}
        return Response(packed, mimetype="application/zip", headers=headers)

    return api


def _items(services: Services, language: Language) -> Iterator[_Item]:
    _, data = language.gettext, services.data

    def forget_name(name: str) -> None:
        services.recorded_names.forget(name)
        services.voice_changed()

    def delete_deck(name: str) -> None:
        services.decks.delete(name)
        services.session.report("deck", None)
        services.decks_changed()

    for name, paths in services.recordings.files().items():
        has_film = any(path.suffix == FILM_SUFFIX for path in paths)
        title = _("A recording of play, with pictures") if has_film else _("A recording of play")
        yield _Item(_Key("recording", name), title, paths, partial(services.recordings.delete, name))
    for name in sorted(services.recorded_names.wavs()):
        title, path = _("A recorded name: {name}", name=name), services.recorded_names.path_of(name)
        yield _Item(_Key("name", name), title, [path], partial(forget_name, name))
    for name in (*deck_files.names(data), ""):
        title = _("A taught deck: {name}", name=name) if name else _("Pictures of the ordinary deck's cards")
        yield _Item(_Key("deck", name), title, [deck_files.path_of(data, name or None)], partial(delete_deck, name))
    for path in set_aside.all_in(data):
        yield _Item(_Key("damaged", path.name), _("A damaged file: {name}", name=path.name), [path], path.unlink)
    yield _Item(_Key("log", ""), _("The program's log"), logs.files_in(data), partial(logs.clear, data))


def _listed(item: _Item) -> Json | None:
    """`None` if it has no files, or only an emptied log."""
    with suppress(FileNotFoundError):
        facts = [path.stat() for path in item.paths]
        if (size := sum(each.st_size for each in facts)) or (facts and item.key.kind != "log"):
            modified = datetime.fromtimestamp(max(each.st_mtime for each in facts)).astimezone().isoformat()
            return msgspec.structs.asdict(item.key) | {"title": item.title, "bytes": size, "modified": modified}
    return None
