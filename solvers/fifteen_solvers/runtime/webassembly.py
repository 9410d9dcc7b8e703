"""Kernels and tables in a browser, where Python is Pyodide and nothing can be compiled.

`fifteen export-web` compiles the kernels beforehand. LLVM's object file for one is a whole module
already, so it needs no linker. It is given Python's own memory, in which the address of a buffer
then means the same to both.
"""

import sys
from functools import cache
from importlib import import_module
from typing import Any

from fifteen_solvers.runtime.machine_code import ENTRY

IN_BROWSER = sys.platform == "emscripten"
MEMORY = 150_000_000
"""What a search may take in a browser, which does not tell how much is free."""
_STACK_BYTES = 1 << 20


def file_name(factory: str, constants: tuple[int, ...]) -> str:
    """Where in this package the exported site has a factory's kernels."""
    return "-".join([f"compiled/{factory.partition(':')[2]}", *map(str, constants)])


def has_table(name: str) -> bool:
    return bool(_tables().size(name))


def read_table(name: str) -> bytearray:
    """Empty if there is none."""
    _tables().read(name, data := bytearray(_tables().size(name)))
    return data


def write_table(name: str, data: bytes | memoryview) -> None:
    _tables().write(name, data)


def _tables() -> Any:
    """The site's worker provides this. Pyodide's own files would hold a second copy in memory."""
    return import_module("fifteen_blobs")


def link(object_file: bytes) -> int:
    """The kernel's address, at which ctypes can call it."""
    wasm, to_js = import_module("js").WebAssembly, import_module("pyodide.ffi").to_js
    python = import_module("pyodide_js")._module
    module = wasm.Module.new(to_js(object_file))
    # LLVM leaves a few helpers, such as a 128-bit product, to the C library.
    needs = {
        need.name: _provided().get(need.name) or getattr(python, f"_{need.name}")
        for need in wasm.Module.imports(module)
    }
    exports = wasm.Instance.new(module, to_js({"env": needs})).exports
    return int(python.addFunction(getattr(exports, ENTRY)))


@cache
def _provided() -> dict[str, Any]:
    """No kernel calls another or is suspended, so they can share one stack."""
    python, to_js = import_module("pyodide_js")._module, import_module("pyodide.ffi").to_js
    top = (python._malloc(_STACK_BYTES) + _STACK_BYTES) & ~15
    kind = to_js({"value": "i32", "mutable": True})
    return {
        "__linear_memory": python.memory,
        "__indirect_function_table": python.wasmTable,
        "__stack_pointer": import_module("js").WebAssembly.Global.new(kind, top),
    }
