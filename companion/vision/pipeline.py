"""The way of a frame: steady view, changes, search window, detections, tracks, ways, piles, sightings."""

import math
from dataclasses import dataclass, replace

from companion.pictures import Frame
from companion.sightings import Seen, Showing, Sighting
from companion.vision.config import DEFAULT_CONFIG, VisionConfig
from companion.vision.deck.model import DeckModel
from companion.vision.nets.finder import Detection
from companion.vision.picture_check import PictureCheck, PictureFault
from companion.vision.recognizer import Recognizer
from companion.vision.scene.background import Background, Changes
from companion.vision.scene.motion import Motion
from companion.vision.scene.piles import Pile, PileTracker
from companion.vision.scene.search import Search
from companion.vision.scene.stalls import StallDetector
from companion.vision.scene.tracks import CardTracker
from companion.vision.scene.windows import SearchWindow
from companion.vision.stabilise.canvas import Canvas, Thumbnails
from companion.vision.stabilise.stabiliser import Stabiliser, TableView


@dataclass(frozen=True, eq=False)
class Scan:
    """What each stage made of one frame."""

    seen: Seen
    """What the referee is told."""
    view: TableView | None = None
    """Of the last frame in which the lens was not covered."""
    sightings: list[Sighting] | None = None
    """In the table's coordinates, with scenery, and even if the table was not recognised. `None` for a covered lens."""
    fault: PictureFault | None = None
    window: SearchWindow | None = None
    """Where the finder ran, if it did."""
    detections: tuple[Detection, ...] = ()
    piles: tuple[Pile, ...] = ()


class _Scene:
    """The stages that compare frames, and so begin afresh with each canvas."""

    def __init__(self, canvas: Canvas, recognizer: Recognizer, deck: DeckModel, config: VisionConfig) -> None:
        self.canvas, self.deck_choice = canvas, deck.choice
        self.background = Background(canvas, config)
        self.tracker = CardTracker(recognizer, deck, config)
        self.search = Search(canvas, recognizer.finder, self.tracker, config)
        self.motion, self.piles = Motion(), PileTracker()


class Scanner:
    """Follows the cards on a table through the frames of a film or a camera. For one thread at a time."""

    def __init__(self, recognizer: Recognizer, config: VisionConfig = DEFAULT_CONFIG) -> None:
        self.deck = DeckModel(recognizer.deck.taught)
        self._recognizer, self._config = recognizer, config
        self._stabiliser, self._stalls, self._check = Stabiliser(config), StallDetector(), PictureCheck(config)
        self._scene: _Scene | None = None
        self._t = -math.inf
        self.last = Scan(Seen(0, None))

    def scan(self, frame: Frame) -> Scan:
        """Takes the next frame."""
        self.last = self._repeated(frame.t) if frame.t - self._t < self._config.least_gap else self._scanned(frame)
        return self.last

    def anchor(self) -> None:
        """Makes the next picture's pixels the table's coordinates."""
        self._stabiliser.anchor()

    def _scanned(self, frame: Frame) -> Scan:
        t, thumbnails = frame.t, Thumbnails.of(frame)
        view = self._stabiliser.advance(t, thumbnails)
        if view is None:
            return Scan(
                Seen(t, None, self.last.seen.anchor), self.last.view, fault=self._check.covered(frame, thumbnails)
            )
        seconds, self._t, scene = t - self._t, t, self._scene_of(view)

        changes = Changes(scene.background, frame, view, seconds)
        scene.tracker.note_changes(changes)
        window, detections = scene.search.run(changes)
        if window:
            scene.tracker.update(changes, window, detections)
            scene.search.note_searched(changes, window)
        sightings = scene.tracker.sightings()
        fault = self._check.fault(frame, thumbnails, view, sightings, is_mirrored=self.deck.is_mirrored)

        seen = Seen(t, None, view.anchor)
        if not view.is_searching:
            traced = scene.motion.trace(changes, scene.tracker.without_scenery(sightings))
            traced = scene.piles.follow(changes, traced)
            scene.background.learn(changes, scene.tracker.regions() + scene.motion.awaited_regions())
            seen = Seen(t, traced, view.anchor, self._stalls.frozen_before(t, view), self._check.is_burnt_out)
        return Scan(seen, view, sightings, fault, window, tuple(detections), tuple(scene.piles.piles))

    def _scene_of(self, view: TableView) -> _Scene:
        scene = self._scene
        if scene is None or scene.canvas is not view.canvas or scene.deck_choice != self.deck.choice:
            scene = self._scene = _Scene(view.canvas, self._recognizer, self.deck, self._config)
        return scene

    def _repeated(self, t: float) -> Scan:
        """The last scan at a later time, without what is told only once."""
        seen = self.last.seen
        lying = seen.sightings and [each for each in seen.sightings if each.showing is not Showing.TAKEN]
        return replace(self.last, seen=seen._replace(t=t, sightings=lying, frozen=0), window=None, detections=())
