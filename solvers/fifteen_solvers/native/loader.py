"""Gets a kernel's machine code from the cache or the compiler, and makes it callable."""

import ctypes
import os
import struct
import sys
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache as memoize
from pathlib import Path
from typing import Any

from fifteen_core import Control, PluginError
from fifteen_solvers import cache

Kernel = Callable[..., int]

ENTRY = "fifteen_kernel"
HEADER = struct.Struct("<BI")
"""Before each kernel's object file: its number of arguments, and the file's size."""

_PACKAGE = Path(__file__).parent.parent
_POLL = 0.05
_COMPILING = "Compiling (first run only)"
_kernels: dict[tuple[str, tuple[int, ...]], tuple[Kernel, ...]] = {}
_engines: list[Any] = []
_llvm_lock = threading.Lock()


def address(data: cache.Data) -> int:
    """Where a writable buffer starts. The caller keeps the buffer alive, and never resizes it."""
    return ctypes.addressof(ctypes.c_char.from_buffer(data))


def load(factory: str, *constants: int, control: Control) -> Kernel:
    """The kernel that `factory(*constants)` defines, with those constants compiled in.

    The factory is named as `module:function` within this package. Its code may depend only on the
    files of that module's folder and of this one: they are what the cache's key covers.
    """
    return load_all(factory, *constants, control=control)[0]


def load_all(factory: str, *constants: int, control: Control) -> tuple[Kernel, ...]:
    """Like `load`, for a factory that returns several kernels. They share one start of numba."""
    key = factory, constants
    if key not in _kernels:
        with control.preparing():
            code = cache.fetch(_name(*key), lambda: _compile(factory, constants, control), control)
            _kernels.setdefault(key, tuple(_link_each(code)))
    return _kernels[key]


@contextmanager
def loading_meanwhile(factory: str, control: Control) -> Iterator[None]:
    """Compile on another core while the caller does something else."""
    from concurrent.futures import ThreadPoolExecutor, wait

    aside = Control()
    with ThreadPoolExecutor(1) as thread:
        loading = thread.submit(load_all, factory, control=aside)
        try:
            yield
            while wait([loading], _POLL).not_done:
                control.report(_COMPILING)
        finally:
            aside.cancel()


def target_machine() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    # LLVM's just-in-time linker takes position-independent code only on some processors.
    relocation = {"x86": "static", "ppc": "pic"}.get(target.name[:3], "default")
    cpu, features = _processor()
    return target.create_target_machine(
        cpu, features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True
    )


@memoize
def _processor() -> tuple[str, str]:
    import llvmlite.binding as llvm

    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return llvm.get_host_cpu_name(), features


@memoize
def _source_checksum(folder: Path) -> int:
    return zlib.crc32(b"".join(path.read_bytes() for path in sorted(folder.glob("*.py"))))


def _name(factory: str, constants: tuple[int, ...]) -> str:
    import llvmlite

    module, _, function = factory.partition(":")
    folders = _PACKAGE.joinpath(*module.split(".")[:-1]), Path(__file__).parent
    facts = module, *map(_source_checksum, folders), llvmlite.__version__, sys.platform
    digest = zlib.crc32(repr((facts, _processor())).encode())
    return "-".join(["code", function, *map(str, constants), f"{digest:08x}"])


def _compile(factory: str, constants: tuple[int, ...], control: Control) -> bytes:
    import subprocess

    command = [sys.executable, "-P", "-m", str(__package__), factory, *map(str, constants)]
    environment = {
        **{name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")},
        # The compiler optimises the whole kernel once, so numba need not do so at every step.
        "NUMBA_OPT": "1",
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
    }
    pipe = subprocess.PIPE
    # The child ends when its input does. `communicate` would close a pipe of `Popen`'s making.
    child_end, our_end = os.pipe()
    with (
        os.fdopen(our_end, "wb"),
        os.fdopen(child_end, "rb") as lifeline,
        subprocess.Popen(
            command, stdin=lifeline, stdout=pipe, stderr=pipe, env=environment
        ) as child,
    ):
        try:
            while True:
                control.report(_COMPILING)
                try:
                    code, complaint = child.communicate(timeout=_POLL)
                    break
                except subprocess.TimeoutExpired:
                    continue
        finally:
            child.kill()
    if child.returncode:
        # A Ctrl-C that the caller turns into a cancellation reaches the child too.
        control.check()
        raise PluginError(f"could not compile {factory}: {complaint.decode(errors='replace')}")
    return code


def _link_each(code: memoryview) -> Iterator[Kernel]:
    import llvmlite.binding as llvm

    while code:
        arity, size = HEADER.unpack_from(code)
        object_file, code = code[HEADER.size :][:size], code[HEADER.size + size :]
        with _llvm_lock:
            engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
            engine.add_object_file(llvm.ObjectFileRef.from_data(bytes(object_file)))
            engine.finalize_object()
            _engines.append(engine)
            entry = engine.get_function_address(ENTRY)
        yield ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * arity)(entry)
