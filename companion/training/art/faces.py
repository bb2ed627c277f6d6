"""Invents card faces: every call prints one card of a deck that never existed."""

from typing import NamedTuple

import cv2
import numpy as np

from companion.pictures import Picture
from companion.rules import RANKS, SUITS, Card, Rank, Suit
from companion.training.art import glyphs, ink, pips
from companion.training.art.library import Library, Split
from companion.training.art.sheets import HEIGHT, WIDTH, to_card_size
from companion.training.chance import Chance, Colour
from companion.vision.deck.letters import LETTER_SETS, OTHER
from companion.vision.nets.heads import COURTS

# Cyrillic fonts draw these a little differently from their Latin twins.
_CYRILLIC = {"B": "В", "K": "К", "T": "Т"}
# Their courts are no figures, or their twos are drawn in a frame.
NOT_TO_BORROW = ("kenney", "simplistic", "ornamental", "tango", "4_color")
_FOUR_COLOURS = {
    Suit.CLUBS: ((50, 140, 25), (170, 80, 25), (125, 120, 120), (130, 125, 115)),
    Suit.DIAMONDS: ((200, 80, 25), (25, 130, 230), (30, 110, 230), (25, 180, 225)),
    Suit.HEARTS: ((110, 50, 220),),
    Suit.SPADES: ((50, 120, 25), (130, 50, 25)),
}

# Where a court card holds its figure and never a pip: the body, and the head between the corners.
_FIGURE = np.zeros((HEIGHT, WIDTH), np.uint8)
_FIGURE[78:-78] = _FIGURE[:, 70:-70] = 1


def _pairs(*rows: float) -> list[tuple[float, float]]:
    return [(side, row) for row in rows for side in (-1, 1)]


PIP_PLACES: dict[int, list[list[tuple[float, float]]]] = {
    2: [[(0, -1), (0, 1)]],
    3: [[(0, -1), (0, 0), (0, 1)]],
    4: [_pairs(-1, 1)],
    5: [[*_pairs(-1, 1), (0, 0)]],
    6: [_pairs(-1, 0, 1)],
    7: [[*_pairs(-1, 0, 1), (0, -0.5)]],
    8: [[*_pairs(-1, 0, 1), (0, -0.5), (0, 0.5)]] * 2 + [_pairs(-1, -1 / 3, 1 / 3, 1)],
    9: [[*_pairs(-1, -1 / 3, 1 / 3, 1), (0, 0)]] * 5 + [[*_pairs(-1, -1 / 3, 1 / 3, 1), (0, -2 / 3)]],
    10: [[*_pairs(-1, -1 / 3, 1 / 3, 1), (0, -2 / 3), (0, 2 / 3)]],
}


class Face(NamedTuple):
    picture: Picture
    letter: str
    """Of `LETTERS`."""
    figure: Rank | None = None
    """The court that its figure was drawn for."""


def any_letter_set(chance: Chance) -> str:
    return chance.choices(list(LETTER_SETS), [each.share for each in LETTER_SETS.values()])[0]


