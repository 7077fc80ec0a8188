import io
import sys

import pytest

from gdviz.cli import main


@pytest.fixture
def western_stream(monkeypatch):
    """Makes a standard stream what a pipe is on Western Windows, and returns its bytes' file."""
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)

    def replace(name):
        stream = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
        monkeypatch.setattr(sys, name, stream)
        return stream.buffer

    return replace


def test_piped_output_is_utf8(western_stream):
    pipe = western_stream("stdout")
    assert main(["conditioning", "--kappa", "12"]) == 0
    assert "κ" in pipe.getvalue().decode("utf-8")


def test_piped_errors_are_utf8(western_stream):
    pipe = western_stream("stderr")
    assert main(["성적.csv"]) == 2
    assert "“성적.csv”" in pipe.getvalue().decode("utf-8")


def test_an_encoding_that_the_user_names_is_kept(western_stream, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    pipe = western_stream("stderr")
    assert main(["é.csv"]) == 2
    assert "“é.csv”".encode("cp1252") in pipe.getvalue()


def test_it_saves_with_no_streams_as_under_pythonw(tmp_path, monkeypatch):
    monkeypatch.setattr("gdviz.cli.output.BAR_SECONDS", -1)
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["descend", "x^2", "-o", str(tmp_path / "a.csv")]) == 0
    assert (tmp_path / "a.csv").read_bytes().startswith(b"step")
