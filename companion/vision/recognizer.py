"""The finder and the reader together."""

from dataclasses import replace
from pathlib import Path

from companion import resources
from companion.pictures import Picture, Points
from companion.sightings import SURE, Probabilities, Showing, Sighting
from companion.vision import outlines
from companion.vision.deck.letters import set_likelihoods, set_probabilities
from companion.vision.deck.model import DeckModel
from companion.vision.deck.style import DeckStyle, other_suit_odds
from companion.vision.deck.taught import TaughtDeck
from companion.vision.nets import crops
from companion.vision.nets.finder import LIKELY_SCORE, Detection, Finder
from companion.vision.nets.heads import OTHER_SUIT, Kind
from companion.vision.nets.reader import BEYOND_DOUBT, CardReading, Reader, evidence
from companion.vision.outlines import MOST, SAME_CARD, SAME_OUTLINE, WHOLE, corners_of, sighting_at

PHOTO_SIZES = (128, 224, 384, 640)
"""A photo is searched at each, for cards from a tenth of its width to all of it."""
SURELY_A_CARD = 0.8
"""From this score a face counts as unreadable even if the reader sees no card in it."""
CONCEIVABLE = 0.05
WORTH_A_CLOSE_UP = 0.35
_TRIM = 0.24
_SURFACE_WIDTHS = 3
_SHOWING = {Kind.FACE: Showing.FACE, Kind.BACK: Showing.BACK, Kind.JOKER: Showing.JOKER}


class Recognizer:
    """Reads photos, and single outlines for a `Scanner`. It learns nothing, so threads may share it."""

    def __init__(self, models: Path = resources.MODELS, taught: TaughtDeck | None = None) -> None:
        self.finder = Finder(models / "finder.onnx")
        self.reader = Reader(models / "reader.onnx")
        self.deck = DeckModel(taught)
        """As it is before any card has been seen."""

    def read(self, picture: Picture) -> list[Sighting]:
        """Everything in one photo. It takes its time."""
        sightings: dict[Sighting, CardReading | None] = {}
        tried: list[Detection] = []
        for found in self._proposals(picture):
            if any(outlines.overlap(other.corners, found.corners) > SAME_OUTLINE for other in tried):
                continue
            tried.append(found)
            settled = (seen for seen in sightings if seen.card or seen.showing is Showing.BACK)
            if any(outlines.overlap(corners_of(seen), found.corners) > SAME_CARD for seen in settled):
                continue
            sighting, reading = self.examine(picture, found, self.deck)
            if sighting and reading and sighting.showing is Showing.BACK and reading.confidence < SURE:
                # A game would compare it with the stocks. A photo can't, and any picture or plain sheet might pass.
                sighting = None if found.is_back else replace(sighting, showing=Showing.FACE)
            if sighting:
                sightings[sighting] = reading
        kept = distinct(list(sightings))
        if self.deck.taught:
            return kept
        kept, style = _as_one_deck({seen: sightings.get(seen) for seen in kept})
        return distinct([self.reread_trimmed(picture, seen, style) for seen in kept])

    def outline(self, picture: Picture) -> list[Detection]:
        """Cards that lie apart under a high camera, upright and closely outlined, likeliest first."""
        kept: list[Detection] = []
        for found in self._proposals(picture):
            is_card_sized = not kept or 0.5 < outlines.area(found.corners) / outlines.area(kept[0].corners) < 2
            if is_card_sized and not any(_within(found.corners, other.corners) for other in kept):
                kept.append(found)
        return [found._replace(corners=self.reader.tighten(picture, found.corners)) for found in kept]

    def unaided(self, crop: Picture) -> Probabilities:
        """What the reader alone makes of a crop."""
        return self.reader.classify(crop, crops.CORNERS_IN_CUT).probabilities(self.deck.style)

    def reread_trimmed(self, picture: Picture, unsure: Sighting, style: DeckStyle) -> Sighting:
        """On a pile of one deck the edges are faint, and an outline may take in the card below. Trims each side."""
        is_a_top = unsure.showing is Showing.FACE and unsure.on_top
        if unsure.card or not is_a_top or unsure.probabilities.confidence < CONCEIVABLE:
            return unsure
        trimmed = (crops.to_picture(corners_of(unsure), crops.trimmed(side, _TRIM)) for side in range(4))
        best = max((self.reader.classify(picture, each) for each in trimmed), key=lambda each: each.confidence)
        if best.confidence > 0.5:
            best = max(best, self.reader.classify(picture, best.corners), key=lambda each: each.confidence)
        sighting = sighting_at(best.corners, Showing.FACE, best.probabilities(style), best.shown)
        is_plain = best.kind is Kind.FACE and best.confidence >= BEYOND_DOUBT and best.shown > WHOLE
        is_conceivable = sighting.card and unsure.probabilities.of(sighting.card) > CONCEIVABLE
        return sighting if is_plain and is_conceivable else unsure

    def examine(
        self, picture: Picture, found: Detection, deck: DeckModel
    ) -> tuple[Sighting | None, CardReading | None]:
        """What lies within an outline, if it is a card; and what the reader made of it, unless it is a taught card."""
        templates = deck.taught
        taught = templates.recognise(picture, found.corners) if templates else None
        if taught and taught.card:
            return taught, None
        reading = self._best_reading(picture, found, deck.is_mirrored)
        if templates and (taught := self._recognised(templates, picture, found, reading) or taught):
            return taught, None
        if reading.kind not in _SHOWING:
            is_a_strange_face = found.score >= SURELY_A_CARD and not found.is_back
            return sighting_at(found.corners, Showing.FACE) if is_a_strange_face else None, reading
        probabilities = reading.probabilities(deck.style)
        sighting = sighting_at(reading.corners, _SHOWING[reading.kind], probabilities, reading.shown)
        if templates and probabilities.likeliest in templates.cards:
            # It is not like the card of that name that was taught, and on a strange deck the reader is no judge.
            sighting = replace(sighting, probabilities=Probabilities())
        plain = sighting.card or (sighting.showing is Showing.JOKER and reading.confidence >= SURE)
        return sighting if plain or found.score >= LIKELY_SCORE else None, reading

    def _recognised(
        self, deck: TaughtDeck, picture: Picture, found: Detection, reading: CardReading
    ) -> Sighting | None:
        """Tries a taught card again, as the reader and as a close-up would outline it, and mirrored."""
        closer = self.finder.find_near(picture, found.corners) if found.score >= WORTH_A_CLOSE_UP else None
        others = [reading.outline, *([closer.corners] if closer else [])]
        others = [each for each in others if outlines.overlap(each, found.corners) < SAME_OUTLINE]
        tries = (deck.recognise(picture, each) for each in [*others, outlines.mirrored(found.corners)])
        return next((sighting for sighting in tries if sighting and sighting.card), None)

    def _best_reading(self, picture: Picture, found: Detection, is_mirrored: bool) -> CardReading:
        """Most doubts come from a loose outline, as on a pile, whose edges show only from close up."""
        reading = self.reader.read(picture, found.corners, expects_mirror=is_mirrored)
        is_plain = reading.confidence >= BEYOND_DOUBT and (reading.shown > WHOLE or found.score < LIKELY_SCORE)
        if is_plain or found.is_back or found.score < WORTH_A_CLOSE_UP:
            return reading
        closer = self.finder.find_near(picture, found.corners)
        if closer is None or outlines.overlap(closer.corners, reading.outline) > SAME_OUTLINE:
            return reading
        again = self.reader.read(picture, closer.corners, expects_mirror=is_mirrored)
        return max(reading, again, key=lambda each: evidence(each) * each.shown)

    def _proposals(self, picture: Picture) -> list[Detection]:
        proposals = [found for size in PHOTO_SIZES for found in self.finder.find(picture, size)]
        return sorted(proposals, key=lambda found: -found.score)


