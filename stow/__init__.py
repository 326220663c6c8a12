"""Stow: a crate-pushing puzzle that never lies. The public API is `stow.api` and `stow.tiles`."""

__version__ = "1.0.0"
