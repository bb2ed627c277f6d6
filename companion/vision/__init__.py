"""One picture becomes sightings: where cards lie, and how likely each card is."""
