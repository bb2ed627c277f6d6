"""A game as the text that `judge` reads. `spreadsheet` writes it as a table."""

from companion.match.events import Counted
from companion.match.match import Match
from companion.match.typed import RULES_MARK, move_text, rules_text


def as_text(match: Match) -> str:
    """The players, the rules, and the moves that still count."""
    setup = match.setup
    moves = [*([Counted(setup.counts)] if setup.counts else []), *reversed([step.move for step in match.steps()])]
    names = ", ".join(map(_quoted_if_needed, setup.players))
    lines = (move_text(move, len(setup.players)) for move in moves)
    return "\n".join([f"# {names}", f"{RULES_MARK} {rules_text(setup)}", *lines, ""])


def _quoted_if_needed(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if {",", '"'} & set(name) else name
