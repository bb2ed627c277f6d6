import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.camera.sources import Film
from companion.errors import CompanionError
from companion.match import Answered, Extended, Revealed, TimeUp
from companion.rules import IllegalMoveError, Time
from companion.session.errors import ConflictError
from companion.session.live_game import LiveGame
from companion.session.recording import Recording
from companion.session.session import Request, Session
from companion.session.watching import watch
from companion.sightings import Seen
from companion.store import Settings, Store, StoreError
from companion.table import Doubt, Trouble
from tests.helpers import FILMS, Clock, cards, frame_of, setup
from tests.table.script import pair


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def open_session(tmp_path, recognizer, clock):
    opened = []

    def open_session():
        store = Store(tmp_path / "log")
        opened.extend([Session(store, Settings(tmp_path), recognizer, clock), store])
        return opened[-2]

    yield open_session
    for each in opened:
        each.close()


def reveal(text):
    return Revealed(cards(text))


def test_whoever_is_told_of_an_event_finds_it_on_the_disk(open_session):
    session = open_session()
    session.submit(setup())
    seen = session.state().version
    with ThreadPoolExecutor() as pool:
        found = pool.submit(lambda: session.state(seen, timeout=60) and open_session().state().match.game.score)
        session.submit(reveal("KH 5S"))
        assert found.result() == (27, 25)


def test_a_refused_event_leaves_no_trace(open_session):
    session = open_session()
    session.submit(setup())
    before = session.state()
    with pytest.raises(IllegalMoveError):
        session.submit(reveal("KH KH"))
    assert session.state() == before
    assert open_session().state().match == before.match


def test_an_event_that_cannot_be_stored_does_not_count(open_session, tmp_path):
    session = open_session()
    session.submit(setup())
    with closing(sqlite3.connect(tmp_path / "log")) as db:
        db.execute("CREATE TRIGGER broken BEFORE INSERT ON events BEGIN SELECT * FROM nowhere; END")
    with pytest.raises(StoreError):
        session.submit(reveal("KH 5S"))
    assert session.state().match.game.score == (26, 26)


def test_a_retry_counts_once_even_after_a_restart(open_session):
    session = open_session()
    session.submit(setup())
    first = session.submit(reveal("KH 5S"), Request("a"))
    session.submit(reveal("QH 4S"))
    restarted = open_session()
    assert restarted.submit(reveal("KH 5S"), Request("a")) == first
    assert restarted.state().match.game.score == (28, 24)


def test_an_id_holds_for_one_request_of_one_game(open_session):
    session = open_session()
    session.submit(setup())
    session.submit(reveal("KH 5S"), Request("1"))
    with pytest.raises(ConflictError, match="another request"):
        session.take_back(Request("1"))
    session.submit(setup())
    assert session.submit(reveal("2H 9S"), Request("1")).game.score == (25, 27)


def test_two_screens_that_undo_together_take_back_one_move(open_session):
    session = open_session()
    session.submit(setup())
    session.submit(reveal("KH 5S"))
    seen = Request(after=session.submit(reveal("QH 4S")).number)
    session.take_back(seen)
    with pytest.raises(ConflictError):
        session.take_back(seen)
    assert session.state().match.game.score == (27, 25)


def test_the_clock_starts_with_the_first_reveal_and_ends_the_game_a_round_after_time(open_session, clock):
    session = open_session()
    session.submit(setup(minutes=1))
    clock.now += 500
    session.submit(reveal("KH 5S"))
    clock.now += 59
    assert session.state().seconds_left == 1
    clock.now += 1
    assert session.state().match.game.time is Time.RUNNING  # Reading changes nothing.
    session.tick()
    assert session.state().match.game.time is Time.LAST_ROUND
    assert session.submit(reveal("QH 4S")).last.call.over


def test_the_clock_stands_still_while_the_program_is_stopped(open_session, clock):
    session = open_session()
    session.submit(setup(minutes=1))
    session.submit(reveal("KH 5S"))
    clock.now += 20
    session.submit(reveal("QH 4S"))
    clock.now += 9999
    assert open_session().state().seconds_left == 40


