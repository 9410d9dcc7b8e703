"""Gets a kernel's machine code from the cache or the compiler, and makes it callable.

Importing numba takes over a second, so it runs only in a child process, once per kernel. Later runs
load the cached code with llvmlite alone and call it through ctypes, which releases the GIL.
"""

import ctypes
import errno
import os
import sys
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache as memoize
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fifteen_core import Control, PluginError, UnsupportedError, memory_headroom
from fifteen_solvers.runtime import cache, machine_code, webassembly
from fifteen_solvers.runtime.machine_code import (
    ENTRY,
    HEADER,
    NATIVE,
    WEBASSEMBLY,
    Kernel,
    target_machine,
)
from fifteen_solvers.runtime.webassembly import IN_BROWSER

if TYPE_CHECKING:
    from subprocess import Popen

_POLL = 0.05
_COMPILER_MEMORY = 300_000_000
_COMPILING = "Compiling (first run only)"
_kernels: dict[tuple[str, tuple[int, ...]], tuple[Kernel, ...]] = {}
_engines: list[Any] = []
"""An engine owns its kernels' memory, so none is ever freed."""
_llvm_lock = threading.Lock()


def load(factory: str, *constants: int, control: Control) -> tuple[Kernel, ...]:
    """The kernels that `factory(*constants)` returns, with those constants compiled in.

    The factory is named as `module:function` in this package. Its kernels share one start of numba.
    """
    key = factory, constants
    if key not in _kernels:
        with control.preparing():
            if IN_BROWSER:
                file = Path(__file__).parents[1] / webassembly.file_name(*key)
                arities, object_files = _unpack(memoryview(file.read_bytes()))
                addresses = list(map(webassembly.link, object_files))
            else:
                _check_executable_memory()
                arities, object_files = _unpack(compiled(*key, control))
                addresses = _link(object_files)
            _kernels.setdefault(key, tuple(map(_callable, arities, addresses)))
    return _kernels[key]


def compiled(
    factory: str, constants: tuple[int, ...], control: Control, *, for_browser: bool = False
) -> memoryview:
    """The code of a factory's kernels, each after its `HEADER`."""
    target = WEBASSEMBLY if for_browser else NATIVE
    build = partial(_compile, target, factory, constants, control)
    return cache.fetch(_name(target, factory, constants), build, control).data


@contextmanager
def load_in_background(factory: str, control: Control) -> Iterator[None]:
    """Compile on another core while the caller does something else."""
    from concurrent.futures import ThreadPoolExecutor, wait

    if IN_BROWSER:
        yield
        return
    background = Control(on_warning=control.warn)
    with ThreadPoolExecutor(1) as thread:
        loading = thread.submit(load, factory, control=background)
        try:
            yield
            while wait([loading], _POLL).not_done:
                control.report(_COMPILING)
        finally:
            background.cancel()


@memoize
def _source_checksum() -> int:
    return zlib.crc32(b"".join(path.read_bytes() for path in machine_code.source_files()))


def _name(target: str, factory: str, constants: tuple[int, ...]) -> str:
    import llvmlite

    module, _, function = factory.partition(":")
    key = module, _source_checksum(), llvmlite.__version__, sys.platform, machine_code.processor()
    digest = zlib.crc32(repr((target, key)).encode())
    return "-".join(["code", function, *map(str, constants), f"{digest:08x}"])


def _compile(target: str, factory: str, constants: tuple[int, ...], control: Control) -> bytes:
    import subprocess
    from concurrent.futures import ThreadPoolExecutor

    command = [sys.executable, "-P", "-m", str(__package__), target, factory, *map(str, constants)]
    environment = {
        **{name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")},
        # The compiler optimises the whole kernel once, so numba need not do so at every step.
        "NUMBA_OPT": "1",
        # numpy would reserve memory for a thread on each core.
        "OPENBLAS_NUM_THREADS": "1",
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
    }
    pipe = subprocess.PIPE
    read_end, write_end = os.pipe()
    with os.fdopen(read_end, "rb") as results, ThreadPoolExecutor(1) as thread:
        with os.fdopen(write_end, "wb") as given:
            child = subprocess.Popen(
                command, stdin=given, stdout=pipe, stderr=pipe, env=environment
            )
        with child:
            try:
                code = thread.submit(results.read)
                errors = _wait_for(child, control)
            finally:
                child.kill()
    if child.returncode or not code.result():
        # A Ctrl-C that the caller turns into a cancellation reaches the child too.
        control.check()
        # numba and LLVM fail in many ways when memory runs out, and seldom name that as the cause.
        if memory_headroom() < _COMPILER_MEMORY:
            raise MemoryError
        raise PluginError(f"could not compile {factory}: {errors.decode(errors='replace')}")
    return code.result()


def _wait_for(child: "Popen[bytes]", control: Control) -> bytes:
    """Returns what the child wrote to standard error."""
    from subprocess import TimeoutExpired

    while True:
        control.report(_COMPILING)
        with suppress(TimeoutExpired):
            return child.communicate(timeout=_POLL)[1]


def _check_executable_memory() -> None:
    """Where the system denies executable memory, calling a kernel would crash the process."""
    import llvmlite.binding as llvm

    try:
        llvm.check_jit_execution()
    except OSError as error:
        if error.errno == errno.ENOMEM:
            raise
        raise UnsupportedError(
            "this system denies executable memory, which compiled solvers need: allow it (execmem "
            "in SELinux, MemoryDenyWriteExecute in systemd), or use astar-linear-conflict"
        ) from None


def _unpack(code: memoryview) -> tuple[list[int], list[bytes]]:
    """Each kernel's number of arguments, and each one's object file."""
    arities, object_files = [], []
    while code:
        arity, size = HEADER.unpack_from(code)
        arities.append(arity)
        object_files.append(bytes(code[HEADER.size :][:size]))
        code = code[HEADER.size + size :]
    return arities, object_files


def _link(object_files: list[bytes]) -> list[int]:
    """The kernels' addresses. They share an engine, since each takes a millisecond to set up."""
    import llvmlite.binding as llvm

    with _llvm_lock:
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        for object_file in object_files:
            engine.add_object_file(llvm.ObjectFileRef.from_data(object_file))
        engine.finalize_object()
        _engines.append(engine)
        return [engine.get_function_address(f"{ENTRY}{n}") for n in range(len(object_files))]


def _callable(arity: int, address: int) -> Kernel:
    return ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * arity)(address)
