"""Why a guest takes over a world that is under way."""

import enum


class ResumeReason(enum.Enum):
    """Why `on_resume` runs. Its function can have a parameter of this type."""

    LOADED = 1
    """The scene has been loaded from a saved game, or this mod is on again."""
    SWAPPED = 2
    """This code has replaced another version of the guest."""
    RESTARTED = 3
    """The guest has faulted and is back at its last checkpoint, or was stopped for a change of scene that then failed."""
