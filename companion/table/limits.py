"""Every threshold of the table, in seconds and card widths."""

SETTLE = 0.12
"""A card must lie in one place this long. A card in mid-slide is sharp for a frame, but not for three."""
SAME_PLACE = 0.2
"""The outline of a card at rest wanders by less than this."""
FLICKER = 0.7
"""A card that is out of sight for less than this is the same card, still at rest."""
MOSTLY_SHOWN = 0.72
"""A card counts as laid once this much of it has shown. Less is a card still in a hand, or one under a pile's top."""
NEW_ENOUGH = 0.9
"""How sure it must be that a card is none of those already called."""
WAIT_FOR_SUIT = 0.5
"""Where suits don't matter, an unsure suit is waited for this long, and then the likeliest is taken."""

GONE = 0.4
"""A called card must be out of sight this long before it can be played again."""
SURPRISE_GONE = 2.5
"""The same, for a card that the game says can't be played yet. Collecting a round hides cards for less."""
SURPRISE_SETTLE = 1.5
"""How long such a card must then rest. Won cards that pause on their way to the stock rest for less."""
JUST_WON_DEPTH = 4
"""Won cards are not expected for so many cards of their owner's stock. Further than that, children shuffle."""

APART = 0.45
"""Two players' cards lie at least this far apart. Any closer, they are one pile."""
SEAT_MARGIN = 0.5
"""The best way to give the cards to the seats must beat the next by this much, or it would be a guess."""
PLAY_AREA = 1.7
"""A card within this distance of where its player usually lays is in play."""
STRAY_SETTLE = 1.0
"""A card further off must rest this long: it is more often on its way somewhere."""
SPOT_MEMORY = 0.6
"""How much of a player's usual spot is kept at each reveal."""
MOST_CANDIDATES = 5
"""More new cards than this are a deck being sorted, not a reveal."""

DOUBT = 1.5
"""How long a reveal may lie unread before the referee says so."""
LOST = 0.4
"""A reveal that lay unread this long and then left has been missed."""
