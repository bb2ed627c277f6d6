"""How a game is shown, spoken and taught. None of it changes a contest's call."""

from dataclasses import dataclass
from typing import Literal, get_args

from companion.rules.wishes import Wish

Animal = Literal["fox", "bear", "frog", "cat", "owl", "hare"]
ANIMALS: tuple[Animal, ...] = get_args(Animal)
Letters = Literal["", "JQKA", "ВДКТ", "VDR1", "BDKA", "BVHA", "WDKA"]
"""Jack, queen, king and ace on English, Russian, French, German, Dutch and Polish cards; empty if nobody has said."""
LETTERS: tuple[Letters, ...] = get_args(Letters)[1:]
Fact = tuple[int, ...]
"""One thing to be learnt within a skill, such as two ranks to compare or two numbers to add, the lower first."""


@dataclass(frozen=True, slots=True)
class Practice:
    """What one learner's earlier games say about the questions that are worth asking."""

    seat: int
    missed: tuple[Fact, ...] = ()
    known: tuple[Fact, ...] = ()


@dataclass(frozen=True, slots=True)
class LastGame:
    """The last game that the same players finished."""

    winner: int | None
    """Their seat in the new game; `None` after a draw."""


@dataclass(frozen=True, slots=True)
class Extras:
    spoken: tuple[str, ...] = ()
    """By seat, a name as the voice should read it; empty to go by the written one."""
    pictures: tuple[Animal, ...] = ()
    letters: Letters = ""
    jokers: bool = False
    """The deck came with jokers, which are to be taken out."""
    talk_through: bool = False
    learners: tuple[int, ...] = ()
    """The seats that are asked before a call is made."""
    practice: tuple[Practice, ...] = ()
    animal_seat: int | None = None
    """The seat that its animal plays, while a child turns the cards for it."""
    last_game: LastGame | None = None
    wishes: tuple[Wish, ...] = ()
    """What is asked for, in a game that asks for cards."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "spoken", tuple(name.strip() for name in self.spoken))
        object.__setattr__(self, "learners", tuple(sorted(set(self.learners))))

    def fits(self, players: int) -> bool:
        seats = {*self.learners, self.animal_seat, self.last_game and self.last_game.winner} - {None}
        is_playable = self.animal_seat is None or (players == 2 and self.animal_seat not in self.learners)
        return {len(self.spoken), len(self.pictures)} <= {0, players} and seats <= set(range(players)) and is_playable

    @property
    def answering(self) -> tuple[int, ...]:
        """The seats whose answers are remembered."""
        return (0,) if self.wishes else self.learners

    def picture_at(self, seat: int) -> Animal:
        """A game that a program has started has no pictures chosen."""
        return (self.pictures or ANIMALS)[seat]

    def spoken_at(self, seat: int) -> str:
        return self.spoken[seat] if self.spoken else ""