def _as_one_deck(sightings: dict[Sighting, CardReading | None]) -> tuple[list[Sighting], DeckStyle]:
    """Weighs a photo's faces by the letters and suits of the rest: beside an R a V is a jack, and beside an H a queen.

    Also gives the style of them all.
    """
    faces = {seen: each for seen, each in sightings.items() if each and each.kind is Kind.FACE}
    letters = {seen: set_likelihoods(each.letters) for seen, each in faces.items() if each.shows_its_letter}

    def style(without: Sighting | None = None) -> DeckStyle:
        return DeckStyle(
            set_probabilities(each for seen, each in letters.items() if seen is not without),
            other_suit_odds(each.suits[OTHER_SUIT] for seen, each in faces.items() if seen is not without),
        )

    weighed = {seen: replace(seen, probabilities=each.probabilities(style(seen))) for seen, each in faces.items()}
    return [weighed.get(seen, seen) for seen in sightings], style()


def distinct(sightings: list[Sighting]) -> list[Sighting]:
    """Keeps the best sighting of each card. Two that name different cards in one place cancel out."""
    kept: list[Sighting] = []
    cards = [seen for seen in sightings if not _is_a_surface(seen, sightings)]
    for sighting in sorted(cards, key=lambda seen: (not seen.card, -seen.shown * seen.probabilities.confidence)):
        for number, better in enumerate(kept):
            mine, theirs = corners_of(sighting), corners_of(better)
            if sighting.card and sighting.card != better.card:
                if better.card and outlines.overlap(mine, theirs) > SAME_CARD and sighting.shown > better.shown - 0.15:
                    kept[number] = replace(better, probabilities=Probabilities())
                    break
            elif _within(mine, theirs):
                break
        else:
            if not _is_hidden_by(sighting, kept):
                kept.append(sighting)
    return kept


def _is_a_surface(sighting: Sighting, others: list[Sighting]) -> bool:
    """Whether it is a table top or a mat that passes for an unreadable card: far smaller ones lie on it."""
    smaller = (each for each in others if each.on_top and each.width * _SURFACE_WIDTHS < sighting.width)
    return not sighting.card and any(_within(corners_of(each), corners_of(sighting)) for each in smaller)


def _is_hidden_by(sighting: Sighting, others: list[Sighting]) -> bool:
    """Whether cards that show whole take up the place where this one claims to show, as across two in a row."""
    corners, whole = corners_of(sighting), (each for each in others if each.card and each.shown > WHOLE)
    covered = sum(outlines.shared_area(corners, corners_of(each)) for each in whole) / outlines.area(corners)
    return sighting.shown + covered > 1.5


def _within(first: Points, second: Points) -> bool:
    return outlines.shared_area(first, second) > MOST * min(outlines.area(first), outlines.area(second))
