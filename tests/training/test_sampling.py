import numpy as np

from companion.sightings import Showing, Sighting
from companion.training.simulator.sampling import is_of
from companion.training.trials import Photo, Staged
from tests.helpers import cards


def outline(top):
    return ((0, top), (100, top), (100, top + 140), (0, top + 140))


def test_a_right_reading_of_the_card_on_top_is_no_misreading_of_the_card_below():
    seven, eight = cards("7H 8D")
    below = Staged(seven, np.float32(outline(0)), uncovered=False, on_pile=False)
    above = Staged(eight, np.float32(outline(50)), uncovered=True, on_pile=False)
    photo = Photo(np.zeros((200, 100, 3), np.uint8), [below, above], [below[:2], above[:2]], 0)

    def owners(top):
        return [laid.card for laid in photo.staged if is_of(Sighting(outline(top), Showing.FACE), laid, photo)]

    assert [owners(top) for top in (10, 35, 120)] == [[seven], [eight], []]
