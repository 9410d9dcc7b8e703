"""The `fifteen` command."""


def main() -> None:
    # Worker processes import this package too, and have no use for typer.
    from fifteen_frontends.cli import app

    app.main()
