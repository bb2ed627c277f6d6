"""An exported network back into PyTorch, so that the shipped models can be trained further without a checkpoint."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from companion.training.nets.optimiser import is_kernel

_USUAL_SIZE = 0.15
"""Of a trained kernel's weights. Before a normalisation their size changes nothing but how far a step turns them."""


def load_weights(
    model: nn.Module, exported: Path, run_a_batch: Callable[[], object], batches: int = 20, prefix: str = ""
) -> None:
    """Export folds each normalisation into its convolution. They are parted again, on fresh batches.

    If the model is only a part of what was exported, `prefix` is what its layers' names begin with there.
    """
    graph = onnx.load(exported).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in stored:
            # Weights and biases are symmetric about zero, with a scale for each output channel.
            whole, scales = stored[node.input[0]], stored[node.input[1]]
            stored[node.output[0]] = whole * scales.reshape(-1, *[1] * (whole.dim() - 1))
    layers: dict[str, Any] = dict(model.named_modules())
    following = dict(zip(layers, list(layers.values())[1:], strict=False))
    folded: list[tuple[Any, Any, Tensor]] = []
    unfolded = {name: stored[prefix + name] for name in model.state_dict() if prefix + name in stored}
    model.load_state_dict(unfolded, strict=False)
    for node in graph.node:
        weights = [stored[name] for name in node.input if name in stored]
        if node.op_type not in ("Conv", "MatMul") or not weights or not _layer_of(node.name).startswith(prefix):
            continue
        name = _layer_of(node.name).removeprefix(prefix)
        layers[name].weight.data.copy_(weights[0].T if node.op_type == "MatMul" else weights[0])
        if isinstance(following.get(name), nn.BatchNorm2d):
            folded.append((layers[name], following[name], weights[1].to(layers[name].weight.device)))
    spreads: dict[nn.Module, list[Tensor]] = {convolution: [] for convolution, _, _ in folded}

    def note(convolution: nn.Module, _: object, output: Tensor) -> None:
        spreads[convolution].append(torch.stack(torch.var_mean(output.detach().float(), (0, 2, 3))))

    model.train()
    for layer in layers.values():
        layer.train(layer.training and not isinstance(layer, nn.BatchNorm1d | nn.BatchNorm2d))
    for _, normalisation, bias in folded:
        _pass_through(normalisation, bias, torch.ones_like(bias), torch.zeros_like(bias), torch.ones_like(bias))
    hooks = [convolution.register_forward_hook(note) for convolution in spreads]
    with torch.no_grad():
        for _ in range(batches):
            run_a_batch()
    for hook, (convolution, normalisation, bias) in zip(hooks, folded, strict=True):
        hook.remove()
        variance, mean = torch.stack(spreads[convolution]).mean(0)
        size = convolution.weight.data.square().mean((1, 2, 3)).sqrt() + 1e-8
        scale = _USUAL_SIZE / size if is_kernel(convolution.weight) else torch.ones_like(size)
        convolution.weight.data *= scale[:, None, None, None]
        _pass_through(normalisation, bias, scale, mean, variance)


def _pass_through(normalisation: Any, bias: Tensor, scale: Tensor, mean: Tensor, variance: Tensor) -> None:
    """Sets it to undo a scale and add a bias, for an input of this mean and variance before the scale."""
    normalisation.running_mean, normalisation.running_var = mean * scale, variance * scale**2
    normalisation.weight.data = (normalisation.running_var + normalisation.eps).sqrt() / scale
    normalisation.bias.data = bias + mean


def _layer_of(node: str) -> str:
    """`/trunk/trunk.4/conv1/Conv` is the layer `trunk.4.conv1`: a step of the path repeats its container's name."""
    steps = node.split("/")[1:-1]
    kept = (step for step, after in zip(steps, [*steps[1:], ""], strict=True) if not re.match(rf"{step}\.\d", after))
    return ".".join(kept)
