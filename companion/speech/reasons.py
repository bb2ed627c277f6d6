"""Why a hand takes the others, as a parent would put it."""

from companion.language import Language
from companion.rules import Call, Game, Hand, Rank
from companion.speech.card_names import rank_forms


def by_strength(game: Game, call: Call) -> list[Hand]:
    """The hands of a reveal, the strongest first."""
    strengths = game.strengths(call.cards)
    return [call.hands[seat] for seat in sorted(strengths, key=strengths.__getitem__, reverse=True)]


def is_upset(game: Game, winner: Rank, loser: Rank) -> bool:
    """Whether a house rule has let a rank take one that is usually stronger."""
    return game.ranking.index(winner) > game.ranking.index(loser)


def comparison(language: Language, game: Game, winner: Rank, loser: Rank) -> str:
    first, second = rank_forms(language, winner), rank_forms(language, loser)
    if is_upset(game, winner, loser):
        return language.gettext("{rank} beats the ace!", rank=first["rank"])
    if "number" in first and "number" in second:
        return language.gettext(game.words.numbers, number=first["number"], of_number=second["of_number"])
    return language.gettext(game.words.ranks, rank=first["rank"], of_rank=second["of_rank"])


def addition(language: Language, game: Game, hand: Hand) -> str:
    """The greater number comes first, as children are taught to count on."""
    greater, lesser = sorted((game.value(card.rank) for card in hand), reverse=True)
    return language.gettext("{greater} and {lesser} is {sum}.", greater=greater, lesser=lesser, sum=greater + lesser)
