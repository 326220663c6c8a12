"""The board on screen: where it sits, how it moves and what a finger does to it."""
