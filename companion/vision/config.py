"""The pipeline's settings. The shares and sizes that only one calculation knows stand beside that calculation."""

from dataclasses import dataclass


@dataclass(frozen=True)
class VisionConfig:
    """When frames are looked at, and how closely. Times are in seconds, and sizes in pixels of the finder's input."""

    least_gap: float = 0.05
    """Between frames closer than this, a slow hand seems still."""
    longest_gap: float = 0.3
    """Frames further apart than this say nothing about movement, and each is read as a photo."""
    search_gap: float = 0.12
    """Between runs of the finder, at least."""
    idle_gap: float = 0.9
    """The same, for changes that are not as light as a card. So a card in other light is found all the same."""
    retry_gap: float = 0.25
    """Until an unsure card is read again, or paper with no outline is searched again. Each rereading doubles it."""

    first_sizes: tuple[int, int] = (340, 192)
    """Until cards have been read, the whole picture is searched at the first, and failing that at the second."""
    card_size: int = 33
    """After that it is scaled so that the narrowest of the last cards is this wide."""
    size_range: tuple[int, int] = (224, 640)
    second_scales: tuple[float, ...] = (1.4, 0.8)
    """A card that is overlooked at one size is mostly found at another."""

    moving_share: float = 0.06
    """A card is moving when this share of it differs from the frame before."""
    changed_share: float = 0.012
    """A card is read again when this share of it differs from when it was read."""


DEFAULT_CONFIG = VisionConfig()
