"""Levels, positions, moves, history and routes. Nothing here knows of text, time or a screen."""
