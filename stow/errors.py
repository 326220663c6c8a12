"""The root of every error that is the input's fault rather than Stow's."""


class StowError(Exception):
    """Its message is a sentence fit to show to a player."""
