"""Ranks, suits and numbers of cards in the forms that sentences take them in. None is spoken by itself."""

from companion.language import Language
from companion.rules import RANKS, SUITS, Rank, Suit


def rank_forms(language: Language, rank: Rank) -> dict[str, str]:
    """By placeholder. Russian declines a rank: `of_` is the genitive, and `a_` the accusative."""
    _ = language.gettext
    lists = {
        "rank": _("Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace"),
        "of_rank": _("two, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace"),
        "a_rank": _(
            "a two, a three, a four, a five, a six, a seven, an eight, a nine, a ten, a jack, a queen, a king, an ace"
        ),
    }
    if rank <= Rank.TEN:
        lists["number"] = _("Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten")
        lists["of_number"] = _("two, three, four, five, six, seven, eight, nine, ten")
    forms = {form: names.split(", ")[RANKS.index(rank)] for form, names in lists.items()}
    return forms | {"the_rank": forms["rank"].lower()}


def rank_name(language: Language, rank: Rank) -> str:
    return rank_forms(language, rank)["rank"]


def suit_name(language: Language, suit: Suit) -> str:
    return language.gettext("clubs, diamonds, hearts, spades").split(", ")[SUITS.index(suit)]


def of_suit(language: Language, suit: Suit) -> str:
    return language.gettext("of clubs, of diamonds, of hearts, of spades").split(", ")[SUITS.index(suit)]


def cards_down(language: Language, count: int) -> str:
    """One and two are spelt out, since Russian declines them."""
    spelt = {1: language.gettext("One down"), 2: language.gettext("Two down")}
    return spelt.get(count) or language.ngettext("{count} down", "{count} down", count)
