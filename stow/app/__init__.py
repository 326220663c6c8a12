"""The game with no screen: commands in, state out."""
