"""`python -m companion.training`: rebuilds the models, and stages films."""

import argparse
import sys
from pathlib import Path

from companion import resources
from companion.errors import CompanionError
from companion.training import STEPS


def _art(arguments: argparse.Namespace) -> None:
    from companion.training.art.cutting import fetch_art

    fetch_art(arguments.work)


def _models(arguments: argparse.Namespace) -> None:
    from companion.training.nets.rebuild import rebuild
    from companion.training.nets.run import NETS, Plan

    if arguments.photos and not arguments.photos.is_dir():
        raise CompanionError(f"There is no folder {arguments.photos}. Check --photos, or leave it out.")
    start = resources.MODELS if arguments.from_shipped else arguments.start
    if start and not all((start / name).is_file() for name in NETS.values()):
        raise CompanionError(f"{start} does not hold finder.onnx and reader.onnx. Check --start.")
    steps = {net: getattr(arguments, f"{net}_steps") for net in NETS}
    plan = Plan(arguments.work, arguments.photos, steps, arguments.seed, start, arguments.workers)
    rebuild(plan, out := arguments.out or arguments.work / "models")
    print(f"The models and their manifest are in {out}.")


def _evaluate(arguments: argparse.Namespace) -> None:
    from companion.training.art.library import Split
    from companion.training.evaluation import candidates_in, evaluate

    art = _art_in(arguments.work)
    if not (candidates := candidates_in(arguments.models)):
        raise CompanionError(f"There are no models in {arguments.models}, nor in its folders. Check --models.")
    if arguments.plot and len(candidates) > 1:
        raise CompanionError("--plot draws one candidate. Give its own folder as --models.")
    for models in candidates:
        print(f"## {models}\n")
        for line in evaluate(art, Split(arguments.split), models, arguments.cards, arguments.seed, arguments.plot):
            print(line, flush=True)


def _film(arguments: argparse.Namespace) -> None:
    from companion.training.films import CC0_DECK, Order, make_film
    from companion.training.staging.conduct import KINDS

    given = {
        name: getattr(arguments, name)
        for name in ("game", "seed", "reveals", "width", "mixed", "messy", "slips", "idle", "table")
    }
    kinds = tuple(KINDS if arguments.conduct == [] else arguments.conduct or ())
    if unknown := set(kinds) - set(KINDS):
        raise CompanionError(
            f"There is no conduct called {', '.join(sorted(unknown))}. Choose from: {', '.join(KINDS)}."
        )
    order = Order(**given, conduct=kinds, unseen=frozenset(arguments.unseen), deck=arguments.deck or CC0_DECK)
    make_film(order, arguments.out)


def _fit(arguments: argparse.Namespace) -> None:
    from companion.training.fitting import fit

    for line in fit(arguments.games):
        print(line, flush=True)


def _noise(arguments: argparse.Namespace) -> None:
    from companion.training.simulator.noise import SHIPPED_NOISE
    from companion.training.simulator.sampling import sampled

    sampled(_art_in(arguments.work), arguments.cards, arguments.reveals).save(SHIPPED_NOISE)


def _art_in(work: Path) -> Path:
    if not (art := work / "art").is_dir():
        raise CompanionError(f"There is no art in {work}. Run the `art` command with this --work first.")
    return art


def _fixtures(_: argparse.Namespace) -> None:
    from companion.training.fixtures import make_fixtures

    make_fixtures()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m companion.training", description=__doc__)
    commands = parser.add_subparsers(required=True)

    art = commands.add_parser("art", help="only fetch the art")
    art.add_argument("--work", type=Path, required=True, help="a folder for it, about 2 GB")
    art.set_defaults(run=_art)

    models = commands.add_parser("models", help="fetch the art, train and export; run it again to resume")
    models.add_argument("--work", type=Path, required=True, help="a folder for art and checkpoints, about 2 GB")
    models.add_argument("--photos", type=Path, help="real photos to mix in: see docs/training.md")
    models.add_argument("--out", type=Path, help="default: WORK/models")
    for net, steps in STEPS.items():
        models.add_argument(f"--{net}-steps", type=int, default=steps)
    models.add_argument("--seed", type=int, default=0)
    models.add_argument("--workers", type=int, default=0, help="processes that stage examples, as a GPU needs")
    start = models.add_mutually_exclusive_group()
    start.add_argument("--start", type=Path, help="a folder of models to train further")
    start.add_argument("--from-shipped", action="store_true", help="train the shipped models further")
    models.set_defaults(run=_models)

    evaluate = commands.add_parser("evaluate", help="measure models on art that was kept out of training")
    evaluate.add_argument("--work", type=Path, required=True, help="the folder that the art was fetched into")
    evaluate.add_argument(
        "--models", type=Path, default=resources.MODELS, help="a folder of models, or of such folders"
    )
    evaluate.add_argument("--split", choices=("validation", "test"), default="test", help="tune on validation only")
    evaluate.add_argument("--cards", type=int, default=20_000)
    evaluate.add_argument("--seed", type=int, default=0)
    evaluate.add_argument("--plot", type=Path, help="an SVG to draw the reliability in")
    evaluate.set_defaults(run=_evaluate)

    film = commands.add_parser("film", help="stage a seeded game, and write its truth beside it")
    film.add_argument("out", type=Path, help="the MP4 to write")
    film.add_argument("--game", default="war")
    film.add_argument("--seed", type=int, default=0)
    film.add_argument("--reveals", type=int, default=20)
    film.add_argument("--width", type=int, default=1280)
    film.add_argument("--messy", action="store_true", help="fast play, with heaps, nudges, toys, bumps and a lamp")
    film.add_argument(
        "--mixed", action="store_true", help="any habits of laying and taking, which change during the game"
    )
    film.add_argument(
        "--conduct", nargs="*", metavar="KIND", help="what the children do besides playing (default: all)"
    )
    film.add_argument(
        "--unseen", type=int, nargs="+", default=(), metavar="N", help="reveals out of the picture, from 1"
    )
    film.add_argument("--slips", type=float, default=0, help="how often a face-down card or a capture is skipped")
    film.add_argument("--idle", type=float, default=0, help="seconds of hands, toys and shuffling at the end")
    film.add_argument("--deck", type=Path, help="a sheet from WORK/art/decks (default: the CC0 deck)")
    film.add_argument("--table", type=Path, help="a picture of a table top (default: drawn wood)")
    film.set_defaults(run=_film)

    noise = commands.add_parser("noise", help="record the shipped models' errors for the simulator")
    noise.add_argument("--work", type=Path, required=True, help="the folder that the art was fetched into")
    noise.add_argument("--cards", type=int, default=2000, help="how many to read in staged photos")
    noise.add_argument("--reveals", type=int, default=20, help="in each of six staged films")
    noise.set_defaults(run=_noise)

    fit = commands.add_parser("fit", help="fit the decoder's weights to simulated games and the recordings")
    fit.add_argument("--games", type=int, default=500, help="how many to simulate")
    fit.set_defaults(run=_fit)

    commands.add_parser("fixtures", help="stage the demo, and the test clips and photos, again").set_defaults(
        run=_fixtures
    )

    arguments = parser.parse_args()
    try:
        arguments.run(arguments)
    except CompanionError as error:
        sys.exit(str(error))
    except ModuleNotFoundError as error:
        sys.exit(f"This needs {error.name}. Install the train extra: pip install -e '.[train]'")
    return 0


if __name__ == "__main__":
    sys.exit(main())
