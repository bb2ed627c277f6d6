"""Checkpoints to ONNX."""

import io
import warnings
from pathlib import Path
from typing import Any

import onnx
import onnxslim
import torch
from torch import Tensor, nn
from ultralytics import YOLO

from companion.training.nets import finder, reader
from companion.training.samples import FINDER_HEIGHT, FINDER_WIDTH
from companion.vision import crops
from companion.vision.heads import READER_OUTPUTS


def export_finder(checkpoint: Path, target: Path) -> None:
    model = finder.build()
    model.load_state_dict(torch.load(checkpoint)["model"])
    model.eval().fuse(verbose=False)
    head = model.model[-1]
    head.export, head.dynamic, head.format = True, True, "onnx"
    example = torch.zeros(1, 3, FINDER_HEIGHT, FINDER_WIDTH)
    free_axes = {"pictures": {0: "count", 2: "height", 3: "width"}, "proposals": {0: "count", 2: "cells"}}
    exported = _traced(model, example, free_axes)
    # With these, Ultralytics can load the file as one of its own.
    notes = {"task": "pose", "stride": 32, "batch": 1, "imgsz": [FINDER_HEIGHT, FINDER_WIDTH], "names": model.names}
    notes |= {"kpt_shape": head.kpt_shape}
    onnx.helper.set_model_props(exported, {name: str(value) for name, value in notes.items()})
    onnx.save(exported, target)


def as_ultralytics(exported_finder: Path) -> Any:
    return YOLO(exported_finder, task="pose")


def export_reader(checkpoint: Path, target: Path) -> None:
    model = reader.build()
    model.load_state_dict(torch.load(checkpoint)["model"])
    example = torch.zeros(2, crops.HALF_HEIGHT, crops.WIDTH + crops.LOUPE_WIDTH, 3, dtype=torch.uint8)
    onnx.save(_traced(model.eval(), example, {name: {0: "count"} for name in ("halves", *READER_OUTPUTS)}), target)


def _traced(model: nn.Module, example: Tensor, free_axes: dict[str, dict[int, str]]) -> Any:
    """`free_axes` names the input first, then the outputs."""
    first, *rest = free_axes
    traced: Any = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The tracer warns of every Python condition in Ultralytics' head.
        torch.onnx.export(
            model,
            (example,),
            traced,
            input_names=[first],
            output_names=rest,
            dynamic_axes=free_axes,
            opset_version=17,
            dynamo=False,
        )
    return onnxslim.slim(onnx.load_from_string(traced.getvalue()))
