"""The Python source that an exported site runs, and the licences of what is not ours."""

from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from importlib.resources import files
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from fifteen_core import Control, __version__, plugins

_OWN = "fifteen_core", "fifteen_kit", "fifteen_frontends"
_LIBRARIES = "pluggy", "lazy_loader", "charset_normalizer"
"""These are pure Python, so the installed ones serve."""
_LEFT_OUT = {"__pycache__", "cli", "tk", "terminal", "graphics", "page", "training", "gpu"}
_COMPILED = ".so", ".pyd", ".dylib"


def python_bundle(control: Control) -> bytes:
    """A zip to unpack among the installed packages. The same source gives the same bytes."""
    contents: dict[str, bytes] = {}
    for package in (*_OWN, *_LIBRARIES):
        contents.update(_files_of(package, _LEFT_OUT))
    exports = plugins().exports
    for module, export in exports.items():
        package = module.partition(".")[0]
        contents.update(_files_of(package, _LEFT_OUT if export.built_in else {"__pycache__"}))
        contents |= {f"{package}/{path}": data for path, data in export.function(control).items()}
    entry_points = "".join(f"{module} = {module}\n" for module in exports)
    about = f"fifteen-{__version__}.dist-info"
    contents[f"{about}/entry_points.txt"] = f"[fifteen]\n{entry_points}".encode()
    contents[f"{about}/METADATA"] = f"Name: fifteen\nVersion: {__version__}\n".encode()
    return _zipped(contents)


def without_tests(wheel: bytes) -> bytes:
    """Tests and type stubs are half of NumPy, and a browser holds each file in memory."""
    with ZipFile(BytesIO(wheel)) as archive:
        names = archive.namelist()
        wanted = [name for name in names if "/tests/" not in name and not name.endswith(".pyi")]
        return _zipped({name: archive.read(name) for name in wanted})


def licences(runtime: Mapping[str, bytes]) -> bytes:
    """Pyodide's package has no text of its licences, so this package keeps them."""
    texts = {"Pyodide": (files(__package__) / "pyodide-licences.txt").read_bytes()}
    for name in _LIBRARIES:
        for file in distribution(name).files or ():
            if _is_licence(file.name):
                texts[file.as_posix()] = file.read_binary()
    for name in (name for name in runtime if name.endswith(".whl")):
        with ZipFile(BytesIO(runtime[name])) as wheel:
            texts |= {
                path: wheel.read(path)
                for path in wheel.namelist()
                if ".dist-info/licenses/" in path and not path.endswith("/")
            }
    return b"".join(f"==== {name} ====\n\n".encode() + text + b"\n" for name, text in texts.items())


def _zipped(contents: Mapping[str, bytes]) -> bytes:
    with ZipFile(zipped := BytesIO(), "w") as archive:
        for name in sorted(contents):
            archive.writestr(ZipInfo(name), contents[name], ZIP_DEFLATED)
    return zipped.getvalue()


def _is_licence(name: str) -> bool:
    return name.upper().startswith("LICENSE")


def _files_of(package: str, left_out: set[str]) -> Iterator[tuple[str, bytes]]:
    spec = find_spec(package)
    assert spec and spec.origin
    origin = Path(spec.origin)
    top = origin.parents[1] if spec.submodule_search_locations else origin.parent
    for path in origin.parent.rglob("*") if spec.submodule_search_locations else [origin]:
        inner = path.relative_to(top)
        if path.is_file() and left_out.isdisjoint(inner.parts) and path.suffix not in _COMPILED:
            yield inner.as_posix(), path.read_bytes()
