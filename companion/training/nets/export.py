"""Trained networks to ONNX, with their convolutions in 8-bit integers."""

import io
import logging
import re
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import cv2
import onnx
import onnxslim
import torch
from onnxruntime import quantization
from torch import Tensor, nn
from ultralytics import YOLO

from companion.pictures import Picture
from companion.training.samples import FINDER_HEIGHT, FINDER_WIDTH
from companion.vision.nets import crops
from companion.vision.nets.heads import READER_OUTPUTS


def export_finder(model: Any, pictures: Iterable[Picture], target: Path) -> None:
    """`pictures` are like those that it will see. They set the ranges of its integers."""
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
    inputs = ({"pictures": cv2.dnn.blobFromImage(picture, 1 / 255, swapRB=True)} for picture in pictures)
    # The head's last layers give pixels and scores side by side, which no one range suits.
    _quantize(exported, inputs, r"/model\.(?!22/)|/model\.22/cv.*/(conv/|act)", target)


def as_ultralytics(exported_finder: Path) -> Any:
    return YOLO(exported_finder, task="pose")


def export_reader(model: nn.Module, halves: Iterable[Picture], target: Path) -> None:
    example = torch.zeros(2, crops.HALF_HEIGHT, crops.WIDTH + crops.LOUPE_WIDTH, 3, dtype=torch.uint8)
    exported = _traced(model.eval(), example, {name: {0: "count"} for name in ("halves", *READER_OUTPUTS)})
    _quantize(exported, ({"halves": each} for each in halves), "(/index)?/trunk/", target)


class _Inputs:
    def __init__(self, inputs: Iterable[dict[str, Any]]) -> None:
        self._inputs = iter(inputs)

    def get_next(self) -> dict[str, Any] | None:
        return next(self._inputs, None)


def _quantize(exported: Any, inputs: Iterable[dict[str, Any]], nodes: str, target: Path) -> None:
    """`nodes` is a pattern for the start of their names."""
    logging.getLogger().setLevel(logging.ERROR)  # It advises a preparation that onnxslim has done.
    quantization.quantize_static(
        exported,
        target,
        _Inputs(inputs),
        nodes_to_quantize=[node.name for node in exported.graph.node if re.match(nodes, node.name)],
        activation_type=quantization.QuantType.QUInt8,
        per_channel=True,
        # Weights of seven bits, since sums of eight-bit products overflow on x86 processors without VNNI.
        reduce_range=True,
    )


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
