"""The command line's grammar and help."""

import argparse
from pathlib import Path
from typing import NoReturn

import platformdirs

from companion.api.options import setup_of
from companion.errors import N_, InputError
from companion.language import LANGUAGES, Language
from companion.match import Setup
from companion.match.typed import parse_rule
from companion.rules import GAMES
from companion.rules.catalogue import DEFAULT_GAME
from companion.rules.house import CHOICES

EXAMPLES = {
    "serve": ["companion", "companion serve --port 0 --no-browser", "companion serve --camera 0"],
    "watch": [
        "companion watch 0 --players Anna,Tom --minutes 10",
        "companion watch game.mp4 --seats top,bottom --json",
    ],
    "judge": ["companion judge game.txt --rule war-cards=3", "echo KH 5S | companion judge --json"],
    "read": ["companion read table.jpg", "companion read --json --annotate --out seen *.jpg"],
    "teach": ["companion teach animals --camera 0", "companion teach animals --cards 36 c.jpg d.jpg h.jpg s.jpg"],
    "doctor": ["companion doctor"],
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(N_("{problem}. See `{command} --help`."), problem=message, command=self.prog)


def parse(argv: list[str], language: Language) -> argparse.Namespace:
    _ = language.gettext

    def examples(lines: list[str]) -> str:
        return "\n  ".join([_("examples:"), *lines])

    parser = _Parser(
        prog="companion",
        description=_("A camera referee for children's card games. With no command, it serves."),
        epilog=examples([lines[0] for lines in EXAMPLES.values()]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help=_("show the version"))
    parser.add_argument("--language", choices=LANGUAGES, help=argparse.SUPPRESS)
    commands = parser.add_subparsers(dest="command", required=True, metavar=_("COMMAND"))

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=examples(EXAMPLES[name]),
            formatter_class=parser.formatter_class,
            allow_abbrev=False,
        )
        added.add_argument("--json", action="store_true", help=_("print JSON Lines"))
        added.add_argument("--language", choices=LANGUAGES, help=_("the language of messages (default: the system's)"))
        return added

    serve = command("serve", _("Show the score on a page, and speak the calls."))
    serve.add_argument(
        "--host", default="0.0.0.0", metavar=_("ADDRESS"), help=_("where phones connect (default: every interface)")
    )
    serve.add_argument(
        "--port", type=int, metavar="N", help=_("the page's port; phones get the next one; 0 picks free ones")
    )
    serve.add_argument("--camera", metavar=_("SOURCE"), help=_("use this source instead of a browser's camera"))
    serve.add_argument("--no-browser", action="store_true", help=_("don't open the page"))

    watch = command("watch", _("Referee a film, a webcam or a stream."))
    watch.add_argument("source", metavar=_("SOURCE"), help=_("a film, a webcam's number or name, or a stream's URL"))
    watch.add_argument("--seats", metavar=_("SIDES"), help=_("each player's side of the picture, such as left,right"))
    watch.add_argument("--minutes", type=float, metavar="N", help=_("the playing time, from the first reveal"))
    watch.add_argument("--speak", action="store_true", help=_("say the calls aloud"))
    watch.add_argument(
        "--record", metavar=_("NAME"), help=_("keep what was seen in NAME.jsonl, which `watch` can replay")
    )
    watch.add_argument("--record-film", action="store_true", help=_("keep the pictures too, in NAME.avi"))
    watch.add_argument(
        "--explain", action="store_true", help=_("show the hypotheses behind each call, question and gap")
    )
    watch.add_argument("--overlay", type=Path, metavar=_("FILE"), help=_("write the film with what each stage saw"))

    judge = command("judge", _("Referee a typed game: one reveal a line, such as KH 5S."))
    judge.add_argument("file", nargs="?", default="-", metavar=_("FILE"), help=_("default: standard input"))
    judge.add_argument("--chances", action="store_true", help=_("give each player's chance of winning"))
    judge.add_argument("--audio", type=Path, metavar=_("DIR"), help=_("write each call there, as the voice says it"))

    rules = ", ".join(f"{name}={'|'.join(values)}" for name, values in CHOICES.items())
    for game in (watch, judge):
        game.add_argument(
            "--game", type=str.lower, metavar="|".join(GAMES), help=_("default: {game}", game=DEFAULT_GAME)
        )
        game.add_argument("--woman", action="store_true", help=_("speak Russian in a woman's voice"))
        game.add_argument("--players", metavar=_("NAMES"), help=_("names in seat order, with commas between them"))
        game.add_argument(
            "--rule", action="append", default=[], metavar=_("NAME=VALUE"), help=_("a house rule: {rules}", rules=rules)
        )

    read = command("read", _("Name the cards in photos."))
    read.add_argument(
        "images",
        nargs="+",
        metavar=_("IMAGE"),
        help=_("JPEG, PNG, WebP, HEIC or AVIF; a folder or a pattern stands for its pictures"),
    )
    read.add_argument("--annotate", action="store_true", help=_("draw what was seen, into NAME.seen.jpg"))
    read.add_argument("--out", type=Path, metavar=_("DIR"), help=_("the folder for those drawings (default: this one)"))

    teach = command("teach", _("Learn a deck that I can't read, one suit at a time."))
    teach.add_argument("name", metavar=_("NAME"), help=_("what to call the deck"))
    teach.add_argument(
        "photos",
        nargs="*",
        metavar=_("PHOTO"),
        help=_("clubs, diamonds, hearts, spades: each laid out from the lowest card to the ace"),
    )
    teach.add_argument(
        "--camera", metavar=_("SOURCE"), help=_("a camera's number or a stream's URL, instead of photos")
    )
    teach.add_argument("--cards", type=int, choices=(52, 36), default=52, help=_("the deck's size (default: 52)"))
    teach.add_argument("--yes", action="store_true", help=_("don't ask whether the order is right"))
    teach.add_argument("--replace", action="store_true", help=_("replace a deck of the same name"))

    doctor = command("doctor", _("Check this computer, and say what to do about any fault."))

    data = platformdirs.user_data_path("card-companion", appauthor=False)
    for storing in (serve, watch, read, teach, doctor):
        storing.add_argument(
            "--data-dir", type=Path, default=data, metavar=_("DIR"), help=_("the folder for everything that is stored")
        )
    for seeing in (serve, watch, read):
        seeing.add_argument("--deck", metavar=_("NAME"), help=_("a deck that was taught"))

    name = next((word for word in argv if word in commands.choices), None)
    if name is None and argv and (not argv[0].startswith("-") or {"-h", "--help", "--version"} & set(argv)):
        return parser.parse_args(argv)
    rest = list(argv)
    if name:
        rest.remove(name)
    name = name or "serve"
    # Only a command's own parser lets flags stand between its files.
    return commands.choices[name].parse_intermixed_args(rest, argparse.Namespace(command=name))


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib import metadata  # It is slow to load.

        print("companion", metadata.version("card-companion"))
        parser.exit()


def setup_from(arguments: argparse.Namespace, language: Language, recorded: Setup | None = None) -> Setup:
    """The setup that the flags ask for. What they leave open is taken from the one that a file has `recorded`."""
    seats = getattr(arguments, "seats", None)
    return setup_of(
        language,
        recorded,
        game=arguments.game,
        players=arguments.players.split(",") if arguments.players else None,
        seats=[side.strip() for side in seats.lower().split(",")] if seats else None,
        rules=dict(map(parse_rule, arguments.rule)),
        minutes=getattr(arguments, "minutes", None),
    )
