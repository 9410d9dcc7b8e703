"""What `solve` and `label` share: the options for the limits, the workers and the output."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import typer

from fifteen_core import Control, UnsupportedError, usable_cores
from fifteen_frontends.cli import options
from fifteen_frontends.cli.parameters import flag, group, option
from fifteen_frontends.cli.solving.formats import Format
from fifteen_frontends.cli.solving.output import Output
from fifteen_frontends.cli.sources import BoardInput
from fifteen_frontends.common import console

_FORMATS_BY_SUFFIX = {".csv": "csv", ".json": "json", ".jsonl": "json"}


class Run(NamedTuple):
    """What solves the boards, where it does so, and what takes the results."""

    solver: str
    control: Control
    scheduler: str | None
    output: Output


class RunOptions(NamedTuple):
    output: Path | None = option("--output -o FILE", "Write the results here.")
    resume: bool = flag("--resume", "Carry on with the results that --output holds.")
    timeout: float | None = options.timeout()
    memory_limit: int | None = options.MEMORY_LIMIT
    jobs: int | None = options.jobs("Cores; all by default.")
    scheduler: str | None = option("--scheduler ADDRESS", "Work on this Dask cluster.")

    @property
    def suffix(self) -> str:
        return self.output.suffix.lower() if self.output else ""

    def format(self, asked: str | None, usual: str) -> str:
        """The one that was asked for, or else the one that the name of the output calls for."""
        return asked or _FORMATS_BY_SUFFIX.get(self.suffix, usual)

    def control(self, **options: Any) -> Control:
        return Control(
            time_limit=self.timeout,
            memory_limit=self.memory_limit,
            jobs=self.jobs or usable_cores(),
            on_warning=console.warn_once,
            **options,
        )

    @contextmanager
    def start(
        self, command: str, format: Format, solver: str, control: Control, boards: BoardInput
    ) -> Iterator[Run]:
        """Refuses a bad output before any search, and exits with the code of the worst result."""
        if self.scheduler is not None and not self.scheduler.strip():
            raise UnsupportedError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
        output = Output(format)
        if self.output and self.output != Path("-"):
            from fifteen_frontends.cli.solving.label_arrays import ArrayOutput
            from fifteen_frontends.cli.solving.output_file import FileOutput
            from fifteen_frontends.cli.solving.resuming import ResumedOutput

            boards.refuse_as_output("--output", self.output)
            usual = ArrayOutput if format.name == "npz" else FileOutput
            kind = ResumedOutput if self.resume else usual
            output = kind(self.output, format, command, solver, control)
        elif self.resume:
            raise UnsupportedError("--resume needs --output, the file to carry on with")
        with output:
            yield Run(solver, control, self.scheduler, output)
        raise typer.Exit(output.exit_code)


takes_run_options = group("how", RunOptions)
