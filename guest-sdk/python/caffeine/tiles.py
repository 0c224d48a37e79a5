"""The cells of tile maps, and what a map says of its tiles and objects. Cells count from the top left, with y down.

    level = tiles.Map(named("Level"))
    ground = level.layer("Ground")
    ground.fill((0, 10), (40, 2), level.tile("rock"))
    ground[ground.cell_at((100, -170))] = tiles.Tile.EMPTY

Each function raises `EngineError` if its entity has no map, or the map's file is broken.
"""

import dataclasses
import json
import math
from collections.abc import Iterable
from typing import Any, ClassVar

from . import _host
from ._classes import field
from ._color import Color
from ._decorators import data
from ._entity import Entity
from ._readers import reader
from ._rect import Rect
from ._vectors import Point, Vec2

type Cell = tuple[int, int]
type Properties = dict[str, Any]
"""Custom properties. A colour is `"#rrggbbaa"`, a file its path, an object its ID as text, and a class a `dict`."""

_MOST_CELLS = 1 << 20


class Tile(int):
    """What a cell holds: Tiled's global tile ID, under three bits for flips. `Tile.EMPTY` is false."""

    __slots__ = ()
    EMPTY: ClassVar[Tile]

    def is_empty(self) -> bool:
        """Whether it is no tile."""
        return not self.unflipped()

    def unflipped(self) -> Tile:
        """The same tile as its tileset has it."""
        return Tile(self & ((1 << 28) - 1))

    def flipped_x(self) -> Tile:
        """Mirrored left to right."""
        return Tile(self ^ 1 << 31)

    def flipped_y(self) -> Tile:
        """Mirrored top to bottom."""
        return Tile(self ^ 1 << 30)

    def turned(self) -> Tile:
        """Turned a quarter clockwise."""
        x, y, diagonal = (self >> bit & 1 for bit in (31, 30, 29))
        return Tile(self.unflipped() | (y ^ 1) << 31 | x << 30 | (diagonal ^ 1) << 29)


Tile.EMPTY = Tile()


@data(kw_only=True)
class LayerInfo:
    """What a map says of a layer."""

    name: str
    kind: str
    """`tiles`, `objects` or `image`."""
    class_: str = field(name="class")
    sprite_layer: int
    """The layer of sprites that it is drawn in, before `TileMap.layer` is added."""
    properties: Properties


@data(kw_only=True)
class TilesetInfo:
    """What a map says of a tileset. Its tile `n` is `Tile(first + n)`."""

    name: str
    first: int
    count: int


@data(kw_only=True)
class MapInfo:
    """What a map's file says of it."""

    cell_size: Vec2
    corner: Cell
    """Its top left cell, which is 0, 0 unless it is infinite."""
    size: Cell
    background: Color | None
    layers: list[LayerInfo]
    """From the bottom up, with the groups left out."""
    tilesets: list[TilesetInfo]
    properties: Properties


@data(kw_only=True)
class TileInfo:
    """What a tileset says of a tile."""

    tileset: str
    number: int
    class_: str = field(name="class")
    properties: Properties


@data(kw_only=True)
class ObjectInfo:
    """What a map says of an object."""

    name: str
    class_: str = field(name="class")
    layer: str
    shape: str
    """`rectangle`, `ellipse`, `point`, `polygon` or `polyline`."""
    points: list[Vec2]
    """The corners of the last two, from where its entity began, with y up."""
    tile: Tile
    properties: Properties


def _parse[T](text: str, kind: type[T]) -> T:
    # Not as a person's JSON, since a later engine may add keys.
    value: T = reader(kind, is_json=False)(json.loads(text))
    return value


def _area(corner: Cell, size: Cell) -> tuple[int, int, int, int]:
    if size[0] * size[1] > _MOST_CELLS:
        raise ValueError(f"an area has up to {_MOST_CELLS} cells, not {size[0]} by {size[1]}")
    return (*corner, *size)


@dataclasses.dataclass(frozen=True, slots=True)
class Layer:
    """A layer of a map. `layer[x, y]` gets or sets a cell; colliders follow before physics next runs."""

    map: Entity
    index: int
    """Into `MapInfo.layers`."""

    def __getitem__(self, cell: Cell) -> Tile:
        return Tile(_host.tiles_get(self.map, self.index, *cell))

    def __setitem__(self, cell: Cell, tile: Tile) -> None:
        self.fill(cell, (1, 1), tile)

    def read(self, corner: Cell, size: Cell) -> list[Tile]:
        """The tiles from `corner` to the right and down, row by row."""
        return list(map(Tile, _host.tiles_read(self.map, self.index, _area(corner, size))))

    def write(self, corner: Cell, size: Cell, tiles: Iterable[Tile]) -> None:
        """Changes those cells, given row by row."""
        given: list[int] = list(tiles)
        if len(given) != size[0] * size[1]:
            raise ValueError(f"an area of {size[0]} by {size[1]} cells cannot take {len(given)} tiles")
        _host.tiles_write(self.map, self.index, _area(corner, size), given)

    def fill(self, corner: Cell, size: Cell, tile: Tile) -> None:
        """Changes them all to one tile."""
        _host.tiles_write(self.map, self.index, _area(corner, size), [tile])

    def grid(self) -> tuple[Vec2, Vec2, Vec2]:
        """In the world: the step to the next cell on the right, the step down, and the top left of cell 0, 0."""
        numbers = _host.tiles_grid(self.map, self.index)
        return Vec2(*numbers[:2]), Vec2(*numbers[2:4]), Vec2(*numbers[4:])

    def cell_at(self, point: Point) -> Cell:
        """The cell that a point of the world is in."""
        right, down, origin = self.grid()
        offset, area = point - origin, right.perp_dot(down)
        return math.floor(offset.perp_dot(down) / area), math.floor(right.perp_dot(offset) / area)

    def center_of(self, cell: Cell) -> Vec2:
        """The middle of a cell in the world."""
        right, down, origin = self.grid()
        return origin + right * (cell[0] + 0.5) + down * (cell[1] + 0.5)


@dataclasses.dataclass(frozen=True, slots=True)
class Map:
    """An entity that has a `TileMap`."""

    entity: Entity

    def info(self) -> MapInfo:
        """Its size, layers, tilesets and properties."""
        return _parse(_host.tiles_describe(self.entity), MapInfo)

    def layer(self, name: str) -> Layer:
        """The lowest layer of this name, which it must have."""
        return Layer(self.entity, _host.tiles_find_layer(self.entity, name))

    def tile(self, class_: str) -> Tile:
        """The first tile of this class, which it must have."""
        return Tile(_host.tiles_find_tile(self.entity, class_))

    def tile_info(self, tile: Tile) -> TileInfo | None:
        """The class and the properties of a tile, unless it is empty. For many cells, ask once for each kind of tile."""
        text = _host.tiles_describe_tile(self.entity, tile)
        return None if text is None else _parse(text, TileInfo)

    def object_info(self, id: int) -> ObjectInfo | None:
        """All that it says of the object with this ID, unless an edit has removed that."""
        text = _host.tiles_describe_object(self.entity, id)
        return None if text is None else _parse(text, ObjectInfo)

    def bounds(self) -> Rect:
        """The upright box around it in the world, as the `bounds` of a camera want it."""
        info, place = self.info(), self.entity.world_transform()
        corners = (Vec2(x, y) * info.size + info.corner for x in (0, 1) for y in (0, 1))
        return Rect.around(place.to_world(corner * info.cell_size * (1, -1)) for corner in corners)
