"""A training loop that can be stopped at any moment and taken up again."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from tqdm import tqdm

from companion.training.nets.optimiser import Optimiser

WARM_UP_STEPS = 60
HELD_SHARE = 0.4
"""The rate stays at its peak for this share of the steps, then falls evenly to nothing."""
SAVE_EVERY_SECONDS = 60


def steps_done(checkpoint: Path) -> int:
    return int(torch.load(checkpoint, "cpu")["step"]) if checkpoint.exists() else 0


def weights(checkpoint: Path) -> Any:
    return torch.load(checkpoint, "cpu")["model"]


def save(state: dict[str, Any], checkpoint: Path) -> None:
    torch.save(state, checkpoint.with_suffix(".new"))
    checkpoint.with_suffix(".new").replace(checkpoint)


def train(
    model: nn.Module, losses: Callable[[], dict[str, Tensor]], checkpoint: Path, *, rate: float, steps: int, until: int
) -> None:
    """Runs a schedule of `steps` steps as far as step `until`, starting from the checkpoint if there is one."""
    device = next(model.parameters()).device
    saved = torch.load(checkpoint, device) if checkpoint.exists() else {"model": model.state_dict(), "step": 0}
    model.load_state_dict(saved["model"])
    optimiser, start = Optimiser(model, saved.get("optimiser")), saved["step"]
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
            save({"model": model.state_dict(), "optimiser": optimiser.saved(), "step": step + 1}, checkpoint)
            saved_at = time.monotonic()
