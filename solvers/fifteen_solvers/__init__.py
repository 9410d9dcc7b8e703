"""The built-in solvers, with their heuristics and tables."""
