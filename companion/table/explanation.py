"""The likeliest hypotheses in words, each with the terms that set it apart."""

from collections.abc import Iterator, Sequence

from companion.rules import FULL_DECK
from companion.table.hypotheses import Move, Reveal, Round
from companion.table.parameters import Parameters
from companion.table.policy import Account
from companion.table.tracking import Arrived, Observation

SHOWN = 3
"""Hypotheses."""


def explanation(accounts: Sequence[Account]) -> Iterator[str]:
    """Lines of text. Observations that all of them explain alike are left out, but for the latest."""
    best = accounts[:SHOWN]
    histories = [each.hypothesis.explaining(None).history for each in best]
    columns = list(zip(*histories, strict=True))
    latest = max((n for n, steps in enumerate(columns) if steps[0][0]), default=0)
    telling = [n for n, steps in enumerate(columns) if n == latest or any(each[1] != steps[0][1] for each in steps)]
    for account, history in zip(best, histories, strict=True):
        hypothesis = account.hypothesis
        rounds = [*map(_round, account.rounds[-2:]), *[_cards(hypothesis.reveal)] * (not account.lying)]
        yield f"{account.chance:.4%}, score {hypothesis.score - best[0].hypothesis.score:+.1f}: {'; '.join(rounds)}"
        for observation, moves in (history[n] for n in telling):
            yield f"  {_observation(observation)}"
            yield from (f"    {_move(move, hypothesis.reveal.position.parameters)}" for move in moves)


def _round(ending: Round) -> str:
    if not (call := ending.call):
        return f"a round that can't be called ({_cards(ending.reveal)})"
    return f"{_cards(ending.reveal)}: {call.verdict if call.winner is None else f'seat {call.winner} wins'}"


def _cards(reveal: Reveal) -> str:
    laid = sorted(reveal.laid, key=lambda each: each.seat)
    return ", ".join(f"{FULL_DECK[each.chances.argmax()]} from seat {each.seat}" for each in laid) or "nothing laid"


def _observation(observation: Observation | None) -> str:
    if observation is None:
        return "since then"
    if isinstance(observation, Arrived):
        return f"{observation.t:.1f} s, {FULL_DECK[observation.likeliest]} ({observation.likelihoods.max():.0%}) came"
    return f"{observation.t:.1f} s, {FULL_DECK[observation.arrival.likeliest]} left"


def _move(move: Move, parameters: Parameters) -> str:
    terms = parameters.terms(*move)
    listed = [f"{name} {term:+.1f}" for name, term in terms.items() if round(term, 1)]
    return f"{move[0]} {sum(terms.values()):+.1f}" + f" ({'; '.join(listed)})" * bool(listed)
