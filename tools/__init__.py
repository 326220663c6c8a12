"""Scripts for those who work on Stow. None of them ships."""
