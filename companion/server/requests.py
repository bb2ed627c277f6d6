"""Reads what a request says, and refuses what makes no sense."""

import json
from typing import Any

from flask import request

from companion.errors import N_, InputError
from companion.language import LANGUAGES, Language
from companion.match import Corrected, Counted, Revealed, Seated, Undone
from companion.match.typed import parse_cards
from companion.session.session import Request

LARGEST_BODY = 12 * 2**20
LARGEST_JSON = 16 * 2**10
LONGEST_ID = 100


def language() -> Language:
    chosen = request.cookies.get("language", "")
    asked = (tag[:2].lower() for tag in request.accept_languages.values())
    return Language(next((code for code in (chosen, *asked) if code in LANGUAGES), "en"))


def fields() -> dict[str, Any]:
    request.max_content_length = LARGEST_JSON
    try:
        parsed = json.loads(request.get_data() or "{}")
    except (ValueError, RecursionError):
        parsed = None
    if not isinstance(parsed, dict):
        raise InputError(N_("The request's body is not a JSON object. Send one, in UTF-8."))
    return parsed


def terms(body: dict[str, Any]) -> Request:
    name, after = body.get("id"), body.get("after")
    id_is_good = name is None or (type(name) in (str, int) and str(name).isprintable() and len(str(name)) <= LONGEST_ID)
    if not id_is_good or type(after) not in (int, type(None)):
        raise InputError(N_("Give “id” as a short text and “after” as an event's number, or leave them out."))
    return Request(None if name is None else str(name), after)


def revealed(body: dict[str, Any]) -> Revealed:
    cards = body.get("cards")
    if not isinstance(cards, list) or len(cards) > 9 or not all(card is None or type(card) is str for card in cards):
        raise InputError(N_("Give “cards” as a list with a card or null for each player."))
    return Revealed(parse_cards(["-" if card is None else card for card in cards]))


def counted(body: dict[str, Any]) -> Counted:
    counts = body.get("counts")
    if not isinstance(counts, list) or not all(type(count) is int for count in counts):
        raise InputError(N_("Give “counts” as a list with a whole number for each player."))
    return Counted(tuple(counts))


def mended(body: dict[str, Any]) -> Corrected | Undone:
    """With no cards, the reveal was no round at all."""
    number = body.get("event")
    if type(number) is not int:
        raise InputError(N_("Give “event” as the number of a reveal."))
    return Corrected(number, revealed(body).cards) if "cards" in body else Undone(number)


def seated(body: dict[str, Any], players: int) -> Seated:
    match body.get("spots"):
        case list(spots) if len(spots) == players and all(map(_is_point, spots)):
            return Seated(tuple((x, y) for x, y in spots))
    raise InputError(N_("Give “spots” as a list with x and y for each player."))


def _is_point(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(type(n) is int and 0 <= n < 10_000 for n in value)
