"""The ways to extend a hypothesis by one observation. Each is a move of a card between a stock, the pot and aside."""

import math
from collections.abc import Iterator

from companion.rules import FULL_DECK
from companion.table import cues
from companion.table.cues import Arrival
from companion.table.hypotheses import Hypothesis, Laid, Reveal, Round
from companion.table.parameters import ALWAYS, READING
from companion.table.position import CARD
from companion.table.tracking import Left

PLAYED, OWNER, BEGINS, JOINS = "played", "whose", "begins a reveal", "joins a reveal"
SEEN_AGAIN, IN_POT, STAYS_ASIDE = "seen again", "still in the reveal", "still aside"
TURNED_UP, SOMETHING_ELSE = "turned up in the pot", "something else"
GONE_BACK, GONE_BACK_UNSEEN = "put back", "put back unseen"
MISSED, TAKEN_UNFINISHED, UNSEEN = "a card was missed", "taken unfinished", "a round passed"
OUTCOME, TAKEN, PILE_TAKEN, WAITING = "outcome", "taken", "a pile was taken unwon", "waiting"


def after_arrival(hypothesis: Hypothesis, arrival: Arrival, least: float) -> Iterator[Hypothesis]:
    """Every way to explain a card that has come, but for those that begin with a score below `least`."""
    track = arrival.arrived.track
    yield hypothesis.moved(SOMETHING_ELSE, arrival.something_else(hypothesis)).setting_aside(track)
    yield from _seen_again(hypothesis, arrival)
    if arrival.lay_there(hypothesis.reveal.position):
        return
    for start in (each for each in _starts(hypothesis, arrival, least) if each.score > least):
        position = start.reveal.position
        if len(start.turned_up) < position.face_down:
            turned = start.moved(TURNED_UP, arrival.turned_up(start))
            turned = turned.moved(CARD, position.hidden_whereabouts(FULL_DECK[arrival.arrived.likeliest]))
            yield turned._replace(turned_up=(*start.turned_up, arrival.arrived))
        yield from _played(start, arrival)
        if not start.reveal.laid and (unseen := arrival.unseen(position)):
            yield from _played(start.moved(UNSEEN, unseen).ended(Round(start.reveal, track)), arrival)


def after_leaving(hypothesis: Hypothesis, left: Left) -> Iterator[Hypothesis]:
    """Every way to explain that a card has gone from its place."""
    reveal, position, track = hypothesis.reveal, hypothesis.reveal.position, left.arrival.track
    trails, laid, last = position.habits.trails(left.went_to), reveal.holding(track), position.last_call
    if laid and reveal.is_whole:
        yield hypothesis._replace(taken_by=(*hypothesis.taken_by, trails)[: len(reveal.laid)])
    elif laid and laid.views[-1].track == track:
        going_back = cues.going_back(position.habits, laid, trails)
        yield hypothesis.moved(GONE_BACK, going_back, reveal.replacing(laid)).setting_aside(track)
        missed = {ALWAYS: 1, "the picture was lost meanwhile": left.was_blind}
        yield hypothesis.moved(TAKEN_UNFINISHED, missed).ended(reveal.missed)
    elif last and (_is_of(left, hypothesis) or any(each.track == track for each in hypothesis.turned_up)):
        late = {"the next reveal was whole by then": -(reveal.is_whole and last.winner is not None)}
        yield hypothesis.moved(TAKEN, cues.taking(Reveal(position), last, trails) | late)
        if last.winner is None and reveal.laid and not reveal.is_whole:
            yield hypothesis.moved(PILE_TAKEN, {ALWAYS: 1}).ended(reveal.missed)
    else:
        yield hypothesis


def after_waiting(hypothesis: Hypothesis, t: float) -> list[tuple[Hypothesis, Round | None]]:
    """With the time in which nothing has come weighed in, and for a whole reveal with each of its outcomes."""
    if (reveal := hypothesis.reveal).is_whole:
        return list(_outcomes(hypothesis))
    return [(hypothesis.moved(WAITING, cues.waiting(reveal, t)) if reveal.laid else hypothesis, None)]


