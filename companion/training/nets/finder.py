"""The finder: an Ultralytics pose model whose keypoints are a card's corners."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from ultralytics.cfg import get_cfg
from ultralytics.nn.modules import Conv
from ultralytics.nn.tasks import PoseModel

from companion.pictures import Floats, Points
from companion.training.nets.optimiser import fast_floats
from companion.training.samples import FINDER_HEIGHT, FINDER_WIDTH, FinderSample
from companion.vision.nets.heads import CORNER_ORDERS, FINDER_CLASSES

BATCH = 12
RATE = 3e-3
_HEAD_CHANNELS = 48


class CornerLoss(nn.Module):
    """Distance in card sizes. Ultralytics' own loss is flat for a corner that is far off, as all are at first."""

    def forward(self, predicted: Tensor, true: Tensor, counted: Tensor, area: Tensor) -> Tensor:
        distance = ((predicted[..., :2] - true[..., :2]).square().sum(-1) / area + 1e-4).sqrt()
        return (distance * counted).sum() / counted.sum()


def build() -> Any:
    model = PoseModel(str(Path(__file__).with_name("finder.yaml")), verbose=False)
    model.names = dict(enumerate(FINDER_CLASSES))
    model.args = get_cfg(overrides={"box": 4.0, "cls": 1.0, "dfl": 1.0, "pose": 25.0, "kobj": 1.5})
    head = model.model[-1]
    # The stock head spends its width on classes. Here there are two classes, and the corners are what matters.
    for level, classes in enumerate(head.cv3):
        channels = classes[0].conv.in_channels
        head.cv3[level] = _branch(channels, 32, head.nc)
        head.cv4[level] = _branch(channels, _HEAD_CHANNELS, head.nk)
    head.bias_init()
    return model


def _branch(inputs: int, width: int, outputs: int) -> nn.Module:
    return nn.Sequential(Conv(inputs, width, 3), Conv(width, width, 3), nn.Conv2d(width, outputs, 1))


def lesson(model: Any, sample: Callable[[], FinderSample]) -> Callable[[], dict[str, Tensor]]:
    """A function that gives the losses on a fresh batch."""
    criterion = model.init_criterion()
    criterion.keypoint_loss = CornerLoss()
    device = next(model.parameters()).device

    def losses() -> dict[str, Tensor]:
        batch = {name: each.to(device) for name, each in _collate([sample() for _ in range(BATCH)]).items()}
        with fast_floats(device):
            outputs = model.predict(batch["img"])
        exact = {name: value if name == "feats" else value.float() for name, value in outputs.items()}
        exact["feats"] = [level.detach().float() for level in outputs["feats"]]
        return dict(zip(criterion.loss_names, criterion(exact, batch)[0] / BATCH, strict=True))

    return losses


def keypoints(outline: Points) -> Floats:
    """The corners in each order, marked as visible where that order is far from its jump."""
    middle = (outline.min(axis=0) + outline.max(axis=0)) / 2
    spokes = (outline - middle) / np.ptp(outline, axis=0)
    spokes /= np.linalg.norm(spokes, axis=1, keepdims=True)
    starts, leads = [], []
    for order in np.array(CORNER_ORDERS, float):
        directions = order / np.linalg.norm(order, axis=1, keepdims=True)
        fits = np.array([(np.roll(spokes, -start, axis=0) * directions).sum() / 4 for start in range(4)])
        starts.append(int(fits.argmax()))
        leads.append(fits.max() - np.sort(fits)[-2])
    return np.vstack(
        [
            np.column_stack([np.roll(outline, -start, axis=0), np.full(4, lead >= min(0.36, max(leads)))])
            for start, lead in zip(starts, leads, strict=True)
        ]
    )


def _collate(samples: list[FinderSample]) -> dict[str, Tensor]:
    size = np.array([FINDER_WIDTH, FINDER_HEIGHT])
    outlines = np.array([outline for sample in samples for outline in sample.outlines]).reshape(-1, 4, 2)
    low, high = outlines.min(axis=1) / size, outlines.max(axis=1) / size
    points = np.array([keypoints(outline) for outline in outlines]).reshape(-1, 8, 3) / (*size, 1)
    pictures = torch.from_numpy(np.stack([sample.picture[..., ::-1] for sample in samples]))
    return {
        "img": pictures.permute(0, 3, 1, 2) / 255,
        "batch_idx": torch.tensor([n for n, sample in enumerate(samples) for _ in sample.outlines]).float(),
        "cls": torch.tensor([back for sample in samples for back in sample.backs]).float(),
        "bboxes": torch.from_numpy(np.hstack([(low + high) / 2, high - low])).float(),
        "keypoints": torch.from_numpy(points).float(),
    }
