"""What children and their helpers do besides playing by the rules, built from the stage's acts.

Each kind runs up to its `yield` before a reveal's cards are laid, and to its end before they are taken.
"""

import math
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, pairwise

from companion.rules import Card
from companion.rules.calls import hands_of
from companion.training.dealer import Played
from companion.training.staging.choreography import Choreography, Conduct
from companion.training.staging.habits import Habits
from companion.training.staging.paths import Flight, Pose, Role
from companion.training.staging.scene import Place
from companion.training.staging.stage import REACH

KINDS: dict[str, Conduct] = {}
Doing = Iterator[None]
_RARER = {"spread": 0.1, "browse": 0.25, "admire": 0.3, "stuck": 0.3, "show-off": 0.5, "peek": 0}
"""Against the other kinds. A family that peeks does so after most wars instead."""


def perform(
    play: Choreography,
    rounds: Iterable[tuple[Played, Habits]],
    kinds: Mapping[str, float],
    unseen: Container[int] = (),
    wrong_way: Container[int] = (),
) -> None:
    """Stages a game. `kinds` says how often each comes. The reveals that are unseen or misgiven are counted from 1."""
    for number, (now, upcoming) in enumerate(pairwise(chain(rounds, [None])), 1):
        assert now
        played, habits = now
        chosen = [KINDS[kind] for kind, often in kinds.items() if play.chance.happens(often * _RARER.get(kind, 1))]
        chosen = [peek] if "peek" in kinds and _has_hidden_cards(played) and play.chance.happens(0.7) else chosen
        if number in unseen:
            play.pass_unseen(played)
            continue
        conduct, following = play.chance.choice(chosen) if chosen else None, upcoming and upcoming[0]
        play.act(played, habits, conduct, None if number + 1 in unseen else following, wrong_way=number in wrong_way)


def _has_hidden_cards(played: Played) -> bool:
    return played.call.winner is not None and any(played.face_down)


def _kind(conduct: Conduct) -> Conduct:
    KINDS[conduct.__name__.replace("_", "-")] = conduct
    return conduct


