"""The reader: three stages of an ImageNet ResNet-18 name one half of a card, with the index reader's help."""

from collections.abc import Callable
from typing import Any

import numpy as np
import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.pictures import Floats
from companion.training.nets.index import INDEX_OUTPUTS, IndexReader, standardised
from companion.training.nets.losses import cross_entropy, one_hot
from companion.training.nets.optimiser import fast_floats
from companion.training.samples import ReaderSample
from companion.vision.nets import crops
from companion.vision.nets.heads import READER_OUTPUTS, Kind

BATCH = 64
RATE = 2.5e-3
_OUTPUT_SIZES = tuple(READER_OUTPUTS.values())
_WAITING_ENDS = 20 * BATCH
_CELLS = crops.HALF_HEIGHT * (crops.WIDTH + crops.LOUPE_WIDTH) // 16**2


class ReaderNetwork(nn.Module):
    def __init__(self, *, pretrained: bool, frozen: int) -> None:
        """`frozen` layers of the trunk are not trained."""
        super().__init__()
        resnet: Any = timm.create_model("resnet18.a1_in1k", pretrained=pretrained)
        stem = resnet.conv1, resnet.bn1, resnet.act1, resnet.maxpool
        self.trunk = nn.Sequential(*stem, resnet.layer1, resnet.layer2, resnet.layer3)
        self.trunk[:frozen].requires_grad_(False)
        self._frozen = frozen
        # Pooling forgets where things are, which the corners and the top of a pile depend on.
        self.layout = nn.Sequential(nn.Conv2d(256, 16, 1, bias=False), nn.BatchNorm2d(16), nn.ReLU(), nn.Flatten())
        self.mix = nn.Sequential(nn.Linear(2 * 256 + 16 * _CELLS, 256, bias=False), nn.BatchNorm1d(256), nn.ReLU())
        self.heads = nn.Linear(256, sum(_OUTPUT_SIZES))
        self.index = IndexReader().requires_grad_(False)
        # The index reader sees too little to know that its loupe is misplaced, covered or mirrored.
        self.trust = nn.Linear(256, len(INDEX_OUTPUTS))
        nn.init.zeros_(self.trust.weight)

    def forward(self, halves: Tensor) -> tuple[Tensor, ...]:
        """Takes bytes as OpenCV holds them, and gives the outputs that `READER_OUTPUTS` names."""
        features = self._features(standardised(halves))
        pooled = torch.cat([features.mean((2, 3)), features.amax((2, 3)), self.layout(features)], dim=1)
        mixed = self.mix(pooled)
        kind, letter, suit, *rest = self.heads(mixed).float().split(_OUTPUT_SIZES, dim=1)
        index_letter, index_suit = self.index.eval()(halves[:, :, crops.WIDTH :])
        trust = self.trust(mixed).float().sigmoid()
        return kind, letter + trust[:, :1] * index_letter, suit + trust[:, 1:] * index_suit, *rest

    def _features(self, pixels: Tensor) -> Any:
        if not self.training:
            return self.trunk(pixels)
        # The first layers' outputs are large, and a few at a time fit a processor's cache.
        frozen, at_once = self.trunk[: self._frozen].eval(), len(pixels) if pixels.is_cuda else 4
        return self.trunk[self._frozen :](torch.cat([frozen(few) for few in pixels.split(at_once)]))


def build(*, pretrained: bool = False, fine_tuning: bool = False) -> ReaderNetwork:
    # The first filters are good as they come, and so is the first stage once it has been trained on cards.
    model = ReaderNetwork(pretrained=pretrained, frozen=5 if fine_tuning else 4)
    first: Any = model.trunk[0]
    first.weight.data = first.weight.data.flip(1)  # ImageNet's weights expect red first.
    return model


def lesson(model: ReaderNetwork, sample: Callable[[], ReaderSample]) -> Callable[[], dict[str, Tensor]]:
    """A function that gives the losses on a fresh batch."""

    device = next(model.parameters()).device
    other_ends: list[list[Floats]] = []

    def losses() -> dict[str, Tensor]:
        halves: list[list[Floats]] = []
        while len(halves) < BATCH:
            # Staging is a third of the work, so both ends of a card are used, but in batches far apart.
            if len(other_ends) > _WAITING_ENDS:
                halves.append(other_ends.pop(0))
            else:
                first, second = zip(*sample(), strict=True)
                halves.append(list(first))
                other_ends.append(list(second))
        true: Any = ReaderSample(*(torch.from_numpy(np.stack(field)).to(device) for field in zip(*halves, strict=True)))
        with fast_floats(device):
            kind, letter, suit, figure, mirrored, shown, corners = model(true.halves)
        either_way = functional.pad(mirrored, (1, 0))
        on_card = true.kind != Kind.NOTHING
        off_by = functional.smooth_l1_loss(corners, true.corners, reduction="none", beta=0.1)
        return {
            "kind": 0.7 * cross_entropy(kind, one_hot(true.kind, kind)),
            "letter": cross_entropy(letter, true.letters),
            "suit": cross_entropy(suit, one_hot(true.suit, suit)),
            "figure": 0.25 * cross_entropy(figure, one_hot(true.figure, figure), unlabelled=0.05),
            "mirrored": 0.4 * cross_entropy(either_way, one_hot(true.mirrored, either_way), unlabelled=0),
            "shown": functional.binary_cross_entropy_with_logits(shown[:, 0], true.shown),
            "corners": (off_by.mean(1) * on_card).mean(),
        }

    return losses
