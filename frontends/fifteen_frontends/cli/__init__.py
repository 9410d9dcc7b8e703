"""The `fifteen` command."""

from fifteen_frontends.cli.app import main

__all__ = ["main"]