@_kind
def peek(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """A war's face-down cards are turned up, to see what was won."""
    yield
    hidden = [(seat, each) for seat, pile in enumerate(play.piles) for each in pile if each.path.last.face_up < 0]
    start, by_winner, is_on_top = play.t, play.chance.happens(0.4), play.chance.happens(0.25)
    looked_at = play.chance.choice([1, len(hidden), len(hidden)]) * (played.call.winner is not None)
    for seat, flight in play.chance.sample(hidden, len(hidden))[:looked_at]:
        hand = played.call.winner if by_winner and played.call.winner is not None else seat
        place = _near(play, play.piles[seat][-1].place, 0.2) if is_on_top else _free_place(play, flight.place)
        play.t = max(play.t, _shift(play, hand, flight, Pose(place), play.t if by_winner else start))
        _wait(play, 0, 0.8)
    _wait(play, 0.3, 2)


@_kind
def too_soon(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """The next card is turned up before the round is taken, and put back."""
    yield
    if upcoming and (turn := _plain_turn(play, upcoming)):
        seat, card = turn
        role = Role(len(play.truth), seat, is_laid=False)
        _put_back(play, seat, _lay(play, seat, card, _early_place(play, played, seat), role))


@_kind
def eager(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """The next card is turned up before the round is taken, and waits."""
    yield
    if (
        upcoming
        and (turn := _plain_turn(play, upcoming))
        and not (played.game.has_piles and played.call.winner is not None)
    ):
        seat, card = turn
        play.early[card] = _lay(play, seat, card, _early_place(play, played, seat), Role(len(play.truth), seat))
        _wait(play, 0.1, 1.5)


@_kind
def second_try(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """A poor card goes back before the others have laid, and another is turned up."""
    if (turn := _plain_turn(play, played)) and not play.early and (poor := _from_stock(play, played, turn[0], 1)):
        role = Role(len(play.truth), turn[0], is_laid=False, counts=False)
        _put_back(play, turn[0], _lay(play, turn[0], poor[0], play.place_for(turn[0]), role))
    yield


@_kind
def helper(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """One child lays and takes for all."""
    play.hand_of = [0] * len(play.seats)
    play.habits = replace(play.habits, finger_on=False)
    yield


@_kind
def grown_up(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """A bystander points at the cards, and sweeps them to the winner."""
    yield
    hand = len(play.stage.hands) - 1
    for flight in _tops(play):
        play.t = play.stage.cover(hand, flight.place, play.t, play.chance.uniform(0.1, 0.8))
    play.hand_of = [hand] * len(play.seats)


@_kind
def in_air(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """Cards are held above the table, and dropped only to be taken."""
    yield
    start = play.t
    for seat, pile in enumerate(play.piles):
        if pile and pile[-1].role and not played.game.has_piles:
            play.t = max(play.t, _shift(play, seat, pile[-1], Pose(_near(play, pile[-1].place, 0.35)), start))
    _wait(play, 0.2, 0.6)


@_kind
def show_off(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """A card from the stock is held out to the others, and put back."""
    seat, stage = play.chance.randrange(len(play.seats)), play.stage
    for card in _from_stock(play, played, seat, 1) if not play.early else ():
        flight, t = stage.take(seat, seat, card, play.t, Role(len(play.truth), seat, is_laid=False, counts=False))
        place = _between(stage.stocks[seat], Place(0, 0), play.chance.uniform(0.2, 0.8))
        t = stage.show(seat, flight, t, place, play.chance.uniform(1.05, 1.5), play.chance.uniform(0.4, 2.5))
        play.t = stage.put_away(seat, flight, seat, t)
    yield


@_kind
def stuck(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """Two cards come off the stock together, and the lower one is put back."""
    if (turn := _plain_turn(play, played)) and not play.early and (extra := _from_stock(play, played, turn[0], 1)):
        (seat, card), place = turn, play.place_for(turn[0])
        role = Role(len(play.truth), seat, is_laid=False, counts=False)
        lower, t = play.lay(seat, extra[0], play.t, Pose(_near(play, place, 0.7)), role)
        path = replace(lower.path, times=[*lower.path.times], poses=[*lower.path.poses[:-1], Pose(place)])
        play.stage.flights.append(upper := Flight(card, path, hand=seat, role=Role(len(play.truth), seat)))
        play.early[card], play.t = upper, play.stage.withdraw(seat, t)
        _put_back(play, seat, lower)
    yield


@_kind
def hesitate(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """A card is laid, taken back, and laid again."""
    if turn := _plain_turn(play, played):
        role = Role(len(play.truth), turn[0], is_laid=False)
        if not play.early:
            _put_back(play, turn[0], _lay(play, *turn, play.place_for(turn[0]), role))
    yield


@_kind
def dropped(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """A card falls face up on the way, and is pushed into place."""
    if turn := _plain_turn(play, played):
        (seat, card), place = turn, play.place_for(turn[0], [each.place for each in play.early.values()])
        fallen = _near(play, _between(play.stage.stocks[seat], place, play.chance.uniform(0.1, 0.6)), 1)
        flight = _lay(play, seat, card, fallen, Role(len(play.truth), seat, is_laid=False))
        _wait(play, 0.3, 1.5)
        play.t = _shift(play, seat, flight, Pose(place), play.t)
        play.early[card] = play.stage.flights[-1]
        play.early[card].role = Role(len(play.truth), seat)
    yield


@_kind
def dawdle(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """One card lies there for a long time before the others come."""
    if turn := _plain_turn(play, played):
        place = play.place_for(turn[0], [each.place for each in play.early.values()])
        play.early[turn[1]] = _lay(play, *turn, place, Role(len(play.truth), turn[0]))
        if play.chance.happens(0.5):
            play.t = play.stage.cover(turn[0], place, play.t, play.chance.uniform(0.5, 4))
    play.t += play.chance.scale(2, 15)
    yield


@_kind
def browse(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """A player looks through their stock, turning cards up beside it."""
    seat = play.chance.randrange(len(play.seats))
    beside = _between(play.stage.stocks[seat], Place(0, play.chance.choice([-4, 4])), 0.3)
    cards = _from_stock(play, played, seat, play.chance.randint(2, 6))
    _gather(play, seat, [_lay(play, seat, card, _near(play, beside, 0.2)) for card in cards])
    yield


@_kind
def spread(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """Cards are laid out face up in rows, or fanned out at once, and gathered again."""
    chance, seat = play.chance, play.chance.randrange(len(play.seats))
    if not any(play.piles) and not play.early:
        cards, step = _from_stock(play, played, seat, chance.randint(6, 14)), chance.choice([0.6, 1.15])
        places = [Place(-2.6 + step * (n % 6), -1.5 + 1.5 * (n // 6)) for n in range(len(cards))]
        if cards and chance.happens(0.5):
            first, t = play.lay(seat, cards[0], play.t, Pose(places[0]))
            flights, play.t = [first], play.stage.withdraw(seat, t)
            for card, place in zip(cards[1:], places[1:], strict=True):
                path = replace(first.path, times=[*first.path.times], poses=[*first.path.poses[:-1], Pose(place)])
                flights.append(Flight(card, path, hand=seat))
            play.stage.flights += flights[1:]
        else:
            flights = [_lay(play, seat, card, place) for card, place in zip(cards, places, strict=True)]
        _gather(play, seat, flights)
    yield


@_kind
def compare(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """The cards are pushed about to compare them, and may change places."""
    yield
    tops, hand = _tops(play), _any_hand(play)
    for flight, other in (
        zip(tops, [each.place for each in tops[::-1]], strict=True) if not played.game.has_piles else ()
    ):
        place = _near(play, _between(flight.place, other, play.chance.choice([0.3, 1])), 0.2)
        play.t = _shift(play, hand, flight, Pose(place), play.t)
    _wait(play, 0.3, 2)


@_kind
def trophy(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """The winner waves the winning card, and lays it down again."""
    yield
    if (seat := played.call.winner) is not None and play.piles[seat]:
        back = _near(play, play.piles[seat][-1].place, 0.1 if played.game.has_piles else 0.7)
        flight, t = _pick_up(play, seat, play.piles[seat][-1], play.t)
        for _ in range(play.chance.randint(1, 3)):
            size, seconds = play.chance.uniform(1.1, 1.8), play.chance.uniform(0.1, 1)
            t = play.stage.show(seat, flight, t, _near(play, back, 1.3), size, seconds)
        play.t = play.stage.withdraw(seat, play.stage.move(seat, flight, t, Pose(back)))
        _wait(play, 0.2, 1.5)


@_kind
def sulk(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """A loser turns the card face down or pulls it back, and is made to lay it again."""
    yield
    losers = [seat for seat, pile in enumerate(play.piles) if pile and seat != played.call.winner]
    if played.call.winner is not None and losers:
        seat = play.chance.choice(losers)
        place = play.piles[seat][-1].place
        away = _between(place, play.stage.stocks[seat], play.chance.choice([0, 0.9]))
        play.t = _shift(play, seat, play.piles[seat][-1], Pose(away, -1), play.t)
        _wait(play, 0.5, 4)
        play.t = _shift(play, seat, play.piles[seat][-1], Pose(_near(play, place, 0.2)), play.t)
        _wait(play, 0.3, 1)


@_kind
def hand_over(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """A loser pushes the cards across to the winner."""
    yield
    if played.call.winner is not None:
        play.hand_of[played.call.winner] = (played.call.winner + 1) % len(play.seats)


@_kind
def one_by_one(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """The winner takes the cards singly, which brings those below to light."""
    yield
    if (winner := played.call.winner) is not None:
        for seat in play.cleared_by(played):
            for _ in range(min(len(play.piles[seat]), 3)):
                flight, t = play.stage.pick_up(winner, play.piles[seat].pop(), play.t)
                play.t = play.stage.put_away(winner, flight, winner, t)
                _wait(play, 0, 1)


@_kind
def left_lying(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """The winner only pulls the cards a little nearer, and takes them with a later round."""
    yield
    winner = played.call.winner
    if winner is not None and not played.game.has_piles and played.game.stocks[winner] > played.call.taken + 2:
        x, y = play.seats[winner].direction
        aside, share = Place(2 * x + 1.5 * y, 1.7 if x else 1.6 * y), play.chance.uniform(0.7, 1)
        for flight in [each for pile in play.piles for each in pile]:
            place = _near(play, _between(flight.place, aside, share), 0.3)
            flight.path.move(
                play.t + play.stage.pace, play.t + 2 * play.stage.pace, flight.path.last._replace(place=place)
            )
            play.heaps[winner].append(flight)
        play.stage.reach(winner, play.t, play.t + play.stage.pace, Place(0, 0))
        play.t = play.stage.cover(winner, aside, play.t + play.stage.pace, 0)
        play.piles = [[] for _ in play.seats]


@_kind
def admire(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """The cards that were just won are brought out again, and laid on the table."""
    last = play.truth[-1].call if play.truth else None
    if last and last.winner is not None and not any(play.piles) and not any(play.heaps) and not play.early:
        cards = [card for card in last.cards if card and card in played.stocks[last.winner]]
        places = (_free_place(play, play.place_for(last.winner)) for _ in cards)
        _gather(play, last.winner, [_lay(play, last.winner, *each) for each in zip(cards, places, strict=True)])
    yield


@_kind
def fiddle(play: Choreography, played: Played, upcoming: Played | None) -> Doing:
    """Any hand does any act to any card that lies there."""
    yield
    chance, stage = play.chance, play.stage
    for _ in range(chance.randint(1, 4)):
        hand, flight = _any_hand(play), chance.choice(_tops(play))
        home = _near(play, flight.place, 0.1 if played.game.has_piles else 0.6)
        flight, t = _pick_up(play, hand, flight, play.t)
        match chance.randrange(3):
            case 0:
                t = stage.show(hand, flight, t, _near(play, home, 1), chance.uniform(1.1, 2), chance.uniform(0, 1))
            case 1:
                pose = Pose(_near(play, home, 1.2), chance.choice([-1, 1]))
                t = stage.withdraw(hand, stage.move(hand, flight, t, pose)) + chance.uniform(0, 1.5)
                flight, t = _pick_up(play, hand := _any_hand(play), flight, t)
        play.t = stage.withdraw(hand, stage.move(hand, flight, t, Pose(home)))
        _wait(play, 0, 1)


def _plain_turn(play: Choreography, played: Played) -> tuple[int, Card] | None:
    """A player who has only to turn up a card from the stock in this reveal, and that card."""
    hands = enumerate(hands_of(played.new, len(play.seats)))
    turns = [(seat, hand[0]) for seat, hand in hands if hand and hand[0] not in play.early]
    on_the_table = {each.card for pile in (*play.piles, *play.heaps) for each in pile}
    turns = [(seat, card) for seat, card in turns if card not in on_the_table]
    is_plain = len(turns) > 1 and not any(played.face_down) and not any(played.turned_over)
    return play.chance.choice(turns) if is_plain else None


def _from_stock(play: Choreography, played: Played, seat: int, count: int) -> list[Card]:
    """Cards that stay in a player's stock through this reveal: the topmost, or any."""
    on_the_table = {each.card for pile in (*play.piles, *play.heaps) for each in pile} | {*played.call.cards}
    cards = [card for card in played.stocks[seat] if card not in on_the_table]
    return cards[:count] if play.chance.happens(0.5) else play.chance.sample(cards, min(count, len(cards)))


def _lay(play: Choreography, seat: int, card: Card, place: Place, role: Role | None = None) -> Flight:
    flight, t = play.lay(seat, card, play.t, Pose(place), role)
    play.t = play.stage.withdraw(play.hand_of[seat], t)
    return flight


def _put_back(play: Choreography, seat: int, flight: Flight) -> None:
    _wait(play, 0.2, 2)
    flight, t = play.stage.pick_up(seat, flight, play.t)
    play.t = play.stage.put_away(seat, flight, seat, t)
    _wait(play, 0, 1)


def _gather(play: Choreography, seat: int, flights: list[Flight]) -> None:
    """Sweeps cards into a stock, after a look at them."""
    if not flights:
        return
    _wait(play, 0.5, 3)
    stage = play.stage
    stage.reach(seat, play.t, start := play.t + stage.pace, flights[0].place)
    for flight in flights:
        flight.until = start + stage.pace
        flight.path.move(start, flight.until, Pose(stage.stocks[seat], -1))
    play.t = stage.cover(seat, stage.stocks[seat], start, 0)


def _pick_up(play: Choreography, hand: int, flight: Flight, t: float) -> tuple[Flight, float]:
    """As the stage's, for a card that stays in its pile."""
    lifted, t = play.stage.pick_up(hand, flight, play.stage.free_at(hand, t))
    for pile in (pile for pile in play.piles if flight in pile):
        pile[:] = [*(each for each in pile if each is not flight), lifted]
    return lifted, t


def _shift(play: Choreography, hand: int, flight: Flight, pose: Pose, t: float) -> float:
    lifted, t = _pick_up(play, hand, flight, t)
    return play.stage.withdraw(hand, play.stage.move(hand, lifted, t, pose))


def _early_place(play: Choreography, played: Played, seat: int) -> Place:
    is_on_pile = played.game.has_piles and played.call.winner is None
    return play.place_for(seat) if is_on_pile else _free_place(play, play.place_for(seat))


def _free_place(play: Choreography, near: Place) -> Place:
    """About the nearest place where no card lies."""
    lying = [each.place for each in play.stage.flights[-30:] if each.until > play.t] + play.stage.stocks
    places = sorted((_near(play, near, 1.2) for _ in range(20)), key=lambda each: math.dist(each[:2], near[:2]))
    return next((at for at in places if all(math.dist(at[:2], each[:2]) > 1.25 for each in lying)), places[-1])


def _near(play: Choreography, place: Place, spread: float) -> Place:
    x, y = (
        min(max(middle + play.chance.gauss(0, spread), 0.8 - reach), reach - 0.8)
        for middle, reach in zip(place[:2], REACH, strict=True)
    )
    return Place(x, y, place.angle + play.chance.gauss(0, 0.2))


def _between(start: Place, end: Place, share: float) -> Place:
    return Place(start.x + share * (end.x - start.x), start.y + share * (end.y - start.y), start.angle)


def _tops(play: Choreography) -> list[Flight]:
    return [pile[-1] for pile in play.piles if pile]


def _any_hand(play: Choreography) -> int:
    return play.chance.randrange(len(play.stage.hands))


def _wait(play: Choreography, least: float, most: float) -> None:
    play.t += play.chance.uniform(least, most)
