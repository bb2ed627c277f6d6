"""Everything that makes the models and the test films. Playing imports none of it."""

STEPS = {"finder": 14_000, "index": 12_000, "reader": 16_000}
"""For a run from scratch: about as many as the shipped models have had in all."""
