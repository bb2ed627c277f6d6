"""Sightings over time become reveals and doubts: what is new, whose it is, and whether it has settled."""

from companion.table.expectation import Expectation, expectation_of
from companion.table.table import Doubt, Table, Trouble

__all__ = ["Doubt", "Expectation", "Table", "Trouble", "expectation_of"]
