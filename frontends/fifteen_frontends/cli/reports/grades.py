"""Heuristics' grades as rows for other programs, and as a table."""

from collections.abc import Sequence

from fifteen_core import Board
from fifteen_frontends.cli.reports.rows import Row
from fifteen_frontends.common import console
from fifteen_frontends.common.wording import count_moves, describe_size
from fifteen_kit import HeuristicGrade, describe_error
from fifteen_kit.analysis.heuristics.findings import Inconsistency, Overestimate

_FOR_EACH_SIZE = "boards", "overestimates", "mean_estimate", "nodes"
_COUNTEREXAMPLES = {
    "overestimate": ("board", "estimate", "distance"),
    "inconsistency": ("board", "estimate", "neighbour", "neighbour_estimate"),
}
_VERDICTS = {True: "yes", False: "no", None: "?"}


def columns(goals: Sequence[Board]) -> list[str]:
    figures = [f"{name}_{_size(goal)}" for goal in goals for name in _FOR_EACH_SIZE]
    examples = [f"{kind}_{name}" for kind, names in _COUNTEREXAMPLES.items() for name in names]
    return ["file", "status", "admissible", "consistent", *figures, *examples, "message"]


def row_of(grade: HeuristicGrade) -> Row:
    """The columns that have a value."""
    row: Row = {"file": grade.name, "status": grade.status}
    row.update(admissible=grade.admissible, consistent=grade.consistent)
    for findings in grade.findings:
        row |= {f"{n}_{_size(findings.goal)}": getattr(findings, n) for n in _FOR_EACH_SIZE}
    for kind, names in _COUNTEREXAMPLES.items():
        for name in names:
            value = getattr(getattr(grade, kind), name, None)
            row[f"{kind}_{name}"] = str(value) if isinstance(value, Board) else value
    return row | {"message": grade.error and describe_error(grade.error)}


def print_table(grades: Sequence[HeuristicGrade], goals: Sequence[Board]) -> None:
    """A line for each file, and under the table its counterexamples and any failure."""
    figures = [f"{title} {_size(goal)}" for goal in goals for title in ("Mean", "Nodes")]
    lines = [["File", "Status", "Admissible", "Consistent", *figures]]
    for grade in grades:
        verdicts = _VERDICTS[grade.admissible], _VERDICTS[grade.consistent]
        line = [console.plain(grade.name), grade.status, *verdicts]
        for each in grade.findings:
            line += [f"{each.mean_estimate:.2f}", f"{each.nodes:,.0f}" if each.nodes else "-"]
        lines.append(line + ["-"] * (len(lines[0]) - len(line)))
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = enumerate(zip(line, widths, strict=True))
        print("  ".join(f"{text:{'<' if at < 4 else '>'}{width}}" for at, (text, width) in cells))
    if remarks := [f"{grade.name}: {remark}" for grade in grades for remark in _remarks(grade)]:
        print("", *map(console.plain, remarks), sep="\n")


def _remarks(grade: HeuristicGrade) -> list[str]:
    remarks = [
        f"overestimates on {each.overestimates:,} of {each.boards:,} {_size(each.goal)} boards, "
        f"such as {_describe_overestimate(each.overestimate)}"
        for each in grade.findings
        if each.overestimate
    ]
    if grade.inconsistency:
        remarks.append(f"inconsistent: {_describe_inconsistency(grade.inconsistency)}")
    if grade.error:
        return [*remarks, describe_error(grade.error)]
    limited = [each for each in grade.findings if each.nodes is None]
    return remarks + [f"A* met its memory limit on a {_size(each.goal)} board" for each in limited]


def _describe_overestimate(found: Overestimate) -> str:
    return f"{found.estimate:.10g} for {found.board}, which takes {count_moves(found.distance)}"


def _describe_inconsistency(found: Inconsistency) -> str:
    if found.neighbour is None:
        return f"{found.estimate:.10g} for the goal, not 0"
    return (
        f"{found.estimate:.10g} for {found.board}, "
        f"but {found.neighbour_estimate:.10g} one move on, for {found.neighbour}"
    )


def _size(goal: Board) -> str:
    return describe_size(goal.size)