class Press:
    """Prints faces from random fonts, pip shapes and layouts, with court art borrowed from the library's decks."""

    def __init__(self, library: Library) -> None:
        self._library = library
        drawn = [deck for name, deck in library.drawn.items() if not any(word in name for word in NOT_TO_BORROW)]
        whole = [deck for deck in library.photographed.values() if len(deck.faces) == 52]
        self._lenders = drawn + [deck for deck in whole if np.median(deck.faces[Card.parse("2S")]) > 128]
        self._jokers = [joker for deck in library.drawn.values() for joker in deck.jokers]
        self._pips = [{suit: pips.pip_of(deck, suit) for suit in SUITS} for deck in self._lenders]

    def face(self, card: Card, chance: Chance, letter_set: str | None = None) -> Face:
        name = letter_set or any_letter_set(chance)
        letter = LETTER_SETS[name].letter_of(card.rank)
        text = _CYRILLIC.get(letter, letter) if name == "russian" else letter
        return self.lettered(card, text, chance)._replace(letter=letter)

    def lettered(self, card: Card, text: str, chance: Chance) -> Face:
        """A card of a French suit with this index: maybe empty, or `OTHER` for some unknown letter."""
        pip = pips.invented_pip(card.suit, chance) if chance.happens(0.35) else chance.choice(self._pips)[card.suit]
        face = self._printed(card, text, pip, _ink_of(card.suit, chance), chance)
        return face._replace(picture=_on_black(face.picture, chance)) if chance.happens(0.03) else face

    def of_another_suit(self, chance: Chance) -> Face:
        """A card of a regional or a children's deck, with or without a number in its corner."""
        rank, pip = chance.choice(RANKS), pips.foreign_pip(chance)
        text = rank.code if rank < Rank.JACK and chance.happens(0.3) else ""
        colour = chance.colour((0.4, 1), (0.3, 0.9))
        if rank > Rank.TEN:
            picture, inset = ink.filled(WIDTH, HEIGHT, chance.paper()), (chance.randint(6, 34), chance.randint(6, 34))
            figure = chance.choice(self._jokers)[30:-30, 30:-30] if chance.happens(0.3) else None
            figure = self._figure(chance.choice(SUITS), chance)[0][15:170, 55:-55] if figure is None else figure
            _paste(picture, chance.choice(self._library.textures) if chance.happens(0.35) else figure, inset)
            plate = np.zeros((HEIGHT, WIDTH), np.uint8)
            size = chance.uniform(25, 70)
            ink.stamp(plate, ink.resized(pip, size * pip.shape[1] / len(pip), size), chance.uniform(20, 60), 45)
            return Face(ink.printed(picture, plate, colour), OTHER)
        picture = self._printed(Card(rank, Suit.HEARTS), text, pip, colour, chance).picture
        if chance.happens(0.6):
            # Regional signs are drawn in outline, and coloured in.
            signs = cv2.inRange(picture, np.array(colour) - 12, np.array(colour) + 12)
            patches = np.where(ink.clouds(chance, WIDTH, HEIGHT, 25, 35) >= 130, signs, 0)
            picture = ink.printed(picture, patches, chance.colour((0.5, 1), (0.5, 1)))
            picture = ink.printed(
                picture, cv2.max(cv2.Canny(signs, 50, 150), cv2.Canny(patches, 50, 150)), (30, 30, 30)
            )
        return Face(picture, text or OTHER)

    def _printed(self, card: Card, text: str, pip: Picture, colour: Colour, chance: Chance) -> Face:
        paper, figure = chance.paper(), None
        index = self._index(text, pip, chance) if text else np.zeros((1, chance.randint(4, 16)), np.uint8)
        index_height, index_width = index.shape
        left, top = chance.uniform(3, 11), chance.uniform(5, 16)
        jumbo = index_height > 78
        plate = np.zeros((HEIGHT, WIDTH), np.uint8)
        picture = ink.filled(WIDTH, HEIGHT, paper)
        inset = (
            int(min(left + index_width + chance.uniform(-2, 5), 56)),
            chance.randint(*(30, 55) if jumbo else (14, 30)),
        )

        if chance.happens(0.6 if jumbo else 0.04):
            _frame(picture, inset, chance, tinted=True)
        if card.rank in COURTS:
            figure = self._court(picture, plate, card, pip, inset, chance)
        elif text and chance.happens(0.25 if card.rank is Rank.ACE else 0.05):
            self._no_pips(picture, plate, text, pip, inset, chance)
        elif card.rank is Rank.ACE:
            self._ace(picture, plate, card.suit, pip, chance)
        else:
            _pips(plate, card.rank, pip, inset, chance, jumbo=jumbo)

        corners: Picture = np.zeros_like(plate)
        ink.stamp(corners, index, left + index_width / 2, top + index_height / 2)
        if chance.happens(0.4):
            ink.stamp(corners, index, WIDTH - left - index_width / 2, top + index_height / 2)
        elif chance.happens(0.08):
            ink.stamp(corners, ink.resized(pip, 20, 24), WIDTH - left - 10, top + 12)
        if chance.happens(0.05):
            _bar_code(picture, chance)
        corners = cv2.max(corners, cv2.flip(corners, -1))
        clearing = cv2.dilate(corners, np.ones((7, 7), np.uint8))
        picture = ink.printed(picture, clearing, paper)
        return Face(ink.printed(picture, cv2.max(cv2.subtract(plate, clearing), corners), colour), OTHER, figure)

    def placard(self, chance: Chance) -> Picture:
        """A face of a few giant marks, as casino, counting and alphabet decks have. It is to be found, not read."""
        suit, picture = chance.choice(SUITS), ink.filled(WIDTH, HEIGHT, chance.paper())
        marks = self._letter(chance.choice(RANKS).code, chance), chance.choice(self._pips)[suit]
        plate: Picture = np.zeros((HEIGHT, WIDTH), np.uint8)
        size = chance.uniform(50, 95)
        near = chance.uniform(6, 16) + size * 0.4
        second = chance.choice([(WIDTH - near, near * 1.2), (WIDTH - near, near * 1.2), (near, HEIGHT / 2.2)])
        places = [(near, near * 1.2), second] if chance.happens(0.7) else [(WIDTH / 2, HEIGHT / 2)]
        for mark, place in zip(marks, places, strict=False):
            height = size * (chance.uniform(0.8, 1) if len(places) > 1 else 2)
            ink.stamp(plate, ink.resized(mark, height * chance.uniform(0.6, 0.85), height), *place)
        if len(places) > 1 and chance.happens(0.8):
            plate = cv2.max(plate, cv2.flip(plate, -1))
        if chance.happens(0.4):
            _paste(picture, chance.choice(self._library.textures), (chance.randint(45, 70), chance.randint(85, 108)))
        return ink.printed(picture, plate, _ink_of(suit, chance) if chance.happens(0.7) else chance.colour())

    def word(self, chance: Chance) -> Picture:
        """Large lettering, as a mask."""
        letters = "".join(chance.choices("ABCDEHKMNOPRSTUWaceomsДЖИЮЯ0689", k=chance.randint(2, 7)))
        return ink.lettering(chance.choice(self._library.fonts), letters, chance.randint(0, 4))

    def joker(self, chance: Chance) -> Picture:
        if chance.happens(0.4):
            return ink.recoloured(chance.choice(self._jokers), chance)
        picture = ink.filled(WIDTH, HEIGHT, chance.paper())
        _paste(picture, chance.choice(self._jokers)[30:-30, 26:-26], (chance.randint(24, 36), chance.randint(15, 40)))
        plate = np.zeros((HEIGHT, WIDTH), np.uint8)
        font, size, left = chance.choice(self._library.fonts), chance.uniform(12, 20), chance.uniform(11, 18)
        for row, letter in enumerate(chance.choice(["JOKER", "JOKER", "ДЖОКЕР"])):
            ink.stamp(plate, ink.resized(ink.lettering(font, letter), size * 0.8, size), left, 16 + row * (size + 3))
        return ink.printed(picture, cv2.max(plate, cv2.flip(plate, -1)), _ink_of(chance.choice(SUITS), chance))

    def with_another_figure(self, court: Picture, letter: str, chance: Chance) -> Face:
        """A real deck's court card, its own index and pips round some other card's figure."""
        inside = _FIGURE.copy()
        inside[:, :33] = inside[:, -33:] = inside[:22] = inside[-22:] = 0
        art, figure = self._figure(chance.choice(SUITS), chance)
        return Face(cv2.copyTo(art, inside, court.copy()), letter, figure)

    def _figure(self, suit: Suit, chance: Chance, rank: Rank | None = None) -> tuple[Picture, Rank]:
        """In training any court's: there are few enough to learn by heart, and the index must decide."""
        rank = rank if rank and self._library.split is not Split.TRAINING else chance.choice(COURTS)
        art = chance.choice(self._lenders).faces[Card(rank, suit)]
        art = cv2.flip(art, 1) if chance.happens(0.5) else art
        return cv2.copyTo(ink.recoloured(art, chance), _FIGURE, art.copy()) if chance.happens(0.4) else art, rank

    def _letter(self, text: str, chance: Chance) -> Picture:
        font, bolder = chance.choice(self._library.fonts), chance.choice([0, 0, 0, 1, 1, 2])
        if text == OTHER:
            return glyphs.unknown_letter(lambda each: ink.lettering(font, each, bolder), chance)
        if text != "10":
            return ink.lettering(font, text, bolder)
        # Printers set the ten tight, often with a bare stroke for the one.
        zero = ink.lettering(font, "0", bolder)
        one = ink.lettering(font, chance.choice("1I"), bolder)
        gap = np.zeros((len(zero), chance.randint(3, 10)), np.uint8)
        return np.hstack([ink.resized(one, one.shape[1] * chance.uniform(0.6, 1), len(zero)), gap, zero])

    def _index(self, text: str, pip: Picture, chance: Chance) -> Picture:
        letter = self._letter(text, chance)
        if self._library.split is Split.TRAINING and chance.happens(0.6):
            letter = glyphs.restyled(letter, chance)
        height = chance.uniform(42, 62) if chance.happens(0.13) else chance.triangular(15, 40, 26)
        width = height * min(letter.shape[1] / letter.shape[0] * chance.uniform(0.5, 1.15), chance.uniform(0.7, 1.05))
        pip_height = height * chance.uniform(0.55, 0.9)
        pip_width = pip_height * chance.uniform(0.7, 1)
        index = np.zeros((int(height + pip_height + chance.uniform(2, 7)), int(max(width, pip_width)) + 1), np.uint8)
        ink.stamp(index, ink.resized(letter, width, height), index.shape[1] / 2, 0)
        ink.stamp(index, ink.resized(pip, pip_width, pip_height), index.shape[1] / 2, len(index))
        return index

    def _court(
        self, picture: Picture, plate: Picture, card: Card, pip: Picture, inset: tuple[int, int], chance: Chance
    ) -> Rank:
        keeps_pips = chance.happens(0.3)
        margin = chance.randint(14, 28)
        art, figure = self._figure(card.suit if keeps_pips else chance.choice(SUITS), chance, card.rank)
        art = art[margin:-margin, 33:-33]
        if not keeps_pips:
            art = cv2.copyTo(art, _FIGURE[margin:-margin, 33:-33], np.full_like(art, 245))
        if chance.happens(0.45):
            # Continental figures fill the card, and their frame runs round the index too.
            inset = chance.randint(5, 22), chance.randint(5, 16)
            if chance.happens(0.6):
                shoulder = chance.randint(45, 80)
                art = art.copy()
                for end in (art, art[::-1, ::-1]):
                    end[: int(shoulder * len(art) / HEIGHT), : chance.randint(12, 22)] = 245
        _paste(picture, art, inset)
        if chance.happens(0.55):
            _frame(picture, (min(inset[0], 6), 5) if inset[0] < 16 else inset, chance, tinted=False)
        if not keeps_pips and chance.happens(0.7):
            size = chance.uniform(20, 38)
            x = max(inset[0], 26) + size * 0.6
            x = WIDTH - x if chance.happens(0.2) else x
            ink.stamp(plate, ink.resized(pip, size * 0.9, size), x, inset[1] + size * 0.7)
            plate[:] = cv2.max(plate, cv2.flip(plate, -1))
        return figure

    def _ace(self, picture: Picture, plate: Picture, suit: Suit, pip: Picture, chance: Chance) -> None:
        if chance.happens(0.25):
            self._vignette(picture, chance)
        ornate = chance.happens(0.8 if suit is Suit.SPADES else 0.25)
        if ornate and chance.happens(0.25):
            art = chance.choice(self._lenders).faces[Card(Rank.ACE, suit)][45:-45, 30:-30]
            _paste(picture, art, (chance.randint(22, 38), chance.randint(35, 55)))
            return
        size = chance.uniform(70, 140) if ornate else chance.scale(32, 90)
        ink.stamp(plate, ink.resized(pip, size * chance.uniform(0.75, 0.95), size), WIDTH / 2, HEIGHT / 2)
        if not ornate:
            return
        lace = ink.clouds(chance, WIDTH // 2, HEIGHT, chance.randint(6, 30), chance.randint(16, 70))
        lace = np.hstack([lace, lace[:, ::-1]]) > chance.uniform(90, 170)
        wreath = np.zeros_like(plate)
        radii = chance.randint(35, 65), chance.randint(45, 85)
        cv2.ellipse(wreath, (WIDTH // 2, HEIGHT // 2), radii, 0, 0, 360, 255, chance.choice([-1, 3, 10, 20]))
        if chance.happens(0.55):
            colour = chance.colour(value=(0, 0.8)) if chance.happens(0.4) else _ink_of(suit, chance)
            picture[:] = ink.printed(picture, wreath * lace, colour)
        inside = cv2.erode(plate, np.ones((chance.randint(3, 22),) * 2, np.uint8)) > 0
        if chance.happens(0.45):
            # An engraving, within the pip or all round it.
            figure = cv2.cvtColor(chance.choice(self._jokers)[40:-40, 30:-30], cv2.COLOR_BGR2GRAY)
            engraving = np.zeros_like(plate)
            ink.stamp(engraving, ink.resized(255 - figure, size * 0.85, size * 1.1), WIDTH / 2, HEIGHT / 2)
            plate[:] = np.where(inside, engraving, cv2.max(plate, engraving) if chance.happens(0.5) else plate)
        else:
            plate[inside & lace] = 0
        if chance.happens(0.5):
            row = chance.choice([30, 190, 195])
            ink.scribble(picture[row : row + 32, 40:-40], chance, (30, 30, 30), chance.randint(2, 3))

    def _vignette(self, picture: Picture, chance: Chance) -> None:
        """Russian and continental aces set their pip in a ragged, many-coloured emblem."""
        reach = np.zeros((HEIGHT, WIDTH), np.uint8)
        cv2.ellipse(
            reach, (WIDTH // 2, HEIGHT // 2), (chance.randint(35, 62), chance.randint(45, 105)), 0, 0, 360, 200, -1
        )
        ragged = (
            cv2.blur(reach, (35, 35))
            > ink.clouds(chance, WIDTH, HEIGHT, chance.randint(8, 25), chance.randint(10, 30)) + 30.0
        )
        emblem = cv2.rotate(self._figure(chance.choice(SUITS), chance)[0][70:-70, 40:-40], cv2.ROTATE_90_CLOCKWISE)
        paper = picture[0, 0].tolist()
        cv2.copyTo(to_card_size(emblem), ragged.astype(np.uint8), picture)
        cv2.circle(
            picture,
            (WIDTH // 2, HEIGHT // 2),
            chance.randint(18, 32),
            paper if chance.happens(0.6) else chance.colour((0.2, 0.6), (0.9, 1)),
            -1,
        )

    def _no_pips(
        self, picture: Picture, plate: Picture, text: str, pip: Picture, inset: tuple[int, int], chance: Chance
    ) -> None:
        """Souvenir decks show a photo, Dutch aces a view at each end, and decks for poor sight a giant letter."""
        style = chance.random()
        if style < 0.75:
            inset = inset if chance.happens(0.6) else (chance.randint(6, 22), chance.randint(10, 45))
            view = cv2.resize(chance.choice(self._library.textures), (WIDTH, HEIGHT))
            if chance.happens(0.5):
                skyline = ink.clouds(chance, WIDTH, 1, chance.randint(4, 25), 1) / 255 * chance.uniform(20, 90)
                view[np.arange(HEIGHT)[:, None] < skyline] = chance.colour((0, 0.3), (0.9, 1))
                view[HEIGHT // 2 :] = cv2.flip(view[: HEIGHT // 2], -1)
            _paste(picture, view, inset)
            if style < 0.2:
                ink.stamp(plate, ink.resized(pip, 32, 36), WIDTH / 2, HEIGHT / 2)
        elif style < 0.9:
            ink.stamp(plate, ink.resized(self._letter(text, chance), 60, 90), WIDTH / 2, HEIGHT / 2)


def _pips(plate: Picture, rank: Rank, pip: Picture, inset: tuple[int, int], chance: Chance, *, jumbo: bool) -> None:
    height = chance.uniform(20, 32) if jumbo else chance.uniform(33, 52)
    width = height * chance.uniform(0.72, 1)
    across = max(WIDTH / 2 - inset[0] - width / 2 + chance.uniform(-5, 6), width * 0.7)
    down = HEIGHT / 2 - inset[1] - height / 2 - chance.uniform(-2, 8)
    upright = ink.resized(pip, width, height)
    for x, y in chance.choice(PIP_PLACES[rank]):
        ink.stamp(plate, upright if y <= 0 else upright[::-1], WIDTH / 2 + x * across, HEIGHT / 2 + y * down)


def _paste(picture: Picture, art: Picture, inset: tuple[int, int]) -> None:
    window = picture[inset[1] : -inset[1], inset[0] : -inset[0]]
    art = cv2.resize(art, (window.shape[1], window.shape[0]))
    window[:] = cv2.multiply(window, art, scale=1 / 245)


def _frame(picture: Picture, inset: tuple[int, int], chance: Chance, *, tinted: bool) -> None:
    far = WIDTH - inset[0], HEIGHT - inset[1]
    if tinted and chance.happens(0.6):
        cv2.rectangle(picture, inset, far, (chance.randint(170, 225), chance.randint(230, 245), 248), -1)
    cv2.rectangle(picture, inset, far, chance.colour(value=(0, 0.6)), 1)


def _bar_code(picture: Picture, chance: Chance) -> None:
    """Dealing machines read a code beside the pips."""
    bars = np.frombuffer(chance.randbytes(20), np.uint8).repeat(chance.randint(1, 2)) > 128
    depth, start = chance.randint(8, 20), chance.randint(4, 10)
    for end in (picture, picture[::-1, ::-1]):
        end[start : start + depth, 70 : 70 + len(bars)][:, bars] = 40
        end[105 : 105 + len(bars), start : start + depth][bars] = 40


def _on_black(picture: Picture, chance: Chance) -> Picture:
    """The same card on black stock: black ink turns white, silver or gold, and coloured ink stays."""
    darkness = 255 - picture.max(axis=2, keepdims=True).astype(np.float32)
    metal = np.array(chance.choice([(1, 1, 1), (1, 1, 1), (0.8, 0.8, 0.8), (0.45, 0.8, 0.95)]))
    colour = picture - picture.min(axis=2, keepdims=True)
    return np.asarray(np.clip(colour * 1.2 + darkness * metal + chance.uniform(5, 30), 0, 255), np.uint8)


def _ink_of(suit: Suit, chance: Chance) -> Colour:
    if chance.happens(0.2 if suit in (Suit.CLUBS, Suit.DIAMONDS) else 0.03):
        blue, green, red = chance.choice(_FOUR_COLOURS[suit])
        return blue + chance.randint(-25, 25), green + chance.randint(-25, 25), red + chance.randint(-20, 25)
    if suit.is_red:
        return chance.randint(10, 75), chance.randint(5, 60), chance.randint(165, 245)
    grey = chance.randint(5, 50)
    return grey + chance.randint(0, 14), grey, grey
