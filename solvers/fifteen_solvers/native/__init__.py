"""Compiled kernels that start fast.

Importing numba takes over a second, so it runs only in a child process, once per kernel, and the
machine code goes to the cache. Later runs load that code with llvmlite alone and call it through
ctypes, which releases the GIL.

A kernel takes and returns 64-bit integers, and reaches memory by address (see `intrinsics`). It
must not allocate, raise or recurse. It works for a bounded time and returns, to be called again,
which is what lets a search be stopped.
"""

from fifteen_solvers.native.loader import Kernel, address, load, load_all, loading_meanwhile

__all__ = ["Kernel", "address", "load", "load_all", "loading_meanwhile"]
