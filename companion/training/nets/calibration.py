"""Temperature scaling: makes the reader as sure as it is right, on decks that it was not trained on."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from companion.training.nets.index import INDEX_OUTPUTS
from companion.training.nets.losses import one_hot
from companion.training.nets.reader import BATCH, ReaderNetwork
from companion.training.samples import ReaderSample
from companion.vision.nets.heads import READER_OUTPUTS
from companion.vision.nets.reader import BOTH_ENDS
from companion.vision.outlines import WHOLE

_SCALES = torch.linspace(0.2, 2, 91)


def calibrate(model: ReaderNetwork, samples: Sequence[ReaderSample]) -> dict[str, float]:
    """Multiplies the rows of each naming head by the scale that fits these samples best, and gives the scales."""
    whole = [sample for sample in samples if sample.shown.min() > WHOLE]
    true = ReaderSample(*(np.stack(field) for field in zip(*whole, strict=True)))
    model.eval().requires_grad_(False)
    batches = [model(halves) for halves in torch.from_numpy(true.halves).flatten(0, 1).split(BATCH)]
    logits = {
        name: BOTH_ENDS * torch.cat(parts).unflatten(0, (-1, 2)).mean(1)
        for name, parts in zip(READER_OUTPUTS, zip(*batches, strict=True), strict=True)
    }
    right = {
        "letter": torch.from_numpy(true.letters[:, 0]),
        "suit": one_hot(torch.from_numpy(true.suit[:, 0]), logits["suit"]),
        "figure": one_hot(torch.from_numpy(true.figure[:, 0]), logits["figure"]),
    }
    scales = {name: _best_scale(logits[name], right[name]) for name in right}
    for heads, outputs in ((model.heads, READER_OUTPUTS), (model.index.heads, INDEX_OUTPUTS)):
        by_row = torch.cat([torch.full((size,), scales.get(name, 1.0)) for name, size in outputs.items()])
        heads.weight *= by_row[:, None]
        heads.bias *= by_row
    return scales


def _best_scale(logits: Tensor, right: Tensor) -> float:
    labelled = right.any(1)
    logs = (_SCALES[:, None, None] * logits[labelled]).log_softmax(2)
    likelihoods = logs.masked_fill(~right[labelled], -1e4).logsumexp(2).mean(1)
    return round(float(_SCALES[likelihoods.argmax()]), 2)
