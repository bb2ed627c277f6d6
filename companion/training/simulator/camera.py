"""Turns a choreography into sightings, as the scanner would from its film."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.rules import FULL_DECK
from companion.sightings import MOSTLY_SHOWN, Point, Probabilities, Seen, Showing, Sighting
from companion.training.chance import Chance
from companion.training.simulator.faults import Faults, vague
from companion.training.simulator.noise import Noise, SampledReading
from companion.training.simulator.stocks import ScriptedStocks
from companion.training.staging.choreography import Choreography
from companion.training.staging.paths import Flight, Path, Pose, Role
from companion.training.staging.scene import Place
from companion.training.staging.stage import REACH

CARD_WIDTH = 120
"""Pixels."""
FRAME = 0.1
LATE = 0.35
"""How often a card that could be sighted in a frame is not yet."""
_HALF_AN_ARM, _UNDER_A_PALM, _UNDER_A_FINGER = 1.0, 0.3, 0.8
"""Card widths from the line of an arm, and from its fingertips, to a card's middle."""
_LEAST_SHOWN = 0.35
_OWN_TRAIL = 0.3
_HELPING_ARM, _HELPED_CARD = (0.3, 1), (0.1, 0.5)
"""How much is traced of an arm that brings another's card, and of that card's own way."""
_JITTER = 0.02
"""Card widths by which an outline is off."""
_Hands = list[tuple[float, float, float, float, float]]
"""For each: its fingertips, the cosine and sine of its arm, and how far beyond the tips it hides a card."""


def corners_at(place: Place, size: float = 1) -> tuple[Point, ...]:
    corners = (
        place.moved(across * size / 2, down * size * 0.7) for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    )
    return tuple((CARD_WIDTH * (x + REACH[0]), CARD_WIDTH * (y + REACH[1])) for x, y, _ in corners)


@dataclass(eq=False)
class _Card:
    flight: Flight
    pose: Pose
    toucher: int | None
    """Whose hand was last at it."""
    is_unreadable: bool
    is_overlooked: bool
    size: float
    most_shown: float
    still_until: float = -math.inf
    shown: float = 1
    sighting: Sighting | None = None
    last_face: Sighting | None = None
    """Where it was last sighted, until the table there is bare."""
    reading: SampledReading | None = None
    """A misreading lasts until the card is moved, covered or uncovered."""


