"""Values by key that outlast a scene. A value is what private state can hold.

best = store.persistent.get("best", int, 0)
store.persistent.set("best", max(best, score))
"""

from typing import overload

from . import _host, _values


class Store:
    """One of the package's two stores."""

    __slots__ = ("_scope",)

    def __init__(self, scope: int) -> None:
        """Only the SDK makes one."""
        self._scope = scope

    @overload
    def get[T](self, key: str, kind: type[T]) -> T | None: ...
    @overload
    def get[T](self, key: str, kind: type[T], default: T) -> T: ...
    def get[T](self, key: str, kind: type[T], default: T | None = None) -> T | None:
        """The value of a key, or else the default. One of another type is logged, and counts as none."""
        value = _values.decode(_host.store_get(self._scope, key), kind, f"the stored value of `{key}`")
        return default if value is None else value

    def set(self, key: str, value: object) -> None:
        """Sets the value of a key. It raises `EngineError` if the key is over 256 bytes or the store is full."""
        _host.store_set(self._scope, key, _values.encode(value))

    def remove(self, key: str) -> None:
        """Removes a key."""
        _host.store_remove(self._scope, key)

    def keys(self, prefix: str = "") -> list[str]:
        """The keys that begin with `prefix`, in order."""
        return _host.store_keys(self._scope, prefix)

    def clear(self) -> None:
        """Removes every key, as for a new game."""
        for key in self.keys():
            self.remove(key)

    def __contains__(self, key: str) -> bool:
        return _host.store_get(self._scope, key) is not None


session = Store(0)
"""Lasts from scene to scene, and is part of a saved game: for lives, the inventory, opened doors."""
persistent = Store(1)
"""Lasts from run to run, whichever saved game is loaded: for settings and high scores."""
