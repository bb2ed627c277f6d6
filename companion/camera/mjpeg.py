"""Finds the JPEGs in a stream of bytes by their own markers (ITU-T T.81, annex B).

What stands between them is ignored, since cameras disagree about it: the boundary may come before or after a frame,
with or without its dashes, and a part may have any type and no length.
"""

import re
from collections.abc import Iterable, Iterator

START = b"\xff\xd8\xff"
MOST_BYTES = 16 * 2**20
_END, _START = 0xD9, 0xD8
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd7\xff]")
"""In a picture's data, 0xFF is followed only by a zero or a restart marker."""


def jpegs(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Each as soon as its last byte has come. It gives up after `MOST_BYTES` with no whole picture."""
    buffer, at, unused = bytearray(), 0, 0
    for chunk in chunks:
        buffer += chunk
        unused += len(chunk)
        while True:
            if at == 0:
                start = buffer.find(START)
                del buffer[: start if start >= 0 else 1 - len(START)]
                if start < 0:
                    break
                at = 2
            if not (marker := _MARKER.search(buffer, at)):
                at = max(at, len(buffer) - 1)
                break
            kind, begins, ends = buffer[marker.start() + 1], marker.start(), marker.end()
            if kind in (_END, _START):  # A second start means that the first picture was cut short.
                if kind == _END:
                    yield bytes(buffer[:ends])
                    unused = 0
                del buffer[: ends if kind == _END else begins]
                at = 0
            elif len(buffer) < ends + 2:
                at = begins
                break
            else:  # A segment is skipped by its length, since it may hold a thumbnail.
                at = ends + int.from_bytes(buffer[ends : ends + 2])
        if unused > MOST_BYTES:
            return
