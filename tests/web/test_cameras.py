import cv2
import pytest
from playwright.sync_api import expect

from companion.server.certificate import ensure_certificate
from tests.camera.mock_camera import LOGIN, mock_camera
from tests.helpers import FILMS
from tests.vision.staged import staged
from tests.web.family import behind_the_door, keep_showing, press, set_up, showing


@pytest.mark.parametrize(
    "lacking",
    [
        pytest.param("HTMLCanvasElement.prototype.toBlob", id="a hidden tab, whose own encoder waits"),
        pytest.param("OffscreenCanvasRenderingContext2D", id="an old iPhone", marks=pytest.mark.thorough),
    ],
)
def test_frames_are_sent_without(open_page, server, lacking):
    page = open_page(server.phone_url, film=FILMS / "pasha.mp4", before=f"delete window.{lacking};")
    behind_the_door(page, "#cameras")
    expect(page.locator(".live img")).to_be_visible()


def test_the_picture_is_guided_and_the_players_sit_where_their_stocks_are(open_page, server):
    page, upright = (
        open_page(server.url),
        cv2.rotate(staged(("back", -3, 0, 0), ("back", 3, 0, 0))[0], cv2.ROTATE_90_CLOCKWISE),
    )
    set_up(page, "Аня", "Tom")
    for picture, words in [
        (upright // 9, "too dark"),
        (staged()[0], "Lay the cards down"),
        (staged(("back", -2, 1.6, 0), ("back", 2, 1.6, 0), tilt=0)[0], "a little lower"),
    ]:
        keep_showing(server, picture, until=lambda words=words: words in page.inner_text("h1"))
    server.session.cameras.turn_off("test")
    server.session.cameras.anchor()
    with showing(server, upright):
        expect(page.locator("h1")).to_contain_text("touch your cards")
        press(page, "#ready")
        expect(page.locator("#game")).to_be_visible()
    assert set(server.session.state().setup.seats) == {"top", "bottom"}


def test_a_network_camera_names_a_wrong_password_and_plays_once_its_certificate_is_accepted(
    open_page, server, tmp_path
):
    ensure_certificate(tmp_path / "camera.pem", "127.0.0.1")
    page = open_page(server.url)
    behind_the_door(page, "#cameras", "#network-camera summary")
    with mock_camera("Basic", tmp_path / "camera.pem") as camera:

        def connect(login):
            page.fill("[name=url]", camera.url("shot.jpg", login))
            press(page, "#network-camera form button")
            press(page, "#accept")

        connect("admin:wrong@")
        expect(page.locator(".notice")).to_contain_text("refuses this user name or password")
        connect(LOGIN)
        expect(page.locator(".live img")).to_be_visible()
        expect(page.locator(".notice")).to_be_hidden()
        press(page, "#disconnect")
        expect(page.locator("#disconnect")).to_be_hidden()
