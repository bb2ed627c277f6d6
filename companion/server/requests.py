"""Reads what a request says, and refuses what makes no sense."""

import json
from typing import Annotated, Any, TypeVar

import msgspec
from flask import request

from companion.decoding import decoded
from companion.errors import N_, InputError
from companion.language import LANGUAGES, Language
from companion.match import Setup
from companion.match.typed import JOINER, parse_cards
from companion.rules import Cards, Game
from companion.server.limits import DEEPEST_JSON, LARGEST_JSON, LONGEST_ID
from companion.session.session import Request

T = TypeVar("T")


class _Terms(msgspec.Struct):
    id: Annotated[str, msgspec.Meta(max_length=LONGEST_ID, pattern="^[^\ud800-\udfff]*$")] | int | None = None
    after: int | None = None


class _Cards(msgspec.Struct):
    cards: Annotated[list[str | Annotated[list[str], msgspec.Meta(max_length=9)] | None], msgspec.Meta(max_length=9)]


def language() -> Language:
    chosen = request.cookies.get("language", "")
    asked = (tag[:2].lower() for tag in request.accept_languages.values())
    return Language(next((code for code in (chosen, *asked) if code in LANGUAGES), "en"))


def camera() -> object:
    return request.headers.get("X-Camera", request.remote_addr)


def body(kind: type[T]) -> T:
    """The JSON body as that type. Fields that the type does not name are ignored."""
    return decoded(_json(), kind)


def terms() -> Request:
    """The `id` and `after` that any body may carry."""
    given = body(_Terms)
    return Request(None if given.id in (None, "") else str(given.id), given.after)


def setup() -> Setup:
    return Setup.from_json(_json())


def cards(game: Game) -> Cards:
    """A reveal of this game. Each seat has a card, a list of cards, or null."""
    seats = body(_Cards).cards
    game.check_seats(len(seats))
    return parse_cards(
        ["-" if each is None else each if isinstance(each, str) else JOINER.join(each) for each in seats]
    )


def value(name: str, *kinds: type) -> Any:
    return getattr(body(msgspec.defstruct("Body", [(name, kinds[0])])), name)


def _json() -> dict[str, Any]:
    request.max_content_length = LARGEST_JSON
    try:
        # Unlike msgspec, this reads the UTF-16 and the byte-order marks that Windows' tools send.
        parsed = msgspec.convert(json.loads(request.get_data() or "{}"), dict[str, Any])
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise InputError(N_("The request's body is not a JSON object. Send one, in UTF-8.")) from error
    if _is_deeper(parsed, DEEPEST_JSON):
        raise InputError(N_("The request's body is nested too deeply. Use up to {limit} levels."), limit=DEEPEST_JSON)
    return parsed


def _is_deeper(parsed: object, levels: int) -> bool:
    if not isinstance(parsed, dict | list):
        return False
    parts = parsed.values() if isinstance(parsed, dict) else parsed
    return levels == 0 or any(_is_deeper(part, levels - 1) for part in parts)
