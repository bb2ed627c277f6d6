import numpy as np
import pillow_heif
import pytest
from PIL import Image

from companion.camera.stills import read_photo
from companion.errors import InputError
from tests.helpers import frame_of


@pytest.fixture(scope="module")
def clean():
    return Image.fromarray(frame_of("demo", 0)[..., ::-1])


def rotated_by_exif(image, path):
    exif = Image.Exif()
    exif[0x0112] = 6
    image.transpose(Image.Transpose.ROTATE_90).save(path, "JPEG", exif=exif, quality=95)


SAVERS = {
    "EXIF rotation": rotated_by_exif,
    "alpha": lambda image, path: image.convert("RGBA").save(path, "PNG"),
    "CMYK": lambda image, path: image.convert("CMYK").save(path, "JPEG", quality=95),
    "WebP": lambda image, path: image.save(path, "WEBP", quality=95),
    "AVIF": lambda image, path: image.save(path, "AVIF", quality=90, speed=10),
    "HEIC": lambda image, path: pillow_heif.from_pillow(image).save(
        path, quality=90, enc_params={"preset": "ultrafast"}
    ),
}


@pytest.mark.parametrize("kind", SAVERS)
def test_a_photo_reads_as_its_clean_twin(kind, clean, tmp_path):
    SAVERS[kind](clean, tmp_path / "стол 1.jpg")
    assert np.abs(read_photo(tmp_path / "стол 1.jpg")[..., ::-1] - np.asarray(clean, int)).mean() < 3


def test_sixteen_bit_grey_keeps_its_shades(clean, tmp_path):
    grey = np.asarray(clean.convert("L"))
    Image.fromarray(grey.astype(np.uint16) * 257).save(tmp_path / "deep.png")
    assert (read_photo(tmp_path / "deep.png") == grey[..., None]).all()


def test_a_huge_picture_is_refused_by_its_header(tmp_path):
    Image.new("1", (11_000, 10_000)).save(tmp_path / "whole.png")
    (tmp_path / "header.png").write_bytes((tmp_path / "whole.png").read_bytes()[:100])
    with pytest.raises(InputError, match="over 100 megapixels"):
        read_photo(tmp_path / "header.png")


def test_a_photo_cut_short_is_refused(clean, tmp_path):
    clean.save(tmp_path / "whole.jpg")
    (tmp_path / "half.jpg").write_bytes((tmp_path / "whole.jpg").read_bytes()[:9000])
    with pytest.raises(InputError, match="damaged"):
        read_photo(tmp_path / "half.jpg")
