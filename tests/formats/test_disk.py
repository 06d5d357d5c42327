"""Bytes to lines, and writing through a sibling file."""

import errno
import os
import tracemalloc
from pathlib import Path

import pytest

from retina_app import RetinaError
from retina_app.formats import disk


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_lines_do_not_depend_on_the_pieces_they_are_cut_in(monkeypatch, newline, encoding):
    lines = ["é", "", "a€b", "cd", "", "e"]
    for size in range(1, 6):
        monkeypatch.setattr(disk, "_PIECE", size)
        assert disk.text_lines(newline.join(lines).encode(encoding)) == lines


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", bytes(range(256)), b"\xff\xfe\x00\xd8\x00"])
def test_nothing_is_logged_about_a_file_that_is_not_text(caplog, data):
    with pytest.raises(RetinaError, match=r"empty|binary"):
        disk.text_lines(data)
    assert not caplog.records


@pytest.mark.skipif(os.name == "nt", reason="permissions are not modes there")
def test_a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own():
    Path("plain").touch()
    Path("private").touch(0o600)
    for name in "new", "private":
        disk.write_text(name, ["a"])
    assert Path("new").stat().st_mode == Path("plain").stat().st_mode
    assert Path("private").stat().st_mode & 0o777 == 0o600


def test_a_write_goes_through_one_sibling_and_leaves_nothing_behind():
    Path("a").write_text("old")
    with pytest.raises(KeyboardInterrupt), disk.replacing("a") as file:
        file.write(b"new")
        assert [path.is_file() for path in Path().iterdir()] == [True, True]
        raise KeyboardInterrupt
    disk.check_writable("a")
    disk.check_writable("b")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"a": "old"}


def test_a_bad_destination_is_refused_at_the_first_try(monkeypatch):
    Path("folder").mkdir()
    for name, cause in ("folder", "this is a folder"), ("nowhere/a", "no such file"):
        with pytest.raises(RetinaError, match=f"{name}: {cause}"):
            disk.check_writable(name)
    tries = []

    def denied(path, *_):
        tries.append(path)
        raise PermissionError(errno.EACCES, "")

    with monkeypatch.context() as patch, pytest.raises(RetinaError, match="a: permission denied"):
        patch.setattr(os, "open", denied)
        disk.write_text("a", ["a"])
    assert len(tries) == 1


def test_a_french_spreadsheet_gets_semicolons_and_decimal_commas():
    assert list(disk.csv_lines([["a.b", 3.5, 2, -0.5, "=x"]], decimal_comma=True)) == ["a.b;3,5;2;-0,5;'=x\r\n"]


def test_a_save_removes_abandoned_drafts_but_not_those_of_a_running_save():
    abandoned, recent, users = Path(".retina-" + "a" * 16), Path(".retina-" + "b" * 16), Path(".retina-notes")
    with disk.replacing("slow") as file:
        file.write(b"slow")
        file.flush()
        abandoned.touch()
        users.touch()
        for path in Path().iterdir():
            os.utime(path, (0, 0))
        recent.touch()
        disk.write_text("quick", ["quick"])
    assert {path.name for path in Path().iterdir()} == {"slow", "quick", recent.name, users.name}


@pytest.fixture
def held_for(monkeypatch):
    """Makes the swap fail a number of times, as it does on Windows while another program has the file open."""

    def hold(tries):
        refusals, swap = iter(range(tries)), Path.replace

        def replace(draft, target):
            if next(refusals, None) is not None:
                raise PermissionError(errno.EACCES, "")
            return swap(draft, target)

        Path("a").write_text("old")
        monkeypatch.setattr(disk, "RETRY_PAUSES", [0] * 6)
        monkeypatch.setattr(Path, "replace", replace)

    return hold


def test_a_save_waits_for_a_program_that_holds_the_file_briefly(held_for):
    held_for(3)
    disk.write_text("a", ["new"])
    assert Path("a").read_text() == "new"


def test_a_save_says_to_close_a_program_that_keeps_the_file(held_for):
    held_for(100)
    with pytest.raises(RetinaError, match=r"^a: Another program .* close"):
        disk.write_text("a", ["new"])
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"a": "old"}


def test_a_small_file_needs_little_memory():
    Path("a.txt").write_bytes(b"0 1")
    tracemalloc.start()
    content = disk.read_bytes(Path("a.txt"))
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert content == b"0 1"
    assert most < 10_000_000
