"""A training loop that can be stopped at any moment and taken up again."""

import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn
from tqdm import tqdm

WARM_UP_STEPS = 60
HELD_SHARE = 0.4
"""The rate stays at its peak for this share of the steps, then falls evenly to nothing."""
SAVE_EVERY_SECONDS = 60


class Optimiser:
    """Muon for the convolutions, which learns far more from a step than Adam does, and AdamW for the rest."""

    def __init__(self, model: nn.Module) -> None:
        self._weights = [weight for weight in model.parameters() if weight.requires_grad]
        self._kernels = [weight for weight in self._weights if weight.dim() == 4 and min(weight.shape[:2]) >= 16]
        # Muon takes matrices only. These share their memory with the kernels, which are stored channels-last.
        self._matrices = [kernel.data.permute(0, 2, 3, 1).view(len(kernel), -1) for kernel in self._kernels]
        rest = [weight for weight in self._weights if all(weight is not kernel for kernel in self._kernels)]
        self.parts: list[torch.optim.Optimizer] = [
            torch.optim.Muon(self._matrices, weight_decay=0.03, momentum=0.92, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, weight_decay=0, fused=True),
        ]

    def step(self, loss: Tensor, rate: float) -> None:
        gradients = torch.autograd.grad(loss, self._weights, materialize_grads=True)
        for weight, gradient in zip(self._weights, gradients, strict=True):
            weight.grad = torch.empty_like(weight).copy_(gradient)
        for kernel, matrix in zip(self._kernels, self._matrices, strict=True):
            assert kernel.grad is not None
            matrix.grad = kernel.grad.permute(0, 2, 3, 1).reshape(matrix.shape)
        for part in self.parts:
            part.param_groups[0]["lr"] = rate
            part.step()


def steps_done(checkpoint: Path) -> int:
    return int(torch.load(checkpoint)["step"]) if checkpoint.exists() else 0


def train(
    model: nn.Module, losses: Callable[[], dict[str, Tensor]], checkpoint: Path, *, rate: float, steps: int, until: int
) -> None:
    """Runs a schedule of `steps` steps as far as step `until`, starting from the checkpoint if there is one."""
    optimiser, start = Optimiser(model), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["model"])
        for part, state in zip(optimiser.parts, saved["optimiser"], strict=True):
            part.load_state_dict(state)
        start = saved["step"]
    model.train()
    averages: dict[str, float] = {}
    saved_at = time.monotonic()
    progress = tqdm(range(start, until), checkpoint.stem, initial=start, total=steps, mininterval=20, smoothing=0.5)
    for step in progress:
        parts = losses()
        share = min((step + 1) / WARM_UP_STEPS, 1, (1 - step / steps) / (1 - HELD_SHARE))
        optimiser.step(torch.stack(list(parts.values())).sum(), rate * share)
        averages = {name: 0.99 * averages.get(name, part.item()) + 0.01 * part.item() for name, part in parts.items()}
        progress.set_postfix(averages, refresh=False)
        if time.monotonic() - saved_at > SAVE_EVERY_SECONDS or step + 1 == until:
            states = [part.state_dict() for part in optimiser.parts]
            torch.save(
                {"model": model.state_dict(), "optimiser": states, "step": step + 1}, checkpoint.with_suffix(".new")
            )
            checkpoint.with_suffix(".new").replace(checkpoint)
            saved_at = time.monotonic()
