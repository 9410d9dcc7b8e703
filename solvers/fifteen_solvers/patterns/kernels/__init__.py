"""The compiled parts of the pattern-table solvers. Only `layout` may be imported without numba."""