def test_the_clock_goes_on_where_the_program_was_stopped(open_session, clock):
    session = open_session()
    session.submit(setup(minutes=10))
    session.submit(reveal("KH 5S"))
    clock.now += 22
    session.save_clock()
    assert open_session().state().seconds_left == 580  # As after a crash.
    session.close()
    restarted = open_session()
    clock.now += 60
    assert restarted.state().seconds_left == 578
    restarted.play_without_camera()
    clock.now += 8
    assert restarted.state().seconds_left == 570


def test_a_second_camera_waits_until_the_first_has_gone(open_session, clock):
    session, picture = open_session(), frame_of("demo", 0)
    session.cameras.look(picture, "first")
    with pytest.raises(ConflictError, match="Another camera"):
        session.cameras.look(picture, "second")
    clock.now += 5
    assert session.cameras.look(picture, "second").camera == "second"


def test_the_demo_leaves_the_family_game_as_it_was(open_session):
    session = open_session()
    session.submit(setup("pasha"))
    family = session.submit(reveal("KH 5S"))
    session.start_demo(Film(FILMS / "demo.mp4"), setup())
    state = session.state()
    while not state.match.last:
        state = session.state(state.version, timeout=60)
    assert (state.demo, state.match.setup.game) == (True, "war")
    session.end_demo()
    assert session.state().match == open_session().state().match == family
    session.tick()
    assert session.state().clock_running


def test_more_time_takes_back_the_end_of_the_game(open_session, clock):
    session = open_session()
    session.submit(setup(minutes=1))
    session.submit(reveal("KH 5S"))
    clock.now += 60
    assert session.submit(reveal("QH 4S")).last.call.over
    session.submit(Extended(5))
    state = open_session().state()
    assert (state.match.game.outcome(), state.match.game.score, state.seconds_left) == (None, (28, 24), 300)


def show(session, clock, picture, seconds):
    for _ in range(round(seconds * 5)):
        clock.now += 0.2
        session.cameras.look(picture, "camera")


def test_in_a_pause_the_clock_stands_and_cards_do_not_count(open_session, clock):
    session = open_session()
    session.submit(setup(minutes=1))
    session.begin()
    session.pause(True)
    show(session, clock, frame_of("demo", 0), 2)
    session.pause(False)
    show(session, clock, frame_of("demo", 0), 1)
    assert (session.state().match.last, session.state().seconds_left) == (None, pytest.approx(59))
    show(session, clock, frame_of("demo", 1), 2)
    assert session.state().match.game.score == (25, 27)


def test_the_clock_stops_while_the_camera_is_unplugged(open_session, clock):
    session, picture = open_session(), frame_of("demo", 0)
    session.submit(setup(minutes=1))
    show(session, clock, picture, 1)
    clock.now += 3
    session.tick()
    lost = session.state()
    clock.now += 100
    assert (lost.camera, session.state().seconds_left) == ("lost", lost.seconds_left)
    show(session, clock, picture, 1)
    assert (session.state().camera, session.state().clock_running) == ("on", True)
    session.cameras.turn_off("camera")
    assert (session.state().camera, session.state().clock_running) == ("off", False)
    session.play_without_camera()
    assert session.state().clock_running


def test_the_clock_stops_though_the_camera_is_lost_in_the_middle_of_a_tick(open_session, clock, monkeypatch):
    session = open_session()
    session.submit(setup(minutes=1))
    show(session, clock, frame_of("demo", 0), 1)
    with monkeypatch.context() as slowly:
        slowly.setattr(LiveGame, "record_timeouts", lambda _: setattr(clock, "now", clock.now + 3))
        session.tick()
    session.tick()
    assert (session.state().camera, session.state().clock_running) == ("lost", False)


def test_play_goes_on_without_a_camera_that_was_lost(open_session, clock):
    session = open_session()
    session.submit(setup(minutes=1))
    show(session, clock, frame_of("demo", 0), 1)
    clock.now += 4
    session.tick()
    assert session.state().camera == "lost"
    session.play_without_camera()
    assert (session.state().camera, session.state().clock_running) == ("off", True)


def test_a_cameras_fault_goes_when_another_camera_works(open_session, clock):
    session = open_session()
    session.report("camera", CompanionError("cut.avi breaks off after 3 s."))
    assert session.state().faults
    show(session, clock, frame_of("demo", 0), 0.2)
    assert not session.state().faults


def test_a_closed_lid_is_no_playing_time(open_session, clock):
    session = open_session()
    session.submit(setup(minutes=1))
    session.submit(reveal("KH 5S"))
    session.tick()
    clock.now += 3600
    session.tick()
    assert session.state().seconds_left == 60


