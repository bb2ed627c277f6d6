import cv2
import pytest

from companion.camera.sources import Film
from tests.helpers import FILMS, FIXTURES, assert_refused, companion, json_lines, truth


@pytest.mark.parametrize(("film", "game"), [("demo", "war"), ("war3", "war3"), ("pasha", "pasha")])
def test_every_reveal_of_a_film_is_called_rightly_while_it_lies(film, game):
    done = companion("watch", FILMS / f"{film}.mp4", "--game", game, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    for line, true in zip(json_lines(done.stdout), truth(film), strict=True):
        assert true.pop("t") - 0.5 < line.pop("t") < true.pop("until")
        assert line == true


def test_seats_names_and_a_playing_time():
    done = companion("watch", FILMS / "demo.mp4", "--seats", "right,left", "--players", "Аня,Tom", "--minutes", "0.01")
    first, time_up, last = done.stdout.splitlines()
    assert "25:27" in first
    assert "Tom takes it!" in first
    assert "This is the last round." in time_up
    assert "It's a draw!" in last


def test_the_overlay_draws_on_each_frame_until_the_game_ends_and_overwrites_nothing(tmp_path):
    watching = ("watch", FILMS / "demo.mp4", "--minutes", "0.01", "--json", "--overlay", out := tmp_path / "seen.mp4")
    first, *_, last = json_lines(companion(*watching).stdout)
    green = {each.t: cv2.inRange(each.picture, (30, 140, 0), (90, 200, 60)).mean() for each in Film(out).frames()}
    assert max(green) == pytest.approx(last["t"], abs=0.01)
    assert green[0] == 0 < green[min(green, key=lambda t: abs(t - first["t"]))]
    assert_refused(companion(*watching), "Give --overlay another name")


def test_what_is_no_film(tmp_path):
    (tmp_path / "cut.mp4").write_bytes((FILMS / "demo.mp4").read_bytes()[:5000])
    (tmp_path / "notes.txt").write_text("KH 5S\n" * 2000)
    assert_refused(companion("watch", tmp_path / "cut.mp4"), "cut.mp4 is not a film")
    assert_refused(companion("watch", tmp_path / "notes.txt"), "notes.txt is not a film")
    assert_refused(companion("watch", FIXTURES / "deck.webp"), "deck.webp")
    assert_refused(companion("watch", tmp_path / "gone.mp4"), "no file")


def test_a_missing_camera():
    assert_refused(companion("watch", "63"), "Camera 63 is missing or busy")


def test_too_few_seats():
    assert_refused(
        companion("watch", FILMS / "war3.mp4", "--game", "war3", "--seats", "left,right"),
        "Each of the 3 players needs a side",
    )
