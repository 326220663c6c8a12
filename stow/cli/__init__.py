"""The command line and evidence mode. Never imported in the browser."""

from stow.cli.program import main

__all__ = ["main"]
