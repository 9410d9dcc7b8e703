"""The options that `solve` and `label` share: the limits, the workers and the output."""

from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from fifteen_core import Control, UnsupportedError, usable_cores
from fifteen_frontends.cli import options
from fifteen_frontends.cli.parameters import Command, with_group
from fifteen_frontends.cli.solving.formats import Format
from fifteen_frontends.cli.solving.output import Output
from fifteen_frontends.common import console

_FORMATS_BY_SUFFIX = {".csv": "csv", ".json": "json", ".jsonl": "json"}


class BatchOptions(NamedTuple):
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the results here.")
    ]
    resume: Annotated[
        bool | None, typer.Option("--resume", help="Carry on with the results that --output holds.")
    ]
    timeout: options.Timeout
    memory_limit: options.MemoryLimit
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=options.MAX_JOBS, metavar="N", help="Cores; all by default."),
    ]
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster.")
    ]

    def format(self, asked: str | None, usual: str) -> str:
        """The one that was asked for, or else the one that the name of the output calls for."""
        ending = self.output.suffix.lower() if self.output else ""
        return asked or _FORMATS_BY_SUFFIX.get(ending, usual)

    def check(self) -> None:
        if self.resume and self.output in (None, Path("-")):
            raise UnsupportedError("--resume needs --output, the file to carry on with")
        if self.scheduler is not None and not self.scheduler.strip():
            raise UnsupportedError("--scheduler needs an address, such as tcp://127.0.0.1:8786")

    def control(self, **options: Any) -> Control:
        return Control(
            time_limit=self.timeout,
            memory_limit=self.memory_limit,
            jobs=self.jobs or usable_cores(),
            on_warning=console.warn_once,
            **options,
        )

    def open_output(
        self, command: str, format: Format, solver: str, control: Control, input_file: Path | None
    ) -> Output:
        """A file that cannot be written, or that is the input, is refused before any search."""
        if self.output is None or self.output == Path("-"):
            return Output(format)
        from fifteen_frontends.cli.solving.label_arrays import ArrayOutput
        from fifteen_frontends.cli.solving.output_file import FileOutput
        from fifteen_frontends.cli.solving.run_settings import RunSettings

        settings = RunSettings.of(command, format.name, solver, control)
        kind = ArrayOutput if format.name == "npz" else FileOutput
        return kind(self.output, format, settings, input_file)


def takes_batch_options(command: Command) -> Command:
    """Gives the command these options, together as its parameter `batch`."""
    return with_group(command, "batch", BatchOptions.__annotations__, BatchOptions)
