import pytest
from playwright.sync_api import expect

from benchmarks.listening import heard_on
from companion.server import speaker
from companion.speech.sound.samples import decoded, seconds
from tests.server.client import Client
from tests.speech.games import pitch
from tests.web.family import behind_the_door, heard, press, reveal, start, type_names, voices

# Half a second of a tone, a second after the microphone is opened.
MICROPHONE = """navigator.mediaDevices.getUserMedia = async () => {
  const context = new AudioContext();
  const [tone, microphone] = [new OscillatorNode(context), new MediaStreamAudioDestinationNode(context)];
  const room = new ConstantSourceNode(context, { offset: 0 });
  for (const source of [tone, room]) source.connect(microphone);
  room.start();
  tone.start(context.currentTime + 1);
  tone.stop(context.currentTime + 1.5);
  return microphone.stream;
};"""


def test_quick_reveals_cut_no_sentence_off_and_drop_no_orders(open_page, server):
    page = open_page(server.url, real_time=True)
    start(page, "Anna", "Tom")
    heard(page, "Turn your top cards!")
    reveal(server, "7H 7S", "2D KC")
    heard(page, "ar", "one up", "Tom")
    page.wait_for_function("() => spoken.every(({ ended }) => ended)")
    assert all(sentence.is_whole for sentence in heard_on(page))


def test_the_parent_chooses_the_manner_and_the_voice_and_a_tap_says_the_score(open_page, server):
    page = open_page(server.url)
    start(page, "Anna", "Tom")
    behind_the_door(page, "#voice", "[name=manner][value=true]")
    Client(server.url).state_when(lambda state: state["voice"]["voice"]["brief"])
    reveal(server, "KH 5S")
    assert (heard(page, "Anna!")[-1], voices(page)) == ("Anna!", {"built-in"})
    page.check("[name=browser-voice]")
    expect(page.locator("dialog .hint")).to_contain_text("to its maker")
    page.keyboard.press("Escape")
    behind_the_door(page, "#say-score")
    heard(page, "Anna has 27, Tom has 25.")
    assert voices(page) == {"built-in", "en-GB"}


def test_an_unknown_name_is_recorded_and_deleted(open_page, server):
    page = open_page(server.url, before=MICROPHONE)
    type_names(page, "Zebulon")
    for selector in "#options", "#entrants summary", ".name-sound":
        press(page, selector)
    expect(page.locator("#name-source")).to_contain_text("it says “Fox”")
    press(page, "#record-name")
    heard(page, "Zebulon, hello!")
    clip = decoded(server.services.recorded_names.wavs()["Zebulon"])
    assert seconds(clip) < 1.5
    assert pitch(clip) == pytest.approx(440, abs=10)
    press(page, ".delete")
    press(page, "#confirm")
    expect(page.locator("#name-source")).to_contain_text("it says “Fox”")
    page.evaluate("() => { navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('')) }")
    press(page, "#record-name")
    expect(page.locator(".notice")).to_contain_text("microphone")


def test_a_voice_that_fails_says_so(open_page, server):
    page = open_page(server.url)
    page.route("**/speech", lambda route: route.fulfill(status=503, json={"error": "The voice is damaged."}))
    behind_the_door(page, "#voice", "#sound-check")
    expect(page.locator(".notice")).to_have_text("The voice is damaged.")


def test_a_phone_keeps_the_voice_while_it_is_there_and_then_the_laptop_speaks(open_page, server, monkeypatch):
    laptop, phone = open_page(server.url), open_page(server.phone_url)
    start(laptop, "Anna", "Tom")
    behind_the_door(laptop, "#voice")
    with phone.expect_request(lambda request: "renew" in (request.post_data or "")):
        behind_the_door(phone, "#voice", "[name=speaks]")
    expect(laptop.locator("[name=speaks]")).not_to_be_checked()
    phone.close()
    monkeypatch.setattr(speaker, "LEASE_SECONDS", 0)
    expect(laptop.locator("[name=speaks]")).to_be_checked()
    laptop.evaluate("spoken.length = 0")
    reveal(server, "KH 5S")
    heard(laptop, "Anna")
