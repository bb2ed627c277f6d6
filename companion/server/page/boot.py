"""What the page gets once, as it loads: its texts, and what can be chosen."""

from typing import Literal

from msgspec import Struct

from companion.language import LANGUAGES, Language
from companion.match import Setup
from companion.match.extras import ANIMALS, LETTERS, Animal, Letters
from companion.match.players import DELETED
from companion.match.setup import game_named
from companion.rules import GAMES, HouseRules
from companion.rules.catalogue import OFFERS, Offer
from companion.rules.house import CHOICES, RULES

Device = Literal["laptop", "phone", "television"]


class HouseRule(Struct):
    title: str
    choices: list[tuple[str, str]]
    """Each value as it is typed, with its title."""


class GameOffer(Struct):
    name: str
    title: str
    ids: dict[int, str]
    """The game's name for each number of players."""
    rules: dict[str, str]
    house_rules: dict[str, tuple[str, ...]]
    """By game, the names of those that bear on it."""


class Boot(Struct):
    device: Device
    language: str
    languages: dict[str, str]
    texts: dict[str, list[str]]
    games: list[GameOffer]
    rules: dict[str, HouseRule]
    decks: dict[str, list[str]]
    """Each one's ranks, from the lowest up."""
    animals: tuple[Animal, ...] = ANIMALS
    letters: tuple[Letters, ...] = LETTERS
    deleted: str = DELETED
    most_players: int = max(game.players for game in GAMES.values())


def boot(device: Device, language: Language) -> Boot:
    _ = language.gettext
    return Boot(
        device=device,
        language=language.code,
        languages=LANGUAGES,
        texts=language.translations(),
        games=[_as_offered(offer, language) for offer in _offers(language)],
        rules={
            name: HouseRule(_(rule.title), [(value, _(option.title)) for value, option in rule.options.items()])
            for name, rule in RULES.items()
        },
        decks={name: [rank.code for rank in HouseRules(deck).ranks] for name, deck in CHOICES["deck"].items()},
    )


def offer_behind(setup: Setup, language: Language) -> str:
    """The name of the choice that a game was probably started from: the one whose rules it shares most."""
    rules = setup.rules.typed().items()
    offers = (offer for offer in _offers(language) if game_named(setup.game) in offer.games)
    return max(offers, key=lambda offer: len(offer.rules.items() & rules) - len(offer.rules.items() - rules)).name


def _offers(language: Language) -> list[Offer]:
    return [offer for offer in OFFERS if offer.language in (None, language.code)]


def _as_offered(offer: Offer, language: Language) -> GameOffer:
    return GameOffer(
        name=offer.name,
        title=language.gettext(offer.title),
        ids={game.players: game.name for game in offer.games},
        rules=offer.games[0].parse_rules(offer.rules).typed(),
        house_rules={game.name: game.house_rules for game in offer.games},
    )
