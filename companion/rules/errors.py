"""The ways in which input can be wrong, so that a caller can react to each."""

from companion.errors import InputError


class UnknownCardError(InputError):
    """The text names no card."""


class AmbiguousCardError(InputError):
    """The text could name either of two cards."""


class UnknownRuleError(InputError):
    """There is no such game or house rule, or the rule has no such value."""


class IllegalMoveError(InputError):
    """The cards or counts are real, but this game could not produce them now."""
