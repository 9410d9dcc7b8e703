"""No command spoils a file: not on a full disk, and not beside another writer."""

import errno
import os
import stat
import threading
from unittest.mock import Mock

import pytest

from fifteen_kit.storage.files import write_whole
from in_process import fifteen
from solving import ONE, TWO, running
from stored import read_preferences, store_preferences
from third_party import Site
from waiting import wait_for

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and limits")
FULL = OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("keep.png", ["render", ONE, "-o"]),
        ("keep.gif", ["render", ONE, "--solver", "bfs", "-o"]),
        ("keep.zip", ["export-graphics"]),
        pytest.param(
            "keep.SVG", ["compare", ONE, "--solver", "bfs", "--plot"], marks=pytest.mark.slow
        ),
    ],
)
def test_a_full_disk_leaves_the_old_file(name, words, tmp_path, monkeypatch, shared_cache):
    monkeypatch.setenv("MPLCONFIGDIR", str(shared_cache / "matplotlib"))
    monkeypatch.setattr(os, "fsync", Mock(side_effect=FULL))
    (path := tmp_path / name).write_text("old")
    done = fifteen(*words, path)
    assert (done.returncode, [*tmp_path.iterdir()], path.read_text()) == (2, [path], "old")
    assert done.stderr.endswith(f"error: {path}: No space left on device\n")


def test_a_full_disk_leaves_the_old_settings(monkeypatch, caplog):
    store_preferences({"theme": "dark"})
    monkeypatch.setattr(os, "fsync", Mock(side_effect=FULL))
    store_preferences({"theme": "light"})
    assert "No space" in caplog.text
    assert read_preferences().theme == "dark"


@posix_only
def test_earlier_results_stay_in_place_if_not_one_new_result_fits(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))"
    )
    (out := tmp_path / "out").write_text("old")
    words = "solve", ONE, "--solver", "bfs", "-o", out
    done = Site(tmp_path).fifteen(*words, PYTHONDONTWRITEBYTECODE="1")
    assert (done.returncode, done.stderr) == (2, f"error: {out}: File too large\n")
    assert (out.read_text(), [*tmp_path.glob("*.bak")]) == ("old", [])


@posix_only
def test_a_link_a_pipe_and_a_file_s_mode_are_kept(tmp_path):
    file, link, pipe = (tmp_path / name for name in ("file", "link", "pipe"))
    file.touch(0o600)
    link.symlink_to(file)
    write_whole(link, b"new")
    assert (link.is_symlink(), file.read_text(), stat.S_IMODE(file.stat().st_mode)) == (
        True,
        "new",
        0o600,
    )
    os.mkfifo(pipe)
    threading.Thread(target=write_whole, args=(pipe, b"new"), daemon=True).start()
    assert (pipe.read_bytes(), pipe.is_fifo()) == (b"new", True)


@pytest.mark.parametrize("killed", [False, True])
def test_a_second_writer_is_refused_until_the_first_has_ended(tmp_path, killed):
    out, boards = tmp_path / "out", f"{ONE}\n{TWO}\n"
    words = "--solver", "bfs", "--format", "letters", "--jobs", 1, "-o", out
    with running(Site(tmp_path), *words, "--resume") as first:
        print(ONE, file=first.stdin, flush=True)
        wait_for(lambda: out.exists() and out.read_text())
        for more in ([], ["--resume"]):
            second = fifteen("solve", *words, *more, input=boards)
            assert (second.returncode, out.read_text()) == (2, "L\n")
            assert f"another run is writing {out}" in second.stderr
        first.kill() if killed else first.stdin.close()
        first.wait()
    assert fifteen("solve", *words, "--resume", input=boards).returncode == 0
    assert (out.read_text(), {*tmp_path.iterdir()}) == ("L\nLL\n", {out, tmp_path / ".out.run"})


@pytest.mark.parametrize(
    ("words", "name", "opening"),
    [
        (["solve"], "x.csv", "id,board,goal,metric,"),
        (["solve"], "x.JSON", '{"board": '),
        (["solve"], "x.jsonl", '{"board": '),
        (["solve"], "x.txt", f"{ONE}: 1 move"),
        (["solve", "--format", "letters"], "x.csv", "L\nLL\n"),
        (["label"], "x.jsonl", '{"board": '),
        (["label"], "x.txt", "id,board,goal,status,"),
    ],
)
def test_the_format_follows_the_ending_unless_it_is_given(tmp_path, words, name, opening):
    done = fifteen(*words, "--jobs", 1, "-o", tmp_path / name, input=f"{ONE}\n{TWO}")
    assert (tmp_path / name).read_text().startswith(opening)
    assert "note" not in done.stderr


def test_text_that_an_earlier_release_wrote_to_a_csv_file_is_resumed_as_text(tmp_path):
    (out := tmp_path / "x.csv").write_text(begun := f"{ONE}: 1 move, proven shortest: L\n")
    words = "solve", "--jobs", 1, "-o", out, "--resume"
    assert "--format" in fifteen(*words, input=f"{ONE}\n{TWO}").stderr
    assert out.read_text() == begun
    assert "1 done earlier" in fifteen(*words, "--format", "text", input=f"{ONE}\n{TWO}").stderr
