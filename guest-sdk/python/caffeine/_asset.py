"""Handles of files."""

from typing import ClassVar


class Asset(int):
    """A file of a package, as from `assets.load`. It is the same in every run. `Asset.NONE` is false."""

    __slots__ = ()
    NONE: ClassVar[Asset]

    def __repr__(self) -> str:
        return f"Asset({self:#x})"


Asset.NONE = Asset()
