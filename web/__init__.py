"""Builds the static site. Start at build.py; what the browser gets is in template/."""