def _outcomes(hypothesis: Hypothesis) -> Iterator[tuple[Hypothesis, Round]]:
    for ending in hypothesis.reveal.endings:
        ended = hypothesis.moved(OUTCOME, {READING: math.log(ending.chance)})
        for trails in hypothesis.taken_by:
            ended = ended.moved(TAKEN, cues.taking(hypothesis.reveal, ending.call, trails))
        yield ended, ending


def _starts(hypothesis: Hypothesis, arrival: Arrival, least: float) -> Iterator[Hypothesis]:
    """The states with room for another card: as it is, or after a move that was not seen."""
    reveal = hypothesis.reveal
    if reveal.is_whole:
        yield from (each.ended(ending) for each, ending in _outcomes(hypothesis) if each.score > least)
        return
    yield hypothesis
    for laid in reveal.laid:
        if gone_back := arrival.gone_back(reveal, laid):
            without = hypothesis.moved(GONE_BACK_UNSEEN, gone_back, reveal.replacing(laid))
            yield without.setting_aside(laid.views[-1].track)
    if reveal.laid and (missed := hypothesis.moved(MISSED, arrival.missed(reveal))).score > least:
        yield missed.ended(reveal.missed)


def _played(start: Hypothesis, arrival: Arrival) -> Iterator[Hypothesis]:
    reveal, position, arrived = start.reveal, start.reveal.position, arrival.arrived
    if not reveal.owed or arrival.is_buried(reveal):
        return
    timing = (JOINS, arrival.joining(reveal)) if reveal.laid else (BEGINS, arrival.beginning(position))
    played, likelihoods = start.moved(PLAYED, arrival.playing(start)).moved(*timing), arrived.likelihoods
    for laid in reveal.laid:
        likelihoods = likelihoods * (1 + position.parameters.misread - laid.chances)
    for seat in dict.fromkeys(reveal.owed):
        chances, card = position.identify(seat, likelihoods)
        owner, example = arrival.owner(reveal, seat)
        laid = Laid(seat, (arrived,), arrived.reading, chances, example)
        yield played.moved(OWNER, owner).moved(CARD, card, Reveal(position, (*reveal.laid, laid)))


def _seen_again(hypothesis: Hypothesis, arrival: Arrival) -> Iterator[Hypothesis]:
    reveal, arrived = hypothesis.reveal, arrival.arrived
    parameters, old = reveal.position.parameters, []
    for track, link in arrival.links.items():
        if not (laid := reveal.holding(track)):
            old.append((parameters.score(SEEN_AGAIN, link), track))
            continue
        reading = laid.reading.joined(arrived.reading)
        chances, _ = reveal.position.identify(laid.seat, reading.likelihoods(parameters))
        views = (laid.views[0], *laid.views[1:][-parameters.reach :], arrived)
        again = Laid(laid.seat, views, reading, chances, laid.example)
        yield hypothesis.moved(SEEN_AGAIN, link).moved(IN_POT, {ALWAYS: 1}, reveal.replacing(laid, again))
    if old:
        _, track = max(old)
        seen = hypothesis.moved(SEEN_AGAIN, arrival.links[track] | arrival.untaken(reveal))
        yield seen.moved(STAYS_ASIDE, {ALWAYS: 1}).setting_aside(arrived.track) if track in seen.aside else seen


def _is_of(left: Left, hypothesis: Hypothesis) -> bool:
    """Whether the card that has left is of the last reveal, and was still where it was played."""
    position = hypothesis.reveal.position
    if hypothesis.rounds and left.arrival.track in hypothesis.rounds[-1].tracks:
        return True
    return left.arrival.likeliest in position.last_cards and position.from_last_reveal(left.arrival.sighting) < 1
