"""Levels and moves as text: XSB, SOK, SLC, LURD and links."""
