"""What the log holds: what was seen or said, never what was concluded.

Kinds and fields are stored, so they may be added to but never changed.
"""

from dataclasses import dataclass, fields
from typing import Any

from companion.decoding import decoded
from companion.match.seats import Side
from companion.match.setup import Setup
from companion.rules import Card, Cards, Counts
from companion.rules.calls import hands_of


@dataclass(frozen=True, slots=True)
class Revealed:
    cards: Cards
    guessed: tuple[int, ...] = ()
    """The places in `cards` whose card is only the likeliest one. The call was sure all the same."""


@dataclass(frozen=True, slots=True)
class Gap:
    """One or more reveals passed unseen."""

    cards: Cards = ()
    """If the only sign of that was cards that contradict the log: those cards. Mending one of them lifts the gap."""
    no_picture: bool = False
    """Nothing was seen of a round, but there was no picture for long enough to play one."""


@dataclass(frozen=True, slots=True)
class Counted:
    counts: Counts


@dataclass(frozen=True, slots=True)
class Recounted:
    """Counts that change how many cards are in play, because some were lost or found again."""

    counts: Counts


@dataclass(frozen=True, slots=True)
class TimeUp:
    """The next round to end is the last."""

    by_hand: bool = False
    """The players asked for it. Otherwise the clock ran out, which can't be undone."""
    at_once: bool = False
    """No last round is played: the score as it stands decides."""


FINISH_NOW = TimeUp(by_hand=True, at_once=True)


@dataclass(frozen=True, slots=True)
class Undone:
    """Strikes one earlier move out, and keeps those after it."""

    number: int
    by_referee: bool = False
    """The referee has overturned its own call, seconds after making it."""


@dataclass(frozen=True, slots=True)
class Corrected:
    number: int
    """The number of the earlier reveal that held other cards."""
    cards: Cards
    by_referee: bool = False


@dataclass(frozen=True, slots=True)
class Reseated:
    """The players sit at these sides."""

    seats: tuple[Side, ...]
    order: tuple[int, ...] = ()
    """If they sat there all along: by seat, the seat under which its cards were logged since seats were last set."""
    hand_over: bool = False
    """The players have obeyed the wrong calls, so cards are to change hands."""


@dataclass(frozen=True, slots=True)
class DeckChanged:
    """The game has been played with this deck from the start."""

    deck: int | str


@dataclass(frozen=True, slots=True)
class Reverted:
    """Undo: cancels the last action, whatever it was."""

    number: int


@dataclass(frozen=True, slots=True)
class Restored:
    """Redo: brings back the action that was reverted last."""

    number: int


Spots = tuple[tuple[float, float], ...]
"""By seat, where a player lays, in pixels of the picture."""


@dataclass(frozen=True, slots=True)
class Seated:
    """Where the players laid, as the first release stored it. Nothing depends on it now."""

    spots: Spots
    reach: float | None = None
    """How far from a spot a card is in play, in pixels; `None` to go by the cards' size."""


@dataclass(frozen=True, slots=True)
class Extended:
    """More playing time. If time was up, it no longer is."""

    minutes: int


Answer = int | str
"""The seat whose card takes, or a sum, or `same`, or `different`."""


@dataclass(frozen=True, slots=True)
class Answered:
    number: int
    """The number of the reveal that a learner was asked about."""
    answer: Answer | None
    """`None` if the learner said nothing, and was told."""


Move = Revealed | Gap | Counted | Recounted | TimeUp
Change = Move | Undone | Corrected | Reseated | DeckChanged | Reverted | Restored | Seated | Extended | Answered
Naming = Undone | Corrected | Reverted | Restored | Answered
"""The events that name an earlier one by its number."""
Event = Setup | Change

_CHANGES: dict[str, type[Change]] = {
    "reveal": Revealed,
    "gap": Gap,
    "counts": Counted,
    "recount": Recounted,
    "time": TimeUp,
    "undo": Undone,
    "correction": Corrected,
    "reseat": Reseated,
    "deck": DeckChanged,
    "revert": Reverted,
    "restore": Restored,
    "seats": Seated,
    "more-time": Extended,
    "answer": Answered,
}
_KINDS = {change: kind for kind, change in _CHANGES.items()}


def codes(cards: Cards) -> list[str | None]:
    return [str(card) if card else None for card in cards]


def seat_codes(cards: Cards, players: int) -> list[str | list[str] | None]:
    """A reveal as programs see it: by seat, a card's code, or a list of them where each player shows several."""
    hands = ([str(card) for card in hand] for hand in hands_of(cards, players))
    return [hand if len(hand) > 1 else hand[0] if hand else None for hand in hands]


def to_json(event: Event) -> tuple[str, dict[str, Any]]:
    """An event's kind, and those of its fields that differ from their defaults."""
    if isinstance(event, Setup):
        return "start", event.to_json()
    values = {each.name: value for each in fields(event) if (value := getattr(event, each.name)) != each.default}
    if "cards" in values:
        values["cards"] = codes(values["cards"])
    return _KINDS[type(event)], values


def from_json(kind: str, values: object) -> Event:
    """Raises `LookupError` or `InputError` for what no release has written."""
    named = decoded(values, dict[str, Any])
    if kind == "start":
        return Setup.from_json(named)
    if "cards" in named:
        written = decoded(named["cards"], list[str | None])
        named = named | {"cards": [Card.parse(code) if code else None for code in written]}
    change: Change = decoded(named, _CHANGES[kind])
    return change
