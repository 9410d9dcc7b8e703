"""Turns kernels into machine code. It imports numba, so only the child process imports it."""

import re
from importlib import import_module
from typing import Any

import llvmlite.binding as llvm
import numba

from fifteen_solvers.runtime.intrinsics import OPTIONS
from fifteen_solvers.runtime.machine_code import ENTRY, HEADER, WEBASSEMBLY, target_machine

_FROM_THE_RUNTIME = ("numba_", "NRT_", "Py", "_Py")


def compile_kernels(target: str, factory: str, constants: list[int]) -> bytes:
    module, _, name = factory.partition(":")
    kernels = getattr(import_module(f"fifteen_solvers.{module}"), name)(*constants)
    return b"".join(_compile(*each, target == WEBASSEMBLY) for each in enumerate(kernels))


def _compile(number: int, function: Any, for_browser: bool) -> bytes:
    # A kernel that another one calls is marked `inline`, which wraps it.
    function = getattr(function, "py_func", function)
    arity = function.__code__.co_argcount
    compiled = numba.cfunc(numba.int64(*[numba.int64] * arity), **OPTIONS)(function)
    module = llvm.parse_assembly(compiled.inspect_llvm())
    # With all but the entry private, LLVM can drop the paths that would report an exception.
    for symbol in (*module.functions, *module.global_variables):
        if symbol.name == compiled.native_name:
            symbol.name = f"{ENTRY}{number}"
        elif not symbol.is_declaration and not symbol.name.startswith("llvm."):
            symbol.linkage = "internal"
    machine = _browser_machine(module) if for_browser else target_machine()
    if for_browser:
        module.triple, module.data_layout = WEBASSEMBLY, str(machine.target_data)
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    needs = [symbol.name for symbol in module.functions if symbol.is_declaration]
    if runtime := [need for need in needs if need.startswith(_FROM_THE_RUNTIME)]:
        raise RuntimeError(f"a kernel must not allocate or raise, but this one calls {runtime}")
    code = bytes(machine.emit_object(_exported(module) if for_browser else module))
    # With no linker to give them a place, constants would overwrite the start of Python's memory.
    if for_browser and b".rodata" in code:
        raise RuntimeError(f"the kernel {function.__name__} must not have a table of constants")
    return HEADER.pack(arity, len(code)) + code


def _browser_machine(module: Any) -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    features = "+bulk-memory,+sign-ext,+nontrapping-fptoint"
    # With +simd128, LLVM crashes on the placing kernel. So only a kernel that needs it gets it.
    if any(symbol.name.startswith("llvm.vector.") for symbol in module.functions):
        features += ",+simd128"
    return llvm.Target.from_triple(WEBASSEMBLY).create_target_machine(
        "generic", features, opt=3, reloc="static", codemodel="default"
    )


def _exported(module: Any) -> Any:
    """llvmlite can give a function this attribute only through the module's text."""
    heading = rf"(?m)^define .*@{ENTRY}\d+\(.*\)[^{{!]*"
    return llvm.parse_assembly(
        re.sub(heading, rf'\g<0> "wasm-export-name"="{ENTRY}" ', str(module))
    )
