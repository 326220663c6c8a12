"""Pictures and sounds, all made by code."""