class ScriptedCamera:
    def __init__(self, play: Choreography, noise: Noise, faults: Faults, chance: Chance) -> None:
        self._play, self._stage, self._noise, self._faults, self._chance = play, play.stage, noise, faults, chance
        self._cards: list[_Card] = []
        self._stocks, self._t = ScriptedStocks(play.stage, faults, chance), 0.0
        self._fleeting: list[tuple[float, Sighting]] = []
        self._still_hands: dict[int, tuple[float, tuple[float, float, float, float, float]]] = {}
        self.roles: list[Role | None] = [None]
        """By the `track` of a sighting, its card's part in the game."""

    def frames(self) -> Iterator[Seen]:
        coming = sorted((each for each in self._stage.flights if each.card), key=lambda each: -each.path.times[0])
        every, lost, back = self._faults.blind_every, math.inf, 0.0
        for number in range(math.ceil((self._play.t + 1) / FRAME)):
            t = number * FRAME
            while coming and coming[-1].path.times[0] <= t:
                self._cards.append(self._card(coming.pop()))
            if every and t >= back:
                lost = t + every * self._chance.uniform(0.5, 1.5)
                back = lost + self._chance.scale(0.8, 8)
            sightings = self._sightings(t)
            yield Seen(t, sightings if t < lost else None)

    def _card(self, flight: Flight) -> _Card:
        chance, faults, role = self._chance, self._faults, flight.role
        spoilt, seat = faults.spoilt
        is_spoilt = role is not None and role.reveal in spoilt and seat in (None, role.seat)
        is_unreadable = chance.happens(faults.unreadable) or (is_spoilt and seat is None)
        is_overlooked = chance.happens(faults.overlooked) or (is_spoilt and seat is not None)
        size = 1 + chance.uniform(-1.7, 1.7) * faults.sizes
        most_shown = chance.uniform(0.5, 0.7) if chance.happens(faults.fingered) else 1
        return _Card(flight, flight.path.poses[0], flight.hand, is_unreadable, is_overlooked, size, most_shown)

    def _sightings(self, t: float) -> list[Sighting]:
        self._t, hands = t, [self._hand(*each, t) for each in enumerate(self._stage.hands)]
        self._stocks.follow(t, lambda place: _hiding(place, hands, only_moving=True))
        if self._move_cards(t):
            self._cover_cards(t)
        if self._chance.happens(self._faults.phantom):
            self._see_phantom(t)
        self._fleeting = [each for each in self._fleeting if t < each[0]]
        sightings = [sighting for _, sighting in self._fleeting]
        for card in [card for card in self._cards if card.shown >= _LEAST_SHOWN or card.last_face]:
            sightings += filter(None, [self._taken(card, t, hands), self._sighted(card, hands)])
        self._cards = [card for card in self._cards if t < card.flight.until or card.last_face]
        return sightings

    def _hand(self, number: int, path: Path, t: float) -> tuple[float, float, float, float, float]:
        if number not in self._still_hands or self._still_hands[number][0] <= t:
            (x, y, angle), until = path.at(t).place, path.still_until(t)
            beyond = _UNDER_A_FINGER if until <= t else _UNDER_A_PALM
            self._still_hands[number] = until, (x, y, math.cos(angle), math.sin(angle), beyond)
        return self._still_hands[number][1]

    def _move_cards(self, t: float) -> bool:
        """Whether any has come to rest or left it."""
        has_changed = False
        for card in [card for card in self._cards if card.still_until <= t]:
            pose, flight, rested = card.flight.path.at(t), card.flight, card.shown > 0
            card.still_until = min(flight.path.still_until(t), flight.until)
            has_changed |= rested or card.still_until > t
            if pose != card.pose or t >= flight.until:
                card.pose, card.sighting, card.reading = pose, None, None
                if pose.face_up > 0.5 and t < flight.until and self._chance.happens(self._faults.glimpse):
                    self._glimpse(card, t)
        return has_changed

    def _cover_cards(self, t: float) -> None:
        above: list[Place] = []
        for card in reversed(self._cards):
            place, rests = card.pose.place, card.still_until > t
            near = (math.dist(place[:2], other[:2]) / 1.1 for other in above)
            shown = min([1, *near]) * rests
            if rests and shown != card.shown:
                card.sighting, card.reading = None, None
            card.shown = shown
            above += [place] * (rests and card.pose.size == 1)

    def _sighted(self, card: _Card, hands: _Hands) -> Sighting | None:
        if card.shown < _LEAST_SHOWN or card.is_overlooked:
            return None
        hiding = _hiding(card.pose.place, hands)
        if hiding is not None:
            card.toucher, card.sighting = hiding if card.last_face else card.toucher, None
        elif not card.sighting and not self._chance.happens(LATE):
            card.sighting = self._read(card)
        return card.sighting

    def _read(self, card: _Card) -> Sighting | None:
        if card.pose.face_up < 0:
            return Sighting(corners_at(card.pose.place, card.pose.size), Showing.BACK)
        is_uncovered = card.shown > 0.9
        card.reading = card.reading or self._reading(card, is_uncovered=is_uncovered)
        if not card.reading.shown:
            return None
        shown = min(1 if is_uncovered else card.shown, card.reading.shown, card.most_shown)
        pose = card.pose._replace(size=card.pose.size * card.size)
        read, role, chance = card.reading.probabilities, card.flight.role, self._chance
        if card.shown < MOSTLY_SHOWN and chance.happens(self._faults.fragment):
            pose, shown = pose._replace(size=pose.size * chance.uniform(0.68, 0.92)), chance.uniform(0.6, 1)
            read = vague(chance)
        role = role and role._replace(is_laid=role.is_laid and card.shown >= MOSTLY_SHOWN)
        face = self._face(pose, read, shown, card.toucher, role)
        if role and card.toucher != role.seat and not card.last_face:
            arm, own = chance.uniform(*_HELPING_ARM), chance.uniform(*_HELPED_CARD)
            ways = zip(face.came_from or (), self._trail(role.seat), strict=True)
            face = replace(face, came_from=tuple(max(arm * first, own * second) for first, second in ways))
        card.last_face = face
        return face

    def _reading(self, card: _Card, *, is_uncovered: bool) -> SampledReading:
        chance, read_as = self._chance, card.flight.card
        assert read_as
        if not is_uncovered and chance.happens(self._faults.misread):
            read_as = chance.choice(FULL_DECK)
        reading = self._noise.reading(read_as, chance, is_uncovered=is_uncovered)
        return reading._replace(probabilities=vague(chance)) if card.is_unreadable else reading

    def _glimpse(self, card: _Card, t: float) -> None:
        chance, role = self._chance, card.flight.role
        reading = self._reading(card, is_uncovered=False)
        face = self._face(
            card.pose,
            reading.probabilities,
            chance.uniform(0.5, 1),
            card.toucher,
            role and role._replace(is_laid=False),
        )
        self._fleeting += [(t + FRAME * chance.choice([0.5, 0.5, 1.5, 2.5]), face)] * bool(reading.shown)

    def _see_phantom(self, t: float) -> None:
        chance = self._chance
        place = Place(*(chance.uniform(-0.9, 0.9) * reach for reach in REACH))
        face = self._face(Pose(place, size=chance.uniform(0.6, 1.3)), vague(chance), chance.uniform(0.4, 1), None, None)
        self._fleeting.append((t + chance.scale(FRAME, 5), face))

    def _face(self, pose: Pose, read: Probabilities, shown: float, hand: int | None, role: Role | None) -> Sighting:
        self.roles.append(role)
        corners = corners_at(
            pose.place.moved(self._chance.gauss(0, _JITTER), self._chance.gauss(0, _JITTER)), pose.size
        )
        came_from, piles = self._trail(hand), self._stocks.touches(self._t, self._trail)
        return Sighting(corners, Showing.FACE, read, shown, came_from=came_from, piles=piles, track=len(self.roles) - 1)

    def _taken(self, card: _Card, t: float, hands: _Hands) -> Sighting | None:
        """A report that the table is bare where the card was last sighted, once no hand or card is there."""
        face = card.last_face
        if not face or card.sighting:
            return None
        there = Place(face.middle[0] / CARD_WIDTH - REACH[0], face.middle[1] / CARD_WIDTH - REACH[1])
        if t < card.flight.until and math.dist(card.pose.place[:2], there[:2]) < 1:
            if card.still_until <= t:
                card.toucher = min(range(len(hands)), key=lambda hand: math.dist(hands[hand][:2], there[:2]))
            return None
        if _hiding(there, hands) is not None:
            return None
        card.last_face = None
        is_covered = any(each.shown and math.dist(each.pose.place[:2], there[:2]) < 1 for each in self._cards)
        if is_covered or self._chance.happens(self._faults.not_seen_bare):
            return None
        came_from, goal = self._trail(card.toucher), card.flight.place
        if (
            card.toucher is not None and math.dist(goal[:2], there[:2]) > 1
        ):  # The card leaves a fainter trail of its own.
            seat = min(
                range(len(self._stage.stocks)), key=lambda seat: math.dist(self._stage.stocks[seat][:2], goal[:2])
            )
            came_from = tuple(max(arm, own * _OWN_TRAIL) for arm, own in zip(came_from, self._trail(seat), strict=True))
        return Sighting(face.corners, Showing.TAKEN, came_from=came_from)

    def _trail(self, hand: int | None) -> tuple[float, ...]:
        hand = self._chance.randrange(len(self._stage.sides)) if hand is None else hand
        trail, traced = self._noise.came_from(self._stage.sides, hand, self._chance), self._faults.trails[hand]
        return tuple(each * traced for each in trail)


def _hiding(place: Place, hands: _Hands, *, only_moving: bool = False) -> int | None:
    """The hand that lies over a place, or moves at it."""
    for hand, (tip_x, tip_y, cos, sin, beyond) in enumerate(hands):
        if only_moving and beyond == _UNDER_A_PALM:
            continue
        x, y = place.x - tip_x, place.y - tip_y
        if abs(x * cos + y * sin) < _HALF_AN_ARM and y * cos - x * sin > -beyond:
            return hand
    return None
