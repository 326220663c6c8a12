"""The game without a screen: commands go in and state comes out."""
