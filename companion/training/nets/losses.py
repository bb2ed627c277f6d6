"""The loss of a head that names something."""

import math

import torch
from torch import Tensor

_SMOOTHING = 0.002


def one_hot(labels: Tensor, logits: Tensor) -> Tensor:
    return labels[:, None] == torch.arange(logits.shape[1], device=labels.device)


def cross_entropy(logits: Tensor, right: Tensor, unlabelled: float = 0.2) -> Tensor:
    """Any of the `right` answers will do. Where there is none, all should be equally likely, at a lower weight."""
    logs = logits.log_softmax(1)
    from_uniform = -logs.mean(1) - math.log(logits.shape[1])
    missed = -logs.masked_fill(~right, -1e4).logsumexp(1)
    return torch.where(right.any(1), missed + _SMOOTHING * from_uniform, unlabelled * from_uniform).mean()
