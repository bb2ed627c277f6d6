"""One training run: its plan, its stream of examples, and the training of each network."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import torch
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from companion.training import samples
from companion.training.art import library
from companion.training.chance import Chance
from companion.training.nets import finder, index, loop, reader
from companion.training.nets.from_onnx import load_weights
from companion.training.photos import RealPhotos
from companion.training.staging.supply import Supply

NETS = {"finder": "finder.onnx", "index": "reader.onnx", "reader": "reader.onnx"}
"""In the order of their training, each with the file that it is exported in."""
REAL_SHARE = 0.08
FINE_TUNING_RATES = {"finder": 0.1, "index": 0.25, "reader": 0.2}
"""As shares of each network's rate from scratch: low enough for a run of a thousand steps to end no worse."""


@dataclass(frozen=True)
class Plan:
    work: Path
    photos: Path | None
    steps: dict[str, int]
    seed: int = 0
    start: Path | None = None
    """A folder of models to train further."""
    workers: int = 0
    """Processes that stage examples beside the one that trains."""

    @property
    def outlined(self) -> Path:
        return self.work / "outlined.jsonl"

    def checkpoint(self, net: str) -> Path:
        return self.work / f"{net}.pt"


class Examples(IterableDataset[Any]):
    """An endless stream for one network, seeded by the plan, the step that it starts at, and the worker."""

    def __init__(self, plan: Plan, net: str, step: int) -> None:
        self._plan, self._net, self._step = plan, net, step

    def __iter__(self) -> Iterator[Any]:
        cv2.setNumThreads(1)
        plan, worker = self._plan, get_worker_info()
        chance = Chance(f"{plan.seed} {self._net} {self._step} {worker.id if worker else 0}")
        art = library.load(plan.work / "art", library.Split.TRAINING, plan.photos)
        if self._net == "index":
            # A corner shows little of the table, so a new one is seldom worth making.
            return map(samples.index_sample, itertools.repeat(Supply(art, chance, reuse=8)))
        real = RealPhotos(plan.photos, plan.outlined, chance) if plan.photos and plan.outlined.exists() else None
        return self._mixed(Supply(art, chance), real)

    def _mixed(self, supply: Supply, real: RealPhotos | None) -> Iterator[Any]:
        while True:
            if real and supply.chance.happens(REAL_SHARE):
                yield real.finder_sample() if self._net == "finder" else real.reader_sample()
            else:
                yield samples.finder_sample(supply) if self._net == "finder" else samples.reader_sample(supply)


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def train(plan: Plan, net: str, share: float) -> None:
    """Trains one network through this share of its steps."""
    checkpoint = plan.checkpoint(net)
    done, until = loop.steps_done(checkpoint), round(share * plan.steps[net])
    if checkpoint.exists() and done >= until:
        return
    torch.set_flush_denormal(True)
    torch.manual_seed(plan.seed)
    stream = iter(DataLoader(Examples(plan, net, done), None, num_workers=plan.workers, collate_fn=_as_it_is))
    example: Callable[[], Any] = stream.__next__
    if net == "finder":
        model = finder.build().to(best_device(), memory_format=torch.channels_last)
        losses, rate = finder.lesson(model, example), finder.RATE
    elif net == "index":
        model = index.IndexReader().to(best_device(), memory_format=torch.channels_last)
        losses, rate = index.lesson(model, example), index.RATE
    else:
        model = reader.build(pretrained=not (plan.start or checkpoint.exists()), fine_tuning=bool(plan.start))
        model.to(best_device(), memory_format=torch.channels_last)
        losses, rate = reader.lesson(model, example), reader.RATE
    if plan.start:
        rate *= FINE_TUNING_RATES[net]
    if not checkpoint.exists():
        if plan.start:
            load_weights(model, plan.start / NETS[net], losses, prefix="index." if net == "index" else "")
        loop.save({"model": model.state_dict(), "step": 0}, checkpoint)
    if net == "reader":
        # The index reader may have been trained further since.
        loop.save(torch.load(checkpoint, "cpu") | {"model": trained_reader(plan).state_dict()}, checkpoint)
    loop.train(model, losses, checkpoint, rate=rate, steps=plan.steps[net], until=until)


def trained_reader(plan: Plan) -> reader.ReaderNetwork:
    model = reader.build()
    model.load_state_dict(loop.weights(plan.checkpoint("reader")))
    model.index.load_state_dict(loop.weights(plan.checkpoint("index")))
    return model


def _as_it_is(example: Any) -> Any:
    return example
