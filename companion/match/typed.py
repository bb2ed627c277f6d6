"""One line of a typed game: a move as people write it, or the rules."""

import re
import unicodedata
from typing import assert_never

from companion.errors import N_, InputError, quoted
from companion.match.events import FINISH_NOW, Counted, Gap, Move, Recounted, Revealed, TimeUp
from companion.match.setup import Setup
from companion.rules import RANKS, AmbiguousCardError, Card, Cards, Rank, Suit
from companion.rules.calls import hands_of

RULES_MARK = "#:"
"""Before the first move, this starts a line such as `#: game=war3 deck=36`."""
TIME_WORDS = {"TIME": TimeUp(), "ВРЕМЯ": TimeUp(), "STOP": FINISH_NOW, "СТОП": FINISH_NOW}
JOINER = "+"
"""Between the cards of one player."""

# Cyrillic letters are written as escapes where they look like Latin ones.
_CYRILLIC_TE = "\u0422"
_RANKS = {rank.code: rank for rank in RANKS} | {
    "T": Rank.TEN,
    _CYRILLIC_TE: Rank.ACE,
    "\u0410": Rank.ACE,
    "\u041a": Rank.KING,
    "Д": Rank.QUEEN,
    "\u0412": Rank.JACK,
    "B": Rank.JACK,
}
_RUSSIAN_SUITS = {
    "П": Suit.SPADES,
    "Ч": Suit.HEARTS,
    "Б": Suit.DIAMONDS,
    _CYRILLIC_TE: Suit.CLUBS,
    "\u041a": Suit.CLUBS,
}
_SYMBOLS = dict(zip("♣♦♥♠♧♢♡♤", [*Suit, *Suit], strict=True)) | {"❤": Suit.HEARTS}
_SUITS = {suit.value: suit for suit in Suit} | {"\u0421": Suit.CLUBS, "\u041d": Suit.HEARTS} | _RUSSIAN_SUITS | _SYMBOLS
SUIT_SYMBOLS = "".join(_SYMBOLS)
RANK_PATTERN, SUIT_PATTERN = f"(?:\\d\\d?|[{''.join(_RANKS)}])", f"[{''.join(_SUITS)}]"
_NO_CARD = ("-", "\u2010", "\u2013", "\u2014", "\u2212")
_SEPARATORS = re.compile(r"""[\s,;|"'“”«»\u2018\u2019]+""")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060\u00ad\x1a]")
_UNSPACED_LIST_NUMBER = re.compile(r"^(\s*\d+[.)])(?=\d{0,2}[^\d\s.])")
_COUNTS = re.compile(r"=((?: \d{1,4})*)(?: (?:of|из) (\d{1,4}))?", re.IGNORECASE)


def normalized(text: str) -> str:
    """The text without invisible characters, and with full-width and other variant letters as ordinary ones."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))


def words_of(line: str) -> list[str]:
    """A line's words, without its comment. A rank and a suit that stand apart become one word, as a hand does."""
    words: list[str] = []
    for word in _split(line):
        last = words[-1].rpartition(JOINER)[2].upper() if words else None
        is_suit = last in _RANKS and word.partition(JOINER)[0].upper() in _SUITS
        if is_suit or last == "" or (words and word.startswith(JOINER)):
            words[-1] += word
        else:
            words.append(word)
    return words


def unnumbered(words: list[str]) -> list[str]:
    """A line's words without its number in a list."""
    return words[1:] if len(words) > 1 and _is_list_number(words[0], len(words)) else words


def parse_move(words: list[str]) -> Move:
    """The move in a line's words, which may start with its number in a list."""
    words = unnumbered(words)
    if words == ["?"]:
        return Gap()
    if len(words) == 1 and words[0].upper() in TIME_WORDS:
        return TIME_WORDS[words[0].upper()]
    return _counts(" ".join(words)) if words[0] == "=" else parse_reveal(words)


def move_text(move: Move, players: int) -> str:
    """The reverse of `parse_move`."""
    match move:
        case Revealed():
            return " ".join(word or "-" for word in card_words(move, players))
        case Gap():
            return "?"
        case Recounted():
            return f"= {' '.join(map(str, move.counts))} of {sum(move.counts)}"
        case Counted():
            return f"= {' '.join(map(str, move.counts))}"
        case TimeUp():
            return "stop" if move.at_once else "time"
        case _:
            assert_never(move)


