"""Keys, mouse and fingers, turned into presses of controls and gestures on screens."""
