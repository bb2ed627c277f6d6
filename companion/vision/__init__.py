"""Pictures become sightings: where cards lie, and how likely each card is. `pipeline` shows a frame's way."""
