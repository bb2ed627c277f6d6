"""Needs the train extra: `pytest -m train`."""

import numpy as np
import pytest

from companion.vision import outlines
from companion.vision.nets.finder import LEAST_SCORE, Finder, shrunk
from tests.helpers import frame_of
from tests.vision.staged import staged

pytestmark = [pytest.mark.train, pytest.mark.filterwarnings("ignore")]


def ultralytics_cards(model, picture, size):
    """Ultralytics' own letterbox, decoding and suppression. Of the two orders of corners, the one that it trusts."""
    (result,) = model.predict(
        picture, imgsz=size, conf=LEAST_SCORE, iou=0.5, agnostic_nms=True, rect=True, verbose=False
    )
    orders = result.keypoints.data.numpy().reshape(-1, 2, 4, 3)
    corners = [card[card[..., 2].sum(axis=1).argmax(), :, :2] for card in orders]
    return list(zip(corners, result.boxes.conf.tolist(), result.boxes.cls.tolist(), strict=True))


@pytest.mark.parametrize(("film", "reveal"), [("demo", 0), ("war3", 0), ("pasha", 3)])
@pytest.mark.parametrize("size", [256, 352])
def test_the_shipped_finder_with_our_decoding_agrees_with_ultralytics(film, reveal, size):
    from companion import resources
    from companion.training.nets.export import as_ultralytics

    path, whole = resources.MODELS / "finder.onnx", frame_of(film, reveal)
    # Ultralytics pads both ends and we pad one, so the picture is cut to a size that needs no padding.
    picture = shrunk(whole, size)[: size * 9 // 16 // 32 * 32]
    ours = Finder(path).find(picture, size)
    theirs = ultralytics_cards(as_ultralytics(path), picture, picture.shape[:2])
    assert len(ours) == len(theirs) >= 4
    for found, (corners, score, kind) in zip(ours, theirs, strict=True):
        assert (found.score, found.is_back) == (pytest.approx(score, abs=1e-3), bool(kind))
        assert np.abs(outlines.aligned(found.corners, corners) - corners).max() < 2


@pytest.mark.parametrize("name", ["finder", "reader"])
def test_a_shipped_model_gives_about_the_same_when_revived_in_pytorch_and_when_exported_again(tmp_path, name):
    import torch

    from companion import resources
    from companion.training.nets import export, finder, reader
    from companion.training.nets.from_onnx import load_weights
    from companion.vision.nets import crops, runtime

    picture, shipped = frame_of("demo", 0), resources.MODELS / f"{name}.onnx"
    pictures = (shrunk(picture, 352)[:192, :, ::-1].transpose(2, 0, 1)[None] / 255).astype(np.float32)
    cards = Finder(resources.MODELS / "finder.onnx").find(picture, 352)
    halves = np.concatenate([crops.halves(crops.cut(picture, found.corners)) for found in cards])
    net, write, given, examples = {
        "finder": (finder, export.export_finder, {"pictures": pictures}, [shrunk(picture, 352)[:192]]),
        "reader": (reader, export.export_reader, {"halves": halves}, [halves]),
    }[name]
    model = net.build()
    load_weights(model, shipped, lambda: model(*map(torch.from_numpy, given.values())), batches=1)
    with torch.no_grad():
        revived = model.eval()(*map(torch.from_numpy, given.values()))
    write(model, examples, tmp_path / "net.onnx")
    before, after = (runtime.load(path).run(None, given) for path in (shipped, tmp_path / "net.onnx"))
    # Integers round every layer's output, so the three agree closely and not exactly.
    for first, *others in zip(before, revived[: len(before)], after, strict=True):
        for other in others:
            assert np.abs(np.asarray(other) - first).mean() < 0.05 * np.abs(first).mean() + 0.05


def test_training_resumes_to_the_same_weights(tmp_path):
    import torch

    from companion.training.nets import loop

    def run(name, until):
        torch.manual_seed(0)
        model = torch.nn.Conv2d(16, 16, 3).to(memory_format=torch.channels_last)
        given = torch.randn(2, 16, 8, 8)
        loop.train(
            model, lambda: {"loss": model(given).square().mean()}, tmp_path / name, rate=0.1, steps=8, until=until
        )
        return model.weight

    whole = run("once.pt", 8)
    assert not torch.equal(run("twice.pt", 3), whole)
    assert torch.equal(run("twice.pt", 8), whole)


def test_the_shipped_index_reader_is_revived_alone_and_reads_an_index():
    import torch

    from companion import resources
    from companion.rules import SUITS, Suit
    from companion.training.nets.from_onnx import load_weights
    from companion.training.nets.index import IndexReader
    from companion.vision.deck.letters import LETTERS
    from companion.vision.nets import crops

    picture, (corners,) = staged(("QH", 0, 0, 0.2))
    model, loupes = IndexReader(), torch.from_numpy(crops.halves(crops.cut(picture, corners))[:, :, crops.WIDTH :])
    load_weights(model, resources.MODELS / "reader.onnx", lambda: model(loupes), batches=1, prefix="index.")
    letter, suit = (logits.sum(0).argmax() for logits in model.eval()(loupes))
    assert (LETTERS[letter], SUITS[suit]) == ("Q", Suit.HEARTS)
