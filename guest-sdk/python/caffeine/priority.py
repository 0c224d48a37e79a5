"""Places in a tick, for a system's `priority`. Lower runs earlier."""

DEFAULT = 75
"""After input and transforms, and before anything moves."""
AFTER_MOVEMENT = 175
"""Bodies and all else with a velocity have moved, and this tick's collisions can be read."""
AFTER_ANIMATION = 300
"""Clips have moved on, and their events can be read. Widgets and the camera are yet to follow."""