def parse_reveal(words: list[str]) -> Revealed:
    """A reveal from a word for each seat. A card that is only the likeliest ends in a question mark."""
    hands = [normalized(word).replace(" ", "").split(JOINER) for word in words]
    sizes = {len(hand) for hand in hands if hand[0] not in _NO_CARD or len(hand) > 1}
    if len(sizes) > 1:
        raise InputError(N_("The players have different numbers of cards. Give the same number for each."))
    each = max(sizes, default=1)
    written = [word for hand in hands for word in hand * (each // len(hand))]
    guessed = tuple(place for place, word in enumerate(written) if len(word) > 2 and word.endswith("?"))
    written = [word[:-1] if place in guessed else word for place, word in enumerate(written)]
    return Revealed(tuple(None if word in _NO_CARD else _card(word, written) for word in written), guessed)


def card_words(reveal: Revealed, players: int) -> list[str | None]:
    """The reverse of `parse_reveal`, with `None` for a player who is out."""
    unsure = {reveal.cards[place] for place in reveal.guessed}
    hands = hands_of(reveal.cards, players)
    return [JOINER.join(str(card) + "?" * (card in unsure) for card in hand) or None for hand in hands]


def parse_cards(words: list[str]) -> Cards:
    """One reveal, from a word for each seat."""
    return parse_reveal(words).cards


def parse_rules(text: str) -> dict[str, str]:
    """The names and values in a text such as `game=war3 deck=36`."""
    return dict(map(parse_rule, re.sub(" ?= ?", "=", " ".join(_split(text))).split()))


def parse_rule(text: str) -> tuple[str, str]:
    name, equals, value = text.lower().partition("=")
    if not equals:
        raise InputError(N_("{rule} has no value. Write NAME=VALUE, such as war-cards=3."), rule=quoted(text))
    return name.strip(), value.strip()


def rules_text(setup: Setup) -> str:
    """The reverse of `parse_rules`."""
    return " ".join(f"{name}={value}" for name, value in {"game": setup.game, **setup.rules.typed()}.items())


def _split(line: str) -> list[str]:
    text = re.split("#|//", normalized(line))[0].replace("=", " = ")
    return list(filter(None, _SEPARATORS.split(_UNSPACED_LIST_NUMBER.sub(r"\1 ", text))))


def _is_list_number(word: str, words_in_line: int) -> bool:
    """Whether a first word numbers the line. A bare number before one word is more likely a card with no suit."""
    return bool(re.fullmatch(r"\d+[.):]", word)) or (word.isdecimal() and words_in_line > 2)


def _counts(text: str) -> Counted | Recounted:
    if not (written := _COUNTS.fullmatch(text)):
        raise InputError(N_("Counts are whole numbers. Write them as in = 30 22."))
    counts, total = tuple(map(int, written[1].split())), written[2]
    if total and int(total) != sum(counts):
        raise InputError(N_("The counts add up to {sum}, not {total}. Check them."), sum=sum(counts), total=total)
    return Recounted(counts) if total else Counted(counts)


def _card(word: str, line: list[str]) -> Card:
    rank, suit = word[:-1].upper(), word[-1:].upper()
    if rank not in _RANKS or suit not in _SUITS:
        return Card.parse(word)
    # The Latin T is the ten, and the Cyrillic one the ace. Among letters of the other alphabet, it may be a slip.
    letters = set("".join(line).upper())
    among_russian = letters & {"Д", "\u0412", *_RUSSIAN_SUITS}
    among_latin = letters & set("JQACDHS")
    russian_suit, latin_suit = suit in _RUSSIAN_SUITS, suit in "CDHS\u0421\u041d"
    if (rank == "T" and among_russian and not latin_suit) or (
        rank == _CYRILLIC_TE and (among_latin or latin_suit) and not russian_suit
    ):
        message = N_("{text} mixes two alphabets, so it could be a ten or an ace. Write 10 or A.")
        raise AmbiguousCardError(message, text=quoted(word))
    return Card(_RANKS[rank], _SUITS[suit])
