"""Chooses the solvers of a race, and gives each the options that it takes."""

from collections.abc import Sequence
from copy import copy

from fifteen_core import Control, Metric, UnsupportedError, plugins
from fifteen_frontends.cli.search_options import Given, not_taken, set_option
from fifteen_kit.analysis.devices import lacks_device
from fifteen_kit.analysis.race import Entrant


def entrants_for(
    chosen: Sequence[str], heuristics: Sequence[str], given: Given, control: Control
) -> list[Entrant]:
    """A solver runs once with each heuristic, if it takes one. It ignores options that it lacks.

    With none chosen, the solvers are those that take all that is asked. An effort asks nothing,
    since it is for racing the solvers that give short answers against the exact ones.
    """
    wanted = {*given, *(["heuristic"] if heuristics else [])} - {"effort"}
    if control.metric is not Metric.MOVES and wanted & {"heuristic", "weight"}:
        raise UnsupportedError("--heuristic and --weight are for --metric moves")
    solvers = _named(chosen) or _taking({*wanted, *control.options.needing_support})
    for name in sorted(wanted):
        if not any(name in plugins().solvers[solver].options for solver in solvers):
            raise not_taken(name, "none of these solvers takes")
    if not solvers:
        raise UnsupportedError("no solver is installed")
    entrants = [
        _entrant(solver, {**given, **variant}, control)
        for solver in solvers
        for variant in [{"heuristic": each} for each in heuristics] or [{}]
    ]
    return list({entrant.label: entrant for entrant in entrants}.values())


def _entrant(solver: str, given: Given, shared: Control) -> Entrant:
    control = copy(shared)
    for name, text in given.items():
        if name in plugins().solvers[solver].options:
            set_option(control, solver, name, text)
    return Entrant(solver, control)


def _named(chosen: Sequence[str]) -> list[str]:
    installed = plugins().solvers
    return [
        installed[name.strip()].name
        for words in chosen
        for name in ([words] if words in installed else words.split(","))
    ]


def _taking(options: set[str]) -> list[str]:
    return [
        name
        for name, solver in plugins().solvers.items()
        if options <= solver.options.keys() and not lacks_device(name)
    ]
