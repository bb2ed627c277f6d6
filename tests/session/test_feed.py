import threading

from companion.camera.sources import Source
from companion.pictures import Frame
from companion.session.feed import Feed


class ThreeFrames(Source):
    def frames(self, on_fault=None):
        return (Frame(0, number) for number in range(3))


def test_a_fault_in_one_frame_is_reported_and_the_next_frame_is_scanned():
    scanned, faults, ended = [], [], threading.Event()
    Feed(ThreeFrames(), lambda frame: scanned.append(1 / (frame.picture - 1)), faults.append, ended.set)
    assert ended.wait(30)
    assert (scanned, list(map(type, faults))) == ([-1, 1], [ZeroDivisionError])
