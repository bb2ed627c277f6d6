import pytest

from companion.cli import dispatch


@pytest.mark.parametrize(
    ("module", "has_media", "advice"),
    [
        ("cv2", False, "Media Feature Pack"),
        ("cv2", True, "Visual C++"),
        ("onnxruntime_pybind11_state", False, "Visual C++"),
    ],
)
def test_what_windows_lacks_is_named_in_one_line(monkeypatch, capsys, module, has_media, advice):
    def import_module(name):
        """With the words of CPython's dynload_win.c."""
        raise ImportError(f"DLL load failed while importing {module}: The specified module could not be found.")

    with monkeypatch.context() as windows:
        windows.setattr(dispatch.importlib, "import_module", import_module)
        windows.setattr(dispatch, "find_library", lambda name: "mfplat.dll" if has_media else None)
        assert dispatch.dispatch(["doctor", "--language", "en"]) == dispatch.BAD_INPUT
    (line,) = capsys.readouterr().err.splitlines()
    assert advice in line
