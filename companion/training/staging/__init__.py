"""Draws tables with cards on them, as a camera would see them."""
