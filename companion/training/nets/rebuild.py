"""From packages to ONNX. Each stage leaves its result in the work folder, and is skipped when that is there."""

import json
from pathlib import Path

from companion.errors import CompanionError
from companion.training import evaluation, manifest, samples
from companion.training.art import cutting, library
from companion.training.chance import Chance
from companion.training.nets import export, finder, loop
from companion.training.nets.calibration import calibrate
from companion.training.nets.run import NETS, Plan, best_device, train, trained_reader
from companion.training.photos import outline_photos
from companion.training.staging.supply import Supply
from companion.vision.recognizer import Recognizer

_CALIBRATION_SAMPLES = 4_000
"""The scales rest on the few that are misread, most of which are grey or burnt out."""
_RANGE_SAMPLES = 150
_VALIDATION_CARDS = 500


def rebuild(plan: Plan, out: Path) -> None:
    cutting.fetch_art(plan.work)
    _check_same_run(plan)
    if plan.photos and (plan.photos / "scenes").is_dir() and not plan.outlined.exists():
        if not plan.start:
            for net in NETS:
                train(plan, net, share=loop.HELD_SHARE)
            export_both(plan, plan.work / "half-trained")
        outline_photos(plan.photos, Recognizer(plan.start or plan.work / "half-trained"), plan.outlined)
    for net in NETS:
        train(plan, net, share=1)
    scales = export_both(plan, out)
    data = {"art": plan.work / "art"} | ({"photos": plan.photos} if plan.photos else {})
    made = manifest.Manifest(
        commit=manifest.current_commit(),
        seed=plan.seed,
        steps={net: loop.steps_done(plan.checkpoint(net)) for net in NETS},
        device=best_device().type,
        started_from=manifest.model_checksums(plan.start) if plan.start else {},
        data={name: manifest.folder_checksum(folder) for name, folder in data.items()},
        calibration=scales,
        validation=evaluation.validate(plan.work / "art", out, _VALIDATION_CARDS),
        models=manifest.model_checksums(out),
    )
    manifest.write(made, out)


def export_both(plan: Plan, out: Path) -> dict[str, float]:
    """Gives the scales that the reader was calibrated with."""
    out.mkdir(parents=True, exist_ok=True)
    supply = Supply(library.load(plan.work / "art", library.Split.VALIDATION), Chance(plan.seed))
    finder_model, reader_model = finder.build(), trained_reader(plan)
    finder_model.load_state_dict(loop.weights(plan.checkpoint("finder")))
    scenes = (samples.finder_sample(supply).picture for _ in range(_RANGE_SAMPLES))
    if plan.start and not loop.steps_done(plan.checkpoint("finder")):
        # Rounded to integers a second time, an unchanged finder would only get worse.
        (out / "finder.onnx").write_bytes((plan.start / "finder.onnx").read_bytes())
    else:
        export.export_finder(finder_model, scenes, out / "finder.onnx")
    crops = [samples.reader_sample(supply) for _ in range(_CALIBRATION_SAMPLES)]
    scales = calibrate(reader_model, crops)
    export.export_reader(reader_model, (crop.halves for crop in crops[:_RANGE_SAMPLES]), out / "reader.onnx")
    return scales


def _check_same_run(plan: Plan) -> None:
    """Checkpoints of one run must not be taken up by another, or the manifest would be untrue."""
    record = plan.work / "run.json"
    start = manifest.model_checksums(plan.start) if plan.start else {}
    wanted = json.dumps({"seed": plan.seed, "start": start, "photos": bool(plan.photos)})
    if record.exists() and record.read_text("utf-8") != wanted:
        raise CompanionError(
            f"{plan.work} holds a run with another --seed, --start or --photos. "
            f"Give the same again, or delete run.json, outlined.jsonl and the .pt files there."
        )
    record.write_text(wanted, "utf-8")
