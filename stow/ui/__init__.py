"""Everything that pygame draws, plays or listens to."""
