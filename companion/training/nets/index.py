"""The part of the reader that sees only a card's index. Its examples are cheap, so it is trained first, and alone."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from companion.training.nets.losses import cross_entropy, one_hot
from companion.training.nets.optimiser import fast_floats
from companion.training.samples import IndexSample
from companion.vision.nets.heads import READER_OUTPUTS

BATCH = 128
RATE = 4e-3
INDEX_OUTPUTS = {name: READER_OUTPUTS[name] for name in ("letter", "suit")}


def _convolution(before: int, after: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU())


class IndexReader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            _convolution(3, 16, 4, stride=2),
            _convolution(16, 48, stride=2),
            _convolution(48, 48),
            _convolution(48, 96, stride=2),
            _convolution(96, 96),
            _convolution(96, 96),
            _convolution(96, 160, stride=2),
        )
        self.heads = nn.Linear(2 * 160, sum(INDEX_OUTPUTS.values()))

    def forward(self, loupes: Tensor) -> tuple[Tensor, ...]:
        """Takes bytes as OpenCV holds them, and gives the logits of the letter and of the suit."""
        features = self.trunk(standardised(loupes))
        pooled = torch.cat([features.mean((2, 3)), features.amax((2, 3))], dim=1)
        return tuple(self.heads(pooled).float().split(list(INDEX_OUTPUTS.values()), dim=1))


def standardised(pictures: Tensor) -> Tensor:
    """Each picture at a mean of nothing and a spread of about one, with its channels first."""
    pixels = pictures.float()
    pixels = pixels - pixels.mean((1, 2, 3), keepdim=True)
    return (pixels / (pixels.square().mean((1, 2, 3), keepdim=True).sqrt() + 4)).permute(0, 3, 1, 2)


def lesson(model: IndexReader, sample: Callable[[], IndexSample]) -> Callable[[], dict[str, Tensor]]:
    """A function that gives the losses on a fresh batch."""

    device = next(model.parameters()).device

    def losses() -> dict[str, Tensor]:
        batch = zip(*(sample() for _ in range(BATCH)), strict=True)
        loupes, letters, suits = (torch.from_numpy(np.stack(field)).to(device) for field in batch)
        with fast_floats(device):
            letter, suit = model(loupes)
        return {
            "letter": cross_entropy(letter, one_hot(letters, letter)),
            "suit": cross_entropy(suit, one_hot(suits, suit)),
        }

    return losses
