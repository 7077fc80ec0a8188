import pytest

from gdviz.render.application import missing_library


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libxcb-cursor.so.0", "libxcb-cursor0"),
        ("libEGL.so.1", "libegl1"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libglib-2.0.so.0", "libglib2.0-0"),
        ("libdbus-1.so.3", "libdbus-1-3"),
    ],
)
def test_a_missing_library_names_its_package(library, package):
    error = OSError(f"{library}: cannot open shared object file: No such file or directory")
    assert f"apt install {package}" in str(missing_library(error))
