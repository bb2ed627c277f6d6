"""Past games: the list, each one's story, its export and its deletion."""

from flask import Blueprint, Response, request

from companion.errors import N_
from companion.match import Match
from companion.match.export import as_text
from companion.match.spreadsheet import as_csv
from companion.server import requests, stories
from companion.server.services import Services
from companion.server.views import Json
from companion.session.errors import NoGameError

_GAME = "/<int(max=9007199254740991):start>"


def routes(services: Services) -> Blueprint:
    api, session = Blueprint("history", __name__, url_prefix="/api/page/games"), services.session

    def past(start: int) -> Match:
        state = session.state()
        if state.match and state.match.start == start and not state.demo:
            return state.match
        if match := session.history.past(start):
            return match
        raise NoGameError(N_("That game has been deleted. Open the list again."))

    @api.get("")
    def games() -> Json:
        before = request.args.get("before", type=int)
        return stories.games(session.history.listing(before=before), before)

    @api.get(_GAME)
    def story(start: int) -> Json:
        return stories.story(past(start), requests.language())

    @api.get(_GAME + ".<any(txt, csv):kind>")
    def export(start: int, kind: str) -> Response:
        match, language = past(start), requests.language()
        # Excel needs the byte-order mark for Cyrillic names.
        contents = (as_text(match) if kind == "txt" else as_csv(match, language.code)).encode("utf-8-sig")
        headers = {"Content-Disposition": f"attachment; filename=game-{start}.{kind}"}
        return Response(contents, mimetype="text/plain" if kind == "txt" else "text/csv", headers=headers)

    @api.post(_GAME + "/delete")
    def delete(start: int) -> Json:
        services.roster.delete_game(start)
        services.voice_changed()
        return {}

    return api
