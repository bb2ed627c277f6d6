"""War and Sums for two, played with lists of card codes. It shares no code with the product."""

RANKS = {
    "52": "2 3 4 5 6 7 8 9 10 J Q K A",
    "36": "6 7 8 9 10 J Q K A",
    "20": "2 3 4 5 6",
    "numbers": "2 3 4 5 6 7 8 9 10",
}
COURTS = {"war": {"J": 11, "Q": 12, "K": 13, "A": 14}, "sums": {"J": 10, "Q": 10, "K": 10, "A": 1}}


def play(game, deck, war_cards, wins, chance):
    """Yields each reveal's hands, call, winner and score, and whether it ended the game."""
    cards = [rank + suit for rank in RANKS[deck].split() for suit in "CDHS"]
    chance.shuffle(cards)
    stocks, pots, up, down = [cards[::2], cards[1::2]], [[], []], 2 if game == "sums" else 1, 0
    while True:
        for stock, pot in zip(stocks, pots, strict=True):
            pot += [stock.pop(0) for _ in range(down + up)]
        hands = [pot[-up:] for pot in pots]
        first, second = (sum(COURTS[game].get(card[:-1]) or int(card[:-1]) for card in hand) for hand in hands)
        sizes = [len(stock) for stock in stocks]
        if first == second and min(sizes) >= war_cards + up:
            down = war_cards
            yield hands, "war", None, [size + len(pot) for size, pot in zip(sizes, pots, strict=True)], False
            continue
        if first == second and sizes[0] == sizes[1]:
            yield hands, "draw", None, [size + len(pot) for size, pot in zip(sizes, pots, strict=True)], True
            return
        winner = int(sizes[1] > sizes[0] if first == second else (second > first) == (wins == "highest"))
        over = first == second or sizes[1 - winner] < up
        won, pots, down = pots[0] + pots[1], [[], []], 0
        if over:
            won, stocks[1 - winner] = won + stocks[1 - winner], []
        chance.shuffle(won)
        stocks[winner] += won
        yield hands, "win", winner, [len(stock) for stock in stocks], over
        if over:
            return
