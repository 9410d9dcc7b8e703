"""The options of the textbook solvers. Registering them imports no solver."""

from fifteen_core import Option

BATCH = Option[int | None](
    "batch",
    None,
    "How many boards to expand before each call of the heuristic.",
    kind=int,
    least=1,
    most=1_000_000,
)
WIDTH = Option("width", 1000, "How many boards to keep on each level.", least=1, most=1_000_000)
