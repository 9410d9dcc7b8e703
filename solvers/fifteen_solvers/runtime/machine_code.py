"""What the compiler and the loader of machine code must agree on."""

import os
import struct
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

Kernel = Callable[..., int]

NATIVE, WEBASSEMBLY = "native", "wasm32-unknown-unknown"
ENTRY = "fifteen_kernel"
"""A kernel's symbol is this and its number. In a browser, it is exported by this name alone."""
HEADER = struct.Struct("<BI")
"""Each kernel's object file is preceded by its number of arguments and the file's size."""

_PACKAGE = Path(__file__).parents[1]


def source_files() -> list[Path]:
    """The files that kernels may be compiled from. The cache's key covers all of them."""
    found = []
    # Every solve lists them, and this takes a third of the time that a glob does.
    for folder, inner, names in os.walk(_PACKAGE):
        inner[:] = sorted(set(inner) - {"__pycache__"})
        ending = ".py" if folder.endswith(("kernels", "runtime")) else "__init__.py"
        found += [Path(folder, name) for name in sorted(names) if name.endswith(ending)]
    return found


def target_machine() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    # LLVM's just-in-time linker takes position-independent code only on some processors.
    relocation = {"x86": "static", "ppc": "pic"}.get(target.name[:3], "default")
    cpu, features = processor()
    return target.create_target_machine(
        cpu, features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True
    )


@cache
def processor() -> tuple[str, str]:
    import llvmlite.binding as llvm

    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return llvm.get_host_cpu_name(), features