def test_a_learner_who_says_nothing_is_told(open_session, clock):
    session = open_session()
    session.submit(setup(extras={"learners": [0]}))
    number = session.submit(reveal("KH 5S")).number
    clock.now += 20
    session.tick()
    assert session.state().match.newest == Answered(number, None)


def test_a_reveal_that_the_camera_saw_but_the_disk_refused_is_stored_when_there_is_room_and_marks_the_score(
    open_session, clock, tmp_path
):
    session = open_session()
    session.submit(setup())
    with closing(sqlite3.connect(tmp_path / "log")) as db:
        db.execute("CREATE TRIGGER broken BEFORE INSERT ON events BEGIN SELECT * FROM nowhere; END")
        show(session, clock, frame_of("demo", 0), 1)
        assert session.state().faults
        db.execute("DROP TRIGGER broken")
    show(session, clock, frame_of("demo", 1), 1)
    assert (session.state().match.last.reveals, session.state().match.game.uncertain) == (2, True)


def test_a_computer_that_cannot_keep_up_says_so(open_session, clock, monkeypatch):
    session, picture = open_session(), frame_of("demo", 0)
    show(session, clock, picture, 8)
    assert not session.state().too_slow

    def slowly(scanner, *frame):
        clock.now += 0.4
        return scanner.last

    monkeypatch.setattr("companion.vision.pipeline.Scanner.scan", slowly)
    show(session, clock, picture, 8)
    assert session.state().too_slow


def test_five_more_minutes_are_five_however_long_the_last_round_took(open_session, clock):
    session = open_session()
    session.submit(setup(minutes=1))
    session.submit(reveal("KH 5S"))
    clock.now += 600
    with pytest.raises(ConflictError):
        session.submit(TimeUp())
    session.submit(Extended(5))
    assert session.state().seconds_left == open_session().state().seconds_left == 300


def test_a_new_game_does_not_call_the_cards_that_lie_there(open_session, clock):
    session = open_session()
    show(session, clock, frame_of("demo", 0), 1)
    session.start(setup())
    show(session, clock, frame_of("demo", 0), 2)
    assert session.state().match.last is None
    show(session, clock, frame_of("demo", 1), 2)
    assert session.state().match.game.score == (25, 27)


@pytest.mark.parametrize(("lying", "uncertain"), [(0, False), (1, True)])
def test_after_a_restart_the_score_is_uncertain_unless_the_same_cards_lie_there(open_session, clock, lying, uncertain):
    session = open_session()
    session.submit(setup())
    show(session, clock, frame_of("demo", 0), 1)
    restarted = open_session()
    show(restarted, clock, frame_of("demo", lying), 2)
    game = restarted.state().match
    assert (game.last.reveals, game.game.uncertain) == (1 + lying, uncertain)


def test_watch_says_when_its_lens_is_covered_and_stops_the_clock():
    seen = [Seen(t / 10, list(pair("KH", "5S")) if t < 20 or t > 700 else None) for t in range(1300)]
    (_, call), (lost_at, lost), (up_at, up) = watch(Recording(seen), setup(minutes=1))
    assert (call.game.score, lost, up.newest) == ((27, 25), Doubt(Trouble.NO_PICTURE), TimeUp())
    assert (lost_at, up_at) == pytest.approx((5, 125.4), abs=0.3)


def test_a_picture_that_was_lost_over_a_bare_table_is_no_missed_round(open_session, clock):
    session, bare = open_session(), next(Film(FILMS / "demo.mp4").frames()).picture
    session.submit(setup())
    show(session, clock, frame_of("demo", 0), 1)
    show(session, clock, bare, 1)
    clock.now += 4
    session.tick()
    show(session, clock, bare, 2)
    assert (session.state().match.game.score, session.state().match.game.uncertain) == ((27, 25), False)


def test_a_camera_that_is_turned_off_and_on_has_missed_no_round(open_session, clock):
    session, bare = open_session(), next(Film(FILMS / "demo.mp4").frames()).picture
    session.submit(setup())
    show(session, clock, bare, 1)
    session.submit(reveal("KH 5S"))
    session.cameras.turn_off("camera")
    clock.now += 5
    show(session, clock, bare, 2)
    assert not session.state().match.game.uncertain
