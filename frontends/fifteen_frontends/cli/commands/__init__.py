"""One module for each subcommand. Each has a function `command`, whose parameters typer reads."""
