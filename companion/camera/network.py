"""Reads a network camera: a snapshot that is polled, MJPEG, or any stream that FFmpeg plays."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from itertools import chain, count
from urllib.parse import urlsplit

import httpx

from companion.camera import mjpeg, tls
from companion.camera.address import TIMEOUT, Address, refusal, silence
from companion.camera.decoding import Decoder, pixels_of
from companion.camera.ffmpeg import av
from companion.camera.frames import CameraError, Shot, Shots
from companion.camera.stills import decode_frame
from companion.camera.web_client import WebClient
from companion.errors import N_, InputError

SNAPSHOT_GAP = 0.07
_ONE_THREAD_PIXELS = 1920 * 1088
# By default FFmpeg listens for five seconds before it gives a frame.
_OPTIONS = {"analyzeduration": "300000", "fpsprobesize": "0", "rtsp_flags": "prefer_tcp", "tls_verify": "0"}
_STATUSES = {av.HTTPUnauthorizedError: 401, av.HTTPForbiddenError: 403, av.HTTPNotFoundError: 404}
_TLS_PORTS = {"https": 443, "rtsps": 322}
_NO_VIDEO = N_("This URL gives a web page or something else, not the camera's picture. Look it up in the manual.")


def shots(url: str) -> Shots:
    address = Address.parse(url)
    yield from _over_http(address) if address.scheme in ("http", "https") else _fetched_by_ffmpeg(address)
    raise silence()


def _over_http(address: Address) -> Shots:
    with closing(WebClient(address)) as client:
        while True:
            asked_at = time.monotonic()
            with client.get() as response:
                kind, rest = response.headers.get("Content-Type", "").lower(), response.iter_raw()
                body = chain([first := next(rest, b"")], rest)
                if first.startswith(mjpeg.START) or kind.startswith(("image/", "multipart/")):
                    was_a_snapshot = (yield from _from_jpegs(body)) == 1
                    if not was_a_snapshot:
                        return
                elif kind.startswith("text/html"):
                    raise CameraError(_NO_VIDEO)
                elif "Content-Length" in response.headers or "mpegurl" in kind:
                    break  # A playlist or a file is read in pieces, which FFmpeg has to ask for.
                else:
                    yield from _decoded(_Body(body), address)
                    return
            time.sleep(max(asked_at + SNAPSHOT_GAP - time.monotonic(), 0))
    yield from _fetched_by_ffmpeg(address)


def _from_jpegs(body: Iterator[bytes]) -> Generator[Shot, None, int]:
    """Passes over a damaged picture, and returns how many were whole."""
    whole, cause = 0, CameraError(_NO_VIDEO)
    for jpeg in mjpeg.jpegs(body):
        try:
            picture = decode_frame(jpeg)
        except InputError as error:
            cause = CameraError(N_("The camera's snapshot can't be used: {cause}"), cause=error)
            if not whole:
                break
        else:
            whole += 1
            yield Shot(picture)
    if not whole:
        raise cause
    return whole


class _Body:
    """Gives FFmpeg whatever has arrived. A plain `read` would hold frames back until its buffer is full."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._rest = chunks, b""

    def read(self, size: int) -> bytes:
        with suppress(httpx.HTTPError):
            self._rest = self._rest or next(self._chunks, b"")
        given, self._rest = self._rest[:size], self._rest[size:]
        return given


def _fetched_by_ffmpeg(address: Address) -> Shots:
    if not (address.scheme == "rtsps" or (address.scheme == "https" and address.login)):
        yield from _decoded(address.whole, address)
        return
    parts = urlsplit(address.whole)
    try:
        with tls.tunnel(parts.hostname or "", parts.port or _TLS_PORTS[parts.scheme], address.fingerprint) as port:
            login = "".join(parts.netloc.rpartition("@")[:2])
            local = parts._replace(scheme=parts.scheme.removesuffix("s"), netloc=f"{login}127.0.0.1:{port}")
            yield from _decoded(local.geturl(), address, rtsp_transport="tcp")
    except (OSError, UnicodeError):
        raise silence() from None


def _decoded(source: str | _Body, address: Address, **options: str) -> Shots:
    try:
        with av.open(source, "r", None, _OPTIONS | options, timeout=TIMEOUT, metadata_errors="ignore") as container:
            video = next(iter(container.streams.video), None)
            if not video or not video.codec_context:
                raise CameraError(_NO_VIDEO)
            decoder, numbers = Decoder(video, threads=1 if pixels_of(video) <= _ONE_THREAD_PIXELS else 2), count()
            for packet in container.demux(video):
                for frame in decoder.frames_of(packet):
                    yield Shot(decoder.picture(frame), next(numbers) if frame.pts is None else frame.pts)
    except av.FFmpegError as error:
        # FFmpeg's message holds the URL, so it is not passed on.
        status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), None)
        raise (refusal(status, address) if status else silence()) from None
