"""Referees one match from sightings, with no thread, clock or file. `serve`, `watch` and the simulator share it."""

import math
from dataclasses import replace
from typing import NamedTuple

from companion.match import Change, Corrected, Counted, Gap, Match, Recounted, Reseated, Revealed, Undone
from companion.referee.deck import DeckCheck
from companion.referee.hints import AfterCall
from companion.referee.queries import Query
from companion.referee.questions import doubt_of, when_burnt_out
from companion.referee.seats import SeatCheck
from companion.rules import Game, Hand
from companion.sightings import Sighting
from companion.table.decoder import Decoder
from companion.table.doubts import Doubt, Hint, Slip, Trouble
from companion.table.explanation import explanation
from companion.table.habits import Habits
from companion.table.hypotheses import Round
from companion.table.parameters import Parameters, shipped
from companion.table.policy import Policy
from companion.table.position import Position
from companion.table.tracking import Left, Tracker

UNANCHORED = -1
"""In place of an anchor: the coordinates are those of whichever frame comes next."""


class _Proposal(NamedTuple):
    event: Change
    told: Round | None = None
    """The round that the event calls."""
    instead_of: Round | None = None
    """The call that it overturns."""


class Referee:
    """`step` proposes events. Whoever keeps the match applies them, and calls `follow` after every change to it."""

    def __init__(self, match: Match, parameters: Parameters | None = None) -> None:
        self.paused = False
        """Cards that come meanwhile are no part of the game."""
        self.doubt: Doubt | None = None
        self.hint: Hint | None = None
        self._match, self._anchor, self._parameters = match, UNANCHORED, parameters or shipped()
        self._seats, self._deck = SeatCheck(), DeckCheck()
        self._proposed: list[_Proposal] = []
        self._numbers: dict[Round, int] = {}
        """The event of each call that can still be overturned."""
        self._after_call: AfterCall | None = None
        self._unseen: Doubt | None = None
        """Why the last round was not called. It stands until one is."""
        self._start_afresh(-math.inf if match.last_reveal else math.inf)

    @property
    def query(self) -> Query | None:
        return self._deck.query or self._seats.query

    @property
    def taken_by(self) -> int | None:
        """Who was seen to take the cards of the last call."""
        return self._after_call.taken_by if self._after_call else None

    @property
    def laid(self) -> tuple[Hand, ...]:
        """By seat, the cards of the uncalled reveal that are plain so far."""
        hands: list[Hand] = [() for _ in self._match.setup.seats]
        for best in self._policy.accounts[:1]:
            if best.chance > 0.5 and (not best.lying or self._policy.is_untold(best.lying)):
                for each in best.hypothesis.reveal.laid:
                    hands[each.seat] += tuple(filter(None, [each.views[-1].sighting.card]))
        return tuple(hands)

    @property
    def turned_up(self) -> Hand:
        """Those of a war's face-down cards that the players have looked at."""
        best = (each.hypothesis for each in self._policy.accounts[:1] if each.chance > 0.5)
        return tuple(filter(None, (each.sighting.card for hypothesis in best for each in hypothesis.turned_up)))

    def explain(self) -> list[str]:
        """The likeliest hypotheses behind the latest decision, as lines of text."""
        return list(explanation(self._policy.accounts))

    def check_seats(self) -> None:
        self._seats.ask()

    def decline(self) -> None:
        """The answer to the open query is no."""
        (self._deck if self._deck.query else self._seats).decline()

    def ignore_cards(self) -> None:
        """The cards that have come since the last call are no part of the game."""
        self._tracker.overlook()
        self._restart(self._habits)

    def ignore_lost_picture(self) -> None:
        """No round has passed while there was no picture."""
        self._tracker.forget_blind_spells()

    def step(
        self, t: float, sightings: list[Sighting] | None, anchor: int = 0, frozen: float = 0, is_burnt_out: bool = False
    ) -> list[Change]:
        """Takes one frame, and gives the events that it brings."""
        if sightings is None:
            return []
        was_refused = any(isinstance(each.event, Revealed | Gap) for each in self._proposed)
        has_moved, self._anchor, self._proposed = self._anchor not in (anchor, UNANCHORED), anchor, []
        if has_moved:
            self._start_afresh()
        news = self._tracker.see(t, sightings, frozen)
        if self.paused:
            self._tracker.overlook()
            self._tracker.forget_blind_spells()
        if self.paused or self._match.game.outcome():
            return []
        if self._after_call:
            self.hint = self._after_call.see(t, sightings) or self.hint
        for observation in news:
            self._decoder.add(observation)
            if isinstance(observation, Left):
                self._note_taking(observation)
        if has_moved and self._match.last_reveal:
            self._proposed = [_Proposal(Reseated(self._match.setup.seats)), _Proposal(Gap(no_picture=True))]
        elif news or was_refused or self._policy.is_undecided:
            self._policy.weigh(self._decoder.beam, t)
            self._proposed = [_Proposal(Gap())] * was_refused + self._decide(t)
            self.doubt = self._unseen if self._proposed else doubt_of(self._policy, t) or self._unseen
            self.doubt = when_burnt_out(self.doubt) if self.doubt and is_burnt_out else self.doubt
        self._proposed = self._proposed or self._check_setup(t, sightings, is_play=bool(news))
        return [each.event for each in self._proposed]

    def follow(self, match: Match) -> None:
        before, self._match, self._policy.is_undecided = self._match, match, True
        own = next((each for each in self._proposed if each.event is match.newest), None)
        self._proposed = [each for each in self._proposed if each is not own]
        if own and isinstance(own.event, Gap):
            self._after_call = self.hint = None
        elif own and own.instead_of:
            self._overturned(own.instead_of, own.told)
        elif own and own.told:
            self._called(own.told)
        elif isinstance(match.newest, Reseated) or match.setup.seats != before.setup.seats:
            self._restart(self._habits.reseated(match.setup.seats), self._uncalled_tracks())
            self._seats.follow(match, is_own=own is not None)
        elif _summary(match) != _summary(before):
            self._changed_by_hand()

    @property
    def _habits(self) -> Habits:
        return self._decoder.beam[0].reveal.unfinished.position.habits

    def _decide(self, t: float) -> list[_Proposal]:
        policy, match = self._policy, self._match
        if overturned := policy.overturned():
            said, rival = overturned
            number = self._numbers[said]
            mend = Corrected(number, rival.call.cards, True) if rival and rival.call else Undone(number, True)
            if match.allows(mend):
                return [_Proposal(mend, rival, said)]
        if (ending := policy.call(t)) and ending.call:
            event, missed = Revealed(ending.call.cards, ending.call.guessed), policy.gaps_before(ending)
            for each in missed:
                policy.note_gap(each)
            contradicted = () if match.game.uncertain else ending.reveal.position.contradicted(ending.call)
            gap = Gap(no_picture=all(each.before_track for each in missed)) if missed else Gap(contradicted)
            is_in_doubt = bool(missed or gap.cards or not match.allows(event))
            return [_Proposal(gap)] * is_in_doubt + [_Proposal(event, ending)]
        if ending := policy.overtaken():
            policy.note_gap(ending)
            owed = ending.reveal.owed
            self._unseen = Doubt(Trouble.UNSEEN, owed[0]) if owed and ending.reveal.laid else None
            return [_Proposal(Gap(no_picture=bool(ending.before_track)))]
        return []

    def _check_setup(self, t: float, sightings: list[Sighting], *, is_play: bool) -> list[_Proposal]:
        event: Change | None = self._seats.shown(t, sightings, self._match, is_play=is_play)
        event = event or self._deck.see(t, sightings, self._decoder.beam[0].reveal, self._match)
        return [_Proposal(event)] if event else []

    def _called(self, ending: Round) -> None:
        step, position = self._match.last_reveal, ending.reveal.position
        assert ending.call
        assert step
        self._after_call = AfterCall(ending.reveal, ending.call, self._after_call)
        self.doubt = self.hint = self._unseen = None
        if _standing(step.game) != _standing(ending.after.position.game):
            # The log has gaps, times or counts that the hypotheses lack.
            self._decoder.restart(replace(position, step=step.before), ending.tracks)
            self._policy.calls.clear()
        self._policy.note_call(ending)
        self._numbers = {each: self._numbers.get(each, step.number) for each in self._policy.calls}
        self._deck.note(self._match, ending.reveal)
        self._seats.note_call(self._match, ending.call)

    def _overturned(self, said: Round, rival: Round | None) -> None:
        self._after_call = self.hint = None
        if rival and rival.call:
            self._policy.note_call(rival, instead_of=said)
            self._numbers[rival] = self._numbers[said]
        else:
            self._policy.note_undoing(said)

    def _note_taking(self, left: Left) -> None:
        after = self._after_call
        if after and after.note(left) and after.call.winner is not None and after.taken_by is not None:
            is_lone_slip = self._seats.note_taking(self._match, after.call.winner, after.taken_by)
            after.suspected = Hint(Slip.WRONG_WAY, after.call.winner) if is_lone_slip else None

    def _changed_by_hand(self) -> None:
        """A reveal that is entered, or a count, stands for the cards that lie there. A mend leaves new ones in play."""
        if isinstance(self._match.newest, Revealed | Counted | Recounted):
            self._tracker.forget_blind_spells()
            self._restart(self._habits)
        else:
            self._restart(
                self._habits, self._uncalled_tracks(), max((each.reveal.t for each in self._numbers), default=-math.inf)
            )
        self._deck.query = None

    def _uncalled_tracks(self) -> frozenset[int]:
        tracks = self._decoder.beam[0].reveal.tracks
        return frozenset() if any(tracks & each.tracks for each in self._policy.calls) else tracks

    def _start_afresh(self, last_frame: float = math.inf) -> None:
        habits = Habits(self._match.setup.seats)
        self._tracker = Tracker(self._parameters, last_frame)
        self._decoder = Decoder(Position(self._match.setup, self._match.last, habits, self._parameters))
        self._restart(habits)

    def _restart(self, habits: Habits, tracks: frozenset[int] = frozenset(), t: float = -math.inf) -> None:
        self._decoder.restart(Position(self._match.setup, self._match.last, habits, self._parameters, t), tracks)
        self._policy, self._numbers = Policy(self._parameters), {}
        self._after_call = None
        self.doubt = self.hint = self._unseen = None


def _standing(game: Game) -> object:
    """A position, but for which cards were read in it."""
    return game.stocks, game.laid, game.out, game.uncertain, game.time, game.rounds_won


def _summary(match: Match) -> object:
    """What the referee's own state rests on. The clock and a learner's answers are no part of it."""
    step = match.last_move
    return match.setup.rules, step and (step.number, step.move), match.game.score, match.game.uncertain
