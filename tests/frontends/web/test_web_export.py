"""`fifteen export-web`, and the parts of the site that need no browser."""

import ast
import json
import pickle
import re
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import fifteen_solvers
from drawn_boards import numbered, painting, shuffled
from fifteen_core import Game, Puzzle
from fifteen_frontends.app.scan import Request, Scan
from fifteen_frontends.web.site import downloads
from fifteen_frontends.web.site.bitmaps import stored_pixels
from fifteen_frontends.web.site.store import BrowserStore
from fifteen_kit import Session, StorageError
from fifteen_solvers.site_files import KERNELS
from in_process import fifteen
from static_site import SUB_PATH


@pytest.mark.slow
def test_an_export_replaces_the_last_with_a_copy_of_pyodide_and_no_network(
    exported, tmp_path, monkeypatch
):
    site = shutil.copytree(exported / SUB_PATH, tmp_path / "site")
    [python], names = site.glob("python-*"), {path.name for path in site.iterdir()}
    copy = shutil.copytree(python, tmp_path / "pyodide")
    for name in ("pyodide", "pyodide.asm"):
        (copy / f"{name}.js").rename(copy / f"{name}.mjs")
    (site / "game-0123456789ab").mkdir()
    (site / "CNAME").write_text("example.org")
    monkeypatch.setattr(downloads, "_download", None)
    done = fifteen("export-web", site, "--pyodide", copy)
    assert {path.name for path in site.iterdir()} == names | {"CNAME"}
    megabytes = float(re.search(r"downloads ([\d.]+) MB", done.stderr)[1])
    sizes = [path.stat().st_size for path in site.rglob("*.*") if "numpy" not in path.name]
    assert megabytes == pytest.approx(sum(sizes) / 1e6, abs=0.3)
    assert megabytes < 25
    licences = (site / "licences.txt").read_text("utf-8")
    for owner in ("Mozilla Public", "Python Software", "NumPy Developers", "msgspec", "pluggy"):
        assert owner in licences


def test_another_site_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    done = fifteen("export-web", tmp_path)
    assert (done.returncode, (tmp_path / "index.html").read_text()) == (2, "mine")
    assert "another site's index.html" in done.stderr


def test_a_folder_without_the_right_pyodide_is_refused(tmp_path):
    command = "export-web", tmp_path / "site", "--pyodide", tmp_path
    assert "has no pyodide.mjs" in fifteen(*command).stderr
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"):
        (tmp_path / name).touch()
    (tmp_path / "pyodide-lock.json").write_text(json.dumps({"info": {"abi_version": "2025_0"}}))
    assert "cannot run the wheels" in fifteen(*command).stderr
    assert not (tmp_path / "site").exists()


def test_a_download_with_another_hash_is_neither_used_nor_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("FIFTEEN_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(downloads, "_download", lambda pin, to: Path(to, pin.file).write_text("x"))
    done = fifteen("export-web", tmp_path / "site")
    assert (done.returncode, [*tmp_path.iterdir()]) == (2, [])
    assert "does not have the SHA-256 hash" in done.stderr


def test_every_factory_of_kernels_is_exported():
    sources = [path.read_text("utf-8") for path in Path(fifteen_solvers.__path__[0]).rglob("*.py")]
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    texts = {str(node.value) for node in nodes if isinstance(node, ast.Constant)}
    named = {text for text in texts if re.fullmatch(r"[\w.]+\.kernels\.\w+:\w+", text)}
    assert named == {factory for factory, _ in KERNELS}


def pass_on(source, target):
    for key, content in source.take_changes():
        target.learn(key, content and SimpleNamespace(to_bytes=lambda content=content: content))
    target.learn_locks(*source.own_locks())


def test_a_long_game_reaches_another_tab_in_small_entries_once_it_is_free():
    first, second = BrowserStore(), BrowserStore()
    with Session(Game(Puzzle.random(4, seed=1)), store=first) as session:
        for _ in range(300):
            session.game.play(session.game.board.legal_moves()[0])
        pass_on(first, second)
        assert len(second.read(f"saves/{session.id}.json")) < 15_000
        with Session(store=second) as other:
            with pytest.raises(StorageError, match="another window"):
                other.resume(session.id)
            second.learn_locks()
            other.resume(session.id)
            assert other.game.moves == session.game.moves


class Blobs(dict):
    """What the search worker gives Python as `fifteen_blobs`."""

    def read(self, name, buffer):
        memoryview(buffer).cast("B")[:] = self[name]

    def write_image(self, name, buffer, width, height):
        self[name] = bytes(buffer)
        assert len(self[name]) == 4 * width * height


@pytest.mark.parametrize("kind", ["numbers", "reference", "edges", "nothing"])
def test_a_scan_reaches_the_game_s_worker_without_pixels_or_numpy(kind, monkeypatch):
    monkeypatch.setitem(sys.modules, "fifteen_blobs", blobs := Blobs())

    def stored(name, image):
        blobs[name] = image.convert("RGBA").tobytes()
        return stored_pixels(name, image.height, image.width)

    puzzle, picture = Puzzle.random(3, seed=1), painting(size=(270, 270))
    images = {"numbers": numbered(puzzle.start.rows), "nothing": picture}
    image = stored("photo", images.get(kind) or shuffled(picture, puzzle, gap=4))
    scan = Scan.read(Request(image, stored("solved", picture) if kind == "reference" else None))
    sent = pickle.dumps(scan)
    assert b"numpy" not in sent
    assert len(sent) < 5000
    received = pickle.loads(sent)
    assert received == scan
    assert received.is_found == (kind != "nothing")
    assert np.array_equal(received.solved_picture().rows, scan.solved_picture().rows)
