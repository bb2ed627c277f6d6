"""The page on which a television types its code, and the laptop's side of that."""

import msgspec
from flask import Blueprint, make_response, redirect, render_template, request
from werkzeug import Response

from companion.server import requests
from companion.server.access import give_ticket, require_laptop
from companion.server.limits import LARGEST_JSON
from companion.server.pairing import TELEVISION
from companion.server.services import Services
from companion.server.television import CODE_SECONDS
from companion.server.views import Json

_CLAIM = "companion_claim"


class _Decision(msgspec.Struct):
    yes: bool


def routes(services: Services) -> Blueprint:
    api, televisions = Blueprint("television", __name__), services.televisions

    def gate(*, is_waiting: bool = False, is_refused: bool = False) -> Response:
        chosen = requests.language()
        shown = {"is_waiting": is_waiting, "is_refused": is_refused, "language": chosen.code}
        return make_response(render_template("television.html", _=chosen.gettext, **shown), 403 if is_refused else 200)

    @api.get("/tv")
    def wait() -> Response:
        claim = request.cookies.get(_CLAIM, "")
        if not televisions.redeem(claim):
            return gate(is_waiting=televisions.is_waiting(claim))
        response = give_ticket(redirect("/", 303), services.pairing.issue_ticket(TELEVISION))
        services.pairing_changed()
        return response

    @api.post("/tv")
    def ask() -> Response:
        request.max_content_length = LARGEST_JSON
        was_open = televisions.invitation
        claim = televisions.ask(request.form.get("code", ""), request.remote_addr or "")
        if was_open:
            services.pairing_changed()
        if not claim:
            return gate(is_refused=True)
        response = redirect("/tv", 303)
        response.set_cookie(_CLAIM, claim, CODE_SECONDS, secure=True, httponly=True, samesite="Lax")
        return response

    @api.post("/api/page/television/invite")
    def invite() -> Json:
        require_laptop()
        televisions.invite()
        services.pairing_changed()
        return {}

    @api.post("/api/page/television/decide")
    def decide() -> Json:
        require_laptop()
        televisions.decide(yes=requests.body(_Decision).yes)
        services.pairing_changed()
        return {}

    return api
