import pytest

from companion.errors import InputError
from companion.session.recording import opened
from companion.sightings import Seen
from tests.helpers import FILMS, FIXTURES, assert_refused, companion, json_lines


def test_a_recording_and_its_film_replay_to_the_same_calls(tmp_path):
    def calls(source, *options):
        return json_lines(companion("watch", source, "--game", "pasha", "--json", *options, cwd=tmp_path).stdout)

    watched = calls(FILMS / "pasha.mp4", "--record", "вечер", "--record-film")
    assert len(watched) == 7
    assert calls("вечер.jsonl") == watched
    assert [line["cards"] for line in calls("вечер.avi")] == [line["cards"] for line in watched]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["вечер.avi", "вечер.jsonl"]
    assert_refused(companion("watch", FILMS / "pasha.mp4", "--record", "вечер", cwd=tmp_path), "new name")


def test_a_recording_of_version_1_opens_whole():
    done = companion("watch", FIXTURES / "formats/sightings-v1.jsonl", "--json")
    assert [line["cards"] for line in json_lines(done.stdout)] == [["KH", "5S"]]


def test_a_recording_of_version_2_brings_its_set_up_its_earlier_events_and_the_parents_taps():
    lines = json_lines(companion("watch", FIXTURES / "formats/sightings-v2.jsonl", "--json").stdout)
    assert [(line["cards"], line["score"]) for line in lines if "cards" in line] == [
        (["4C", "AC"], [26, 26]),
        (["KS", "2D"], [27, 25]),
    ]


def test_the_bright_cards_of_an_older_recording_do_not_count_as_burnt_out():
    frames = (each for each in opened(FIXTURES / "formats/sightings-v2.jsonl").entries if isinstance(each, Seen))
    brightest = max((card for frame in frames for card in frame.sightings or []), key=lambda card: card.light)
    assert brightest.light > 0.9
    assert not brightest.is_burnt_out


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('{"version": 4}', "newer release"),
        ("", "at line 1"),
        ('{"version": 1}\n{"t": 0}\n{"t": 1, "sightings": [{"corners": []}]}', "at line 3"),
    ],
)
def test_a_recording_that_cannot_be_read_is_named(tmp_path, text, why):
    (tmp_path / "bad.jsonl").write_text(text)
    with pytest.raises(InputError, match=why):
        list(opened(tmp_path / "bad.jsonl").entries)
