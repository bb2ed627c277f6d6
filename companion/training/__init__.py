"""Everything that makes the models and the test films. Playing imports none of it."""
