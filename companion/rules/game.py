"""What the games share: counting, the endings, gaps and the checks on a reveal."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from numbers import Integral
from typing import Any, ClassVar, Self

from companion.errors import N_, quoted
from companion.rules.calls import Call, Cards, Counts, Ending, Outcome, Turn, Verdict, hands_of
from companion.rules.cards import Card, Rank, Suit, not_a_card
from companion.rules.errors import IllegalMoveError, UnknownRuleError
from companion.rules.house import HouseRules
from companion.rules.wishes import Wish
from companion.rules.words import Example, Skill, Words


class Time(Enum):
    RUNNING = auto()
    LAST_ROUND = auto()
    PLAYED_OUT = auto()


@dataclass(frozen=True, slots=True)
class Game(ABC):
    """A position. It knows how many cards each player has, and never relies on their order."""

    name: ClassVar[str]
    title: ClassVar[str]
    """Translated when it is shown."""
    players: ClassVar[int]
    face_up: ClassVar[int] = 1
    """How many cards each player turns up in a reveal."""
    has_piles: ClassVar[bool] = False
    """Whether played cards stay in face-up piles from round to round. If not, what lies on the table is a war's pot."""
    skill: ClassVar[Skill] = Skill.COMPARING
    """What a learner is asked before a call."""
    house_rules: ClassVar[tuple[str, ...]] = ("deck", "wins", "first-to")
    """The names of those that bear on this game."""
    own_defaults: ClassVar[Mapping[str, str]] = {}
    """The house rules, as they are typed, whose default is another in this game."""
    refused_rules: ClassVar[Mapping[str, str]] = {}

    rules: HouseRules
    stocks: Counts
    laid: Counts
    """By seat, the cards on the table: a war's pot, or the piles."""
    faces: tuple[tuple[Card, ...], ...]
    """By seat, those of the laid cards that were seen, oldest first."""
    rounds_won: Counts
    out: frozenset[int] = frozenset()
    uncertain: bool = False
    time: Time = Time.RUNNING
    deadlocked: bool = False
    guesses: frozenset[Card] = frozenset()
    """Those of the faces that are only the likeliest reading, so that the card itself may still turn up."""

    @classmethod
    def parse_rules(cls, typed: Mapping[str, str]) -> HouseRules:
        """As `HouseRules.parse`, with this game's defaults."""
        return HouseRules.parse({**cls.own_defaults, **typed})

    @classmethod
    def deal(cls, rules: HouseRules | None = None) -> Self:
        """The starting position. Each player gets an equal share, and what is left over is not dealt."""
        rules = rules or cls.parse_rules({})
        if not isinstance(rules, HouseRules):
            message = N_("{value} is not a HouseRules. Make one, such as HouseRules(war_cards=3).")
            raise UnknownRuleError(message, value=quoted(repr(rules)))
        for name, value in cls.refused_rules.items():
            if rules.typed()[name] == value:
                message = N_("The game {game} can't be played with {name}={value}. Leave that rule out.")
                raise UnknownRuleError(message, game=cls.name, name=name, value=value)
        none = (0,) * cls.players
        return cls(rules, (len(rules.cards) // cls.players,) * cls.players, none, ((),) * cls.players, none)

    @property
    def score(self) -> Counts:
        return tuple(map(int.__add__, self.stocks, self.laid))

    @property
    def ties(self) -> int:
        """How many reveals the open war has had; 0 if there is none."""
        return 0 if self.has_piles or self.outcome() else max(map(len, self.faces)) // self.face_up

    @property
    def winner_keeps_pile(self) -> bool:
        """Whether a round's winner leaves their own cards lying, and picks up only the others'."""
        return False

    @property
    def ranking(self) -> tuple[Rank, ...]:
        """The deck's ranks, the strongest first."""
        return tuple(sorted(self.rules.ranks, key=self.value, reverse=self.rules.wins == "highest"))

    @property
    def words(self) -> Words:
        if self.rules.wins == "highest":
            return Words()
        return Words(
            question=N_("{name}, whose card is lower?"),
            numbers=N_("{number} is less than {of_number}."),
            ranks=N_("{rank} is lower than {of_rank}."),
            decides=N_("The lower card takes."),
        )

    @property
    def wish(self) -> Wish | None:
        """The kind of card that is to be shown next, in a game that asks for cards."""
        return None

    def with_wishes(self, wishes: tuple[Wish, ...]) -> Self:
        """The starting position with these things to ask for, in a game that asks for cards."""
        return self

    @abstractmethod
    def examples(self) -> Iterator[Example]:
        """The rules in pictures, true to the house rules."""

    def value(self, rank: Rank) -> int:
        """What a card counts."""
        return int(rank)

    def strengths(self, cards: Cards) -> dict[int, int]:
        """By seat, how strong each hand of one reveal is. The greatest takes, and equal ones tie."""
        hands = enumerate(hands_of(cards, self.players))
        values = {seat: sum(self.value(card.rank) for card in hand) for seat, hand in hands if hand}
        if self.rules.low_beats_ace and Rank.ACE in values.values():
            return {seat: Rank.ACE + 1 if value == self.rules.lowest else value for seat, value in values.items()}
        return values if self.rules.wins == "highest" else {seat: -value for seat, value in values.items()}

    @property
    def needs_count(self) -> bool:
        """Time is up, but the score is uncertain: the players must count before anyone has won."""
        return self.uncertain and self.time is Time.PLAYED_OUT and not self.outcome()

    def outcome(self) -> Outcome | None:
        if self.deadlocked:
            return Outcome(Ending.DEADLOCK, None)
        if self.rules.first_to in self.rounds_won:
            return Outcome(Ending.ROUNDS, self.rounds_won.index(self.rules.first_to))
        if len(self.out) == self.players - 1:
            (winner,) = set(range(self.players)) - self.out
            return Outcome(Ending.ALL_CARDS, winner)
        if self.time is Time.PLAYED_OUT and not self.uncertain:
            return Outcome(Ending.TIME, sole_highest(dict(enumerate(self.score))))
        return None

    @abstractmethod
    def turns(self) -> tuple[Turn | None, ...]:
        """By seat, what is to be laid for the next reveal; `None` for a player who is out."""

    def reveal(self, *cards: Card | None, guessed: Collection[int] = ()) -> tuple[Call, Self]:
        """The call on the cards, seat after seat, and the position after it. `guessed` has the unsure ones' places."""
        self._check(cards)
        if not (guessed or self.guesses):
            return self._reveal(cards)
        places = tuple(place for place, card in enumerate(cards) if card and place in guessed)
        standing = {turn.standing for turn in self.turns() if turn}
        sure = {card for place, card in enumerate(cards) if place not in places and card not in standing}
        call, game = self._reveal(cards)
        guesses = self.guesses.union(cards[place] for place in places) - sure
        on_the_table = frozenset(card for faces in game.faces for card in faces if card in guesses)
        return replace(call, guessed=places), replace(game, guesses=on_the_table)

    def check_seats(self, seats: int) -> None:
        """Refuses a reveal that was written for another number of players."""
        if seats != self.players:
            raise self._wrong_number(seats)

    def _reveal(self, cards: Cards) -> tuple[Call, Self]:
        if not self.uncertain:
            return self._play(cards)
        # The cards alone say who is still in. What was counted for the others goes to this round's winner.
        absent = frozenset(seat for seat, hand in enumerate(hands_of(cards, self.players)) if not hand)
        game = self._laying([stock if seat in absent else 0 for seat, stock in enumerate(self.stocks)], out=absent)
        if outcome := game.outcome():
            assert outcome.winner is not None
            return game._taken_by(outcome.winner, cards)
        return game._play(cards)

    @abstractmethod
    def gap(self) -> Self:
        """The position after one or more reveals have passed unseen: its score is uncertain."""

    def set_counts(self, *counts: int) -> Self:
        """The position with the counts that the players have made. They must add up to the cards in play."""
        self._check_not_over()
        total = sum(self.score)
        if not self._are_counts(counts) or sum(counts) != total:
            message = N_("Give {players} counts that add up to {total}, one for each player.")
            raise IllegalMoveError(message, players=self.players, total=total)
        return self.recount(*counts)

    def recount(self, *counts: int) -> Self:
        """As `set_counts`, when cards were lost or found again: from now on, the counts' sum is what is in play."""
        self._check_not_over()
        size = len(self.rules.cards)
        if not self._are_counts(counts) or not 0 < sum(counts) <= size:
            message = N_("Give {players} counts, one for each player, that add up to between 1 and {size}.")
            raise IllegalMoveError(message, players=self.players, size=size)
        out = frozenset(seat for seat, count in enumerate(counts) if not count)
        return self._cleared(tuple(map(int, counts)), out=out)

    def found(self, stocks: Counts, laid: Counts, faces: tuple[tuple[Card, ...], ...]) -> Self:
        """The position after a round, once it is known what each player really has in the stock and on the table."""
        counted = self._cleared(stocks, out=frozenset())
        counted = counted.recount(*map(int.__add__, stocks, laid)) if not counted.outcome() else counted
        return replace(counted, stocks=stocks, laid=laid, faces=faces) if any(laid) and not counted.out else counted

    def time_up(self) -> Self:
        """The position once the playing time is up: the next round to end is the last."""
        return replace(self, time=Time.LAST_ROUND) if self.time is Time.RUNNING else self

    def finish(self) -> Self:
        """The position once the players have stopped: the score as it stands decides."""
        self._check_not_over()
        return replace(self, time=Time.PLAYED_OUT)

    @abstractmethod
    def lying(self) -> frozenset[Card]:
        """The cards that surely stay on the table through the next reveal, so that nobody can turn them up."""

    @abstractmethod
    def _play(self, cards: Cards) -> tuple[Call, Self]: ...

    @property
    def _example_ranks(self) -> tuple[Rank, ...]:
        """Four ranks from the strongest down, none of them an ace, whose place a house rule may change."""
        ranks = [rank for rank in self.ranking if rank is not Rank.ACE]
        return ranks[0], ranks[(len(ranks) - 1) // 2], ranks[-2], ranks[-1]

    def _beaten_ace(self) -> Iterator[Example]:
        if self.rules.low_beats_ace and self.rules.highest is Rank.ACE:
            lowest, ace = Card(self.rules.lowest, Suit.HEARTS), Card(Rank.ACE, Suit.HEARTS)
            yield Example(N_("The lowest card beats the ace."), [[lowest], [ace]], 0)

    def _are_counts(self, counts: Counts) -> bool:
        return len(counts) == self.players and all(isinstance(count, Integral) for count in counts) and min(counts) >= 0

    def _check_not_over(self) -> None:
        if self.outcome():
            raise IllegalMoveError(N_("The game is over. Start a new one, or take the last move back."))

    def _check(self, cards: Cards) -> None:
        self._check_not_over()
        shown = [card for card in cards if card is not None]
        for card in shown:
            if not isinstance(card, Card):
                raise not_a_card(card)
        if len(cards) != self.players * self.face_up or not shown:
            raise self._wrong_number(len(cards) if shown else 0)
        hands = hands_of(cards, self.players)
        if any(0 < len(hand) < self.face_up for hand in hands):
            raise self._wrong_number(len(shown))
        for card in shown:
            if card.rank not in self.rules.ranks:
                message = N_("This deck runs from {low} to {high}, so it has no {card}. Check the card, or the deck.")
                raise IllegalMoveError(
                    message, low=self.rules.lowest.code, high=self.rules.highest.code, card=card.label
                )
            if shown.count(card) > 1:
                raise IllegalMoveError(N_("{card} is there twice. Check the suits."), card=card.label)
        if not self.uncertain:
            lying = self.lying()
            for seat, turn in enumerate(self.turns()):
                for each in hands[seat] or (None,):
                    _check_turn(seat + 1, each, turn, lying)

    def _wrong_number(self, count: int) -> IllegalMoveError:
        if self.face_up > 1:
            message = N_("Each of the {players} players shows {each} cards in this game. Write them as 7H+5S 9D+2C.")
            return IllegalMoveError(message, players=self.players, each=self.face_up)
        message = N_("This game needs {players} cards in a reveal, not {count}. Write - for a player who is out.")
        return IllegalMoveError(message, players=self.players, count=count)

    def _cleared(self, stocks: Counts, **changes: Any) -> Self:
        """The position with these stocks and an empty table."""
        empty = (0,) * self.players, ((),) * self.players
        return type(self)(self.rules, stocks, *empty, self.rounds_won, time=self.time, **changes)

    def _laying(self, counts: Sequence[int], **changes: Any) -> Self:
        """Moves cards from the stocks to the table, as far as the stocks go."""
        moved = list(map(min, counts, self.stocks))
        stocks, laid = tuple(map(int.__sub__, self.stocks, moved)), tuple(map(int.__add__, self.laid, moved))
        return replace(self, stocks=stocks, laid=laid, **changes)

    def _taken_by(self, winner: int, cards: Cards, *, unfought: bool = False) -> tuple[Call, Self]:
        """Ends the round: the winner picks up what is on the table."""
        seats = range(self.players)
        keeps_pile = self.winner_keeps_pile and len(self.out) < self.players - 1
        laid = tuple(self.laid[seat] if keeps_pile and seat == winner else 0 for seat in seats)
        faces = tuple(self.faces[seat] if laid[seat] else () for seat in seats)
        taken = sum(self.laid) - sum(laid)
        stocks = tuple(self.stocks[seat] + taken * (seat == winner) for seat in seats)
        out = self.out if self.uncertain else frozenset(seat for seat in seats if not stocks[seat] + laid[seat])
        won = tuple(count + (seat == winner) for seat, count in enumerate(self.rounds_won))
        game = type(self)(self.rules, stocks, laid, faces, won, out, self.uncertain, self._time_after_round())
        return game._call(cards, Verdict.WIN, winner, taken=taken, unfought=unfought), game

    def _time_after_round(self) -> Time:
        return Time.RUNNING if self.time is Time.RUNNING else Time.PLAYED_OUT

    def _call(self, cards: Cards, verdict: Verdict, winner: int | None = None, **details: Any) -> Call:
        return Call(cards, verdict, winner, self.score, self.outcome() is not None, self.uncertain, **details)


def sole_highest(by_seat: dict[int, int]) -> int | None:
    """The seat with the highest number, unless that is shared."""
    highest = max(by_seat.values())
    leaders = [seat for seat, number in by_seat.items() if number == highest]
    return leaders[0] if len(leaders) == 1 else None


def _check_turn(player: int, card: Card | None, turn: Turn | None, lying: frozenset[Card]) -> None:
    if turn is None:
        if card:
            message = N_("Player {player} is out and has no card. Write - there, or set the counts.")
            raise IllegalMoveError(message, player=player)
    elif turn.standing:
        if card != turn.standing:
            message = N_("Player {player} has no other card, so {card} stands. Give it again.")
            raise IllegalMoveError(message, player=player, card=turn.standing.label)
    elif card is None:
        raise IllegalMoveError(N_("Player {player} is still in. Give their card, or set the counts."), player=player)
    elif card in lying:
        message = N_("{card} is still lying on the table. Check the card, or set the counts.")
        raise IllegalMoveError(message, card=card.label)
