import errno
import os
import shutil
import sys

import pytest

from launcher import pip_settings
from launcher.failures import cause_of, message
from tests.helpers import ROOT

MESSAGES = sorted(path.stem for path in (ROOT / "launcher/messages").iterdir())
NOTICES = {"installing", "getting-python"}


def causes(done):
    assert (done.returncode, done.stdout, "Traceback" in done.stderr) == (1, "", False), done.stderr
    return {name for name in MESSAGES if message(name) in done.stderr} - NOTICES


def test_it_installs_the_locked_version_once_and_again_when_the_lock_changes(checkout):
    locked = (checkout.folder / "locks/play.txt").read_text()
    checkout.lock(2)
    newer = (checkout.folder / "locks/play.txt").read_text()
    (checkout.folder / "locks/play.txt").write_text(locked)
    first = checkout.run("Аня и Tom")
    assert (first.stdout, message("installing") in first.stderr) == ("1 Аня и Tom\n", True), first.stderr

    checkout.folder = checkout.folder.rename(checkout.folder.with_name("Документы"))
    moved = checkout.run("fail", PIP_FIND_LINKS="")
    assert (moved.returncode, moved.stdout, moved.stderr) == (3, "1 fail\n", "")

    (checkout.folder / "locks/play.txt").write_text(newer)
    assert checkout.run().stdout == "2\n"


def test_it_starts_in_a_synced_folder_that_takes_no_links_and_hides_the_path_file(checkout):
    assert checkout.run().stdout == "1\n"
    (installed,), (path_file,) = (checkout.folder.glob(f".venv/**/{name}") for name in ("cv2.py", "*companion.pth"))
    path_file.unlink()
    assert (installed.stat().st_nlink, checkout.run().stdout) == (1, "1\n")


def test_no_network_is_named_and_the_next_start_goes_on(checkout, dead_url):
    assert causes(checkout.run(PIP_NO_INDEX="0", PIP_FIND_LINKS="", PIP_INDEX_URL=dead_url)) == {"no-network"}
    assert checkout.run().stdout == "1\n"


def test_a_download_that_is_not_the_locked_one_is_not_installed(checkout):
    with checkout.lock(2).open("ab") as wheel:
        wheel.write(b"\0")
    assert causes(checkout.run()) == {"damaged"}
    assert list(checkout.folder.glob(".venv/**/cv2.py")) == []


def test_an_index_that_lacks_a_package_is_not_taken_for_a_lost_network(checkout):
    checkout.lock(2).unlink()
    assert causes(checkout.run()) == {"not-in-index"}


def test_a_python_that_lacks_a_wheel_leads_to_a_download(checkout):
    checkout.lock(2, tag="cp27-none-any")
    done = checkout.run()
    assert (causes(done), "`cp27`" in done.stderr) == ({"no-python", "no-network"}, True)


def test_a_python_out_of_range_leads_to_a_download(checkout):
    checkout.allow_pythons(">=3.98,<3.99")
    done = checkout.run()
    assert (causes(done), message("getting-python") in done.stderr) == ({"no-python", "no-network"}, True)


@pytest.mark.skipif(sys.platform == "win32", reason="it runs the shell starter")
def test_the_starter_with_no_python_and_no_network_says_so_and_waits(checkout, tmp_path):
    shutil.rmtree(checkout.folder / ".uv")
    tools = tmp_path / "tools"
    tools.mkdir()
    for name in "cat", "curl", "dirname", "mkdir", "rm", "sed", "sh", "touch", "uname":
        (tools / name).symlink_to(shutil.which(name) or pytest.skip(f"it needs {name}"))
    done = checkout.double_click(PATH=str(tools))
    assert (causes(done), "Press Enter" in done.stderr) == ({"no-network"}, True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has other numbers")
@pytest.mark.parametrize(
    ("number", "cause"), [(errno.ENOSPC, "no-space"), (errno.EACCES, "unwritable"), (errno.EROFS, "unwritable")]
)
def test_a_fault_of_the_disk_is_not_blamed_on_the_download(number, cause):
    assert cause_of(str(OSError(number, os.strerror(number)))) == cause
    assert cause_of(f"Failed to download `numpy`\n  Ошибка записи (os error\n  {number})") == cause


@pytest.mark.parametrize("name", MESSAGES)
def test_a_message_is_in_english_and_in_russian(name):
    english, russian = message(name).splitlines()
    assert (english.isascii(), russian.isascii()) == (True, False)


def test_pips_settings_reach_uv_in_pips_order(tmp_path):
    listing = f"""\
:env:.index-url='https://school.example/simple'
global.index-url='https://town.example/simple'
global.extra-index-url='{tmp_path.as_uri()} {(tmp_path / "gone").as_uri()}'
global.timeout='60'
install.timeout='7.5'
download.proxy='http://proxy.example'
"""
    assert pip_settings.uv_variables(pip_settings.parse(listing)) == {
        "UV_DEFAULT_INDEX": "https://school.example/simple",
        "UV_INDEX": tmp_path.as_uri(),
        "UV_HTTP_TIMEOUT": "7",
    }
