"""The files of the package. Paths start at the folder of `caffeine.toml`; one that leaves it raises `EngineError`.

An asset stays in memory while a component or resource holds its handle, or it is retained.
"""

import builtins
import enum
from typing import NamedTuple

from . import _files, _host
from ._asset import Asset


class Status(enum.Enum):
    """How far a load has come. A background load ends only between ticks."""

    UNLOADED = 0
    LOADING = 1
    LOADED = 2
    FAILED = 3


class Stats(NamedTuple):
    """What the cache holds."""

    cached_bytes: int
    budget_bytes: int
    loading: int
    loaded: int
    failed: int
    in_use: int
    kinds: dict[str, int]
    """How many are loaded of each kind, such as `image`."""


def load(path: str) -> Asset:
    """The handle of a file, which loads in the background. A missing or broken one is logged and drawn as a placeholder."""
    return Asset(_host.assets_load(path))


def load_now(path: str) -> Asset:
    """The same, but it has loaded or failed when this returns. The game stands still meanwhile."""
    return Asset(_host.assets_load_now(path))


def status(asset: Asset) -> Status:
    """How far the load has come."""
    return Status(_host.assets_status(asset))


def progress(asset: Asset) -> float:
    """The same as a number from 0 to 1."""
    return _host.assets_progress(asset)


def problem(asset: Asset) -> str | None:
    """Why its last load failed, if it did."""
    return _host.assets_problem(asset)


def path(asset: Asset) -> str | None:
    """The file that a handle stands for."""
    return _host.assets_path(asset)


def kind(asset: Asset) -> str | None:
    """What it is, once it is loaded: `image`, `font`, `shader`, `sheet`, `machine`, `map`, `model`, `sound` or `bytes`."""
    return _host.assets_kind(asset)


def image_size(asset: Asset) -> tuple[int, int] | None:
    """The width and height of an image in pixels, once it is loaded."""
    return _host.assets_image_size(asset)


def retain(asset: Asset) -> None:
    """Keeps an asset in memory until as many `release`, or until this scene ends."""
    _host.assets_retain(asset)


def release(asset: Asset) -> None:
    """Undoes one `retain`."""
    _host.assets_release(asset)


def unload(asset: Asset) -> None:
    """Drops an asset after this tick, unless it is in use."""
    _host.assets_unload(asset)


def collect() -> None:
    """Drops every asset that is not in use, after this tick."""
    _host.assets_collect()


def stats() -> Stats:
    """What the cache holds."""
    kinds = dict(_host.assets_stats())
    return Stats._make([*(kinds.pop(name.replace("_", "-"), 0) for name in Stats._fields[:-1]), kinds])


def read(path: str) -> bytes:
    """The bytes of any file of up to 64 MiB. It raises `EngineError` if there is none."""
    return _host.assets_read(path)


def read_text(path: str) -> str:
    r"""A text file in UTF-8 or UTF-16, without its byte order mark, and with `\n` for each `\r\n`."""
    return _files.text_of(path, read(path))


def read_json[T](path: str, kind: type[T]) -> T:
    """A JSON file as a `@data` class, a collection or `object`. It raises `ValueError` if the file does not fit that.

    Comments and trailing commas are allowed. For a file that is needed all the time, see `DataFile`.
    """
    return _files.json_of(path, read(path), kind)


def list(folder: str) -> builtins.list[str]:
    """The names in a folder, in order. That of a folder ends in `/`. The package's own folder is `.`."""
    return _host.assets_list(folder)
