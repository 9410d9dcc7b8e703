"""Picks the few partitions that suit one board.

Every partition underrates some boards badly, and every one consulted slows each node down. So
before a long iteration, selections race on a short one, and the cheapest goes on.
"""

from collections.abc import Callable, Sequence

from fifteen_core import Control
from fifteen_solvers.patterns import plan as plans
from fifteen_solvers.patterns.catalogue import Catalogue
from fifteen_solvers.patterns.iteration import count_nodes
from fifteen_solvers.patterns.kernels.layout import LANE_COUNT

Selection = tuple[int, ...]

_COST_WITHOUT_TABLES = 2
"""The time of a node apart from its table reads, in stages."""
ROUNDS = 4


def improve(
    catalogue: Catalogue,
    selection: Selection,
    tiles: Sequence[int],
    bound: int,
    control: Control,
    count: Callable[[int], None],
) -> Selection:
    """Climb from this selection to a better one, judged by an iteration with this bound."""
    costs: dict[Selection, float] = {}

    def cheapest(candidates: list[Selection]) -> Selection:
        best = float("inf")
        for candidate in candidates:
            if candidate not in costs:
                plan = plans.load(catalogue.only(candidate), control)
                per_node = _COST_WITHOUT_TABLES + plan.catalogue.stages
                nodes = count_nodes(plan, plan.root(tiles), bound, best / per_node, count)
                costs[candidate] = nodes * per_node
            best = min(best, costs[candidate])
        return min(candidates, key=costs.__getitem__)

    for _ in range(ROUNDS):
        unused = [n for n in range(len(catalogue.partitions)) if n not in selection]
        if not unused or len(selection) == LANE_COUNT:
            break
        grown = cheapest([(number, *selection) for number in unused])
        swapped = [tuple(n for n in grown if n != dropped) for dropped in selection]
        selection, before = cheapest([selection, grown, *swapped]), selection
        if selection == before:
            break
    return selection
