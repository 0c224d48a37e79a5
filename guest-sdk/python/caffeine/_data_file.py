"""A JSON file that is always at hand."""

from . import _files, _host, log
from ._bridge import EngineError
from ._call import now
from ._readers import reader

MOST_TRIED = 32
"""The mods that are tried one by one when a file is unfit. Each try reads all of it."""


class DataFile[T]:
    """A JSON file as a `@data` class or a collection: `WEAPONS = DataFile("data/weapons.json", list[Weapon])`.

    It is read on its first use, and again once it is edited or the mods change. It is no part of a saved game.
    """

    def __init__(self, path: str, kind: type[T]) -> None:
        reader(kind, is_json=True)
        self._path, self._kind = path, kind
        self._values: list[T] = []
        self._call = self._revision = -1

    def get(self) -> T:
        """What the file holds, which is not to be changed.

        A mod whose changes make it unfit is named in the log, and those are left out. If the package's own file is broken,
        the last good value stays, and without one this raises the error.
        """
        if self._call != now.number:
            revision = _host.assets_revision()
            if revision != self._revision:
                try:
                    self._values = [self._read()]
                except (ValueError, EngineError) as error:
                    if not self._values:
                        raise
                    log.error(f"{error}; its last good version stays")
            self._call, self._revision = now.number, revision
        return self._values[0]

    def _read(self) -> T:
        try:
            return _files.json_of(self._path, _host.assets_read(self._path), self._kind)
        except ValueError, EngineError:
            pass
        return self._read_what_fits()

    def _read_what_fits(self) -> T:
        """The package's own file, with the changes of each mod in turn that leave it fit."""
        kept: list[int] = []
        value = self._try(kept)
        for place, name in enumerate(_host.assets_changers(self._path)):
            too_many = ValueError(f"{self._path}: too many mods change it")
            changed = self._try([*kept, place]) if place < MOST_TRIED else too_many
            if not isinstance(changed, Exception):
                value, kept = changed, [*kept, place]
            elif not isinstance(value, Exception):
                log.error(f"{changed}; so the changes of the mod `{name}` are left out")
        if isinstance(value, Exception):
            raise value
        return value

    def _try(self, changers: list[int]) -> T | Exception:
        try:
            return _files.json_of(self._path, _host.assets_read_with(self._path, changers), self._kind)
        except (ValueError, EngineError) as error:
            return error
