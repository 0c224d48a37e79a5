//! Grids, changes and solids against plain models.

use std::collections::BTreeMap;

use caffeine_ecs::{World, WorldImage};
use caffeine_schema::{Asset, Color, Entity};
use fastrand::Rng;
use glam::{IVec2, UVec2, Vec2, ivec2, vec2};

use super::*;

/// Tile 1 is air, 2 is solid, 3 is one-way, and 4 is solid in the left quarter of its upper half.
fn map(first: u32, grid: Grid) -> Map {
    let marked = |marks| TileType { marks, ..TileType::default() };
    let shape = TileShape { min: Vec2::ZERO, max: vec2(2.0, 4.0), is_round: false, marks: Marks::default() };
    let tiles = [
        (1, marked(Marks { solid: Some(true), ..Marks::default() })),
        (2, marked(Marks { one_way: Some(true), ..Marks::default() })),
        (3, TileType { shapes: vec![shape], ..TileType::default() }),
    ];
    let sheet = Some(Picture { size: UVec2::splat(8), ..Picture::default() });
    let set = Tileset { first, count: 4, sheet, columns: 2, tiles: tiles.into(), ..Tileset::default() };
    let layer = Layer {
        id: 7,
        name: "Ground".into(),
        class: String::new(),
        content: Content::Tiles(grid),
        offset: Vec2::ZERO,
        parallax: Vec2::ONE,
        tint: Color::WHITE,
        is_additive: false,
        overhang: Default::default(),
        sprite_layer: 0,
        y_sort: false,
        properties: Properties::new(),
        marks: Marks::default(),
    };
    Map { cell: Vec2::splat(8.0), layers: vec![layer], tilesets: vec![set], ..Map::default() }
}

fn set(placed: &mut Placed, map: &Map, cell: IVec2, tile: Tile) {
    let ((key, index), mut changes) = (ChunkKey::of(cell), [Tile::UNCHANGED; ChunkKey::CELLS]);
    changes[index] = tile;
    placed.change(map, &map.layers[0], key, &changes, None);
}

fn get(placed: &Placed, map: &Map, cell: IVec2) -> Tile {
    let (key, index) = ChunkKey::of(cell);
    placed.chunk(&map.layers[0], key)[index]
}

#[test]
fn changes_agree_with_a_table_also_after_a_save_and_a_renumbering() {
    for seed in 0..30 {
        let mut random = Rng::with_seed(seed);
        let min = ivec2(random.i32(-40..0), random.i32(-40..0));
        let area = Area { min, end: min + ivec2(random.i32(1..60), random.i32(1..60)) };
        let tiles = Vec::from_iter(area.cells().map(|_| Tile::from_bits(random.u32(..5))));
        let mut grid = Grid::default();
        grid.put(area, &tiles);
        let (map, mut world) = (map(1, grid), World::new());
        let placed = world.host_mut::<TileMaps>().place(Entity::NONE, Asset::NONE);
        let original = BTreeMap::from_iter(area.cells().map(|cell| cell.to_array()).zip(tiles));
        let mut model = original.clone();
        for _ in 0..300 {
            let cell = ivec2(random.i32(-50..30), random.i32(-50..30));
            let tile = Tile::from_bits(random.u32(..5) | random.u32(..8) << 29);
            set(placed, &map, cell, tile);
            model.insert(cell.to_array(), tile);
        }

        let mut loaded = World::new();
        loaded.host_mut::<TileMaps>();
        WorldImage::decode("f", &WorldImage::capture(&world).encode()).unwrap().restore("f", &mut loaded).unwrap();
        assert_eq!(loaded.hash(), world.hash());
        let placed = loaded.host_mut::<TileMaps>().place(Entity::NONE, Asset::NONE);
        let (mut moved, renumbered) = (placed.clone(), self::map(11, Grid::default()));
        moved.adapt(&renumbered);
        for (&cell, &tile) in &model {
            let (was, cell) = (original.get(&cell).copied().unwrap_or_default(), IVec2::from(cell));
            assert_eq!(get(placed, &map, cell), tile);
            assert!(tile == Tile::EMPTY || placed.area(&map.layers[0]).covers(Area { min: cell, end: cell + 1 }));
            let expected = if tile == was || tile == Tile::EMPTY { Tile::EMPTY } else { tile.with_id(tile.id() + 10) };
            assert_eq!(get(&moved, &renumbered, cell), expected);
            set(placed, &map, cell, was);
        }
        assert!(placed.edits().is_empty(), "what is as in the file is not kept");
    }
}

#[test]
fn solids_cover_exactly_the_solid_pixels() {
    let (map, mut random) = (map(1, Grid::default()), Rng::with_seed(1));
    let (mut solids, key) = (Solids::new(&map), ChunkKey::of(ivec2(-20, 40)).0);
    for _ in 0..20 {
        let mut tile = Tile::EMPTY;
        let chunk: Chunk = std::array::from_fn(|_| {
            tile = if random.u8(..3) == 0 { Tile::from_bits(random.u32(..5) | random.u32(..8) << 29) } else { tile };
            tile
        });
        let found = solids.of(&map.layers[0], key, &chunk);
        for (cell, tile) in key.area().cells().zip(chunk) {
            for inside in (Area { min: IVec2::ZERO, end: IVec2::splat(4) }).cells() {
                let [flip_x, flip_y, is_transposed] = tile.flips();
                let (x, y) =
                    (if flip_x { 3 - inside.x } else { inside.x }, if flip_y { 3 - inside.y } else { inside.y });
                let (x, y) = if is_transposed { (y, x) } else { (x, y) };
                let expected = [2, 3].contains(&tile.id()) || (tile.id() == 4 && x < 1 && y < 2);
                let point = (cell * 8 + inside * 2 + 1).as_vec2();
                let here = found.iter().filter(|it| it.shape.min.cmplt(point).all() && it.shape.max.cmpgt(point).all());
                let ways = Vec::from_iter(here.map(|it| it.shape.marks.one_way.is_some()));
                assert_eq!(ways, Vec::from_iter(expected.then_some(tile.id() == 3)), "{cell} {inside}");
            }
        }
    }
    let mut count = |id| solids.of(&map.layers[0], key, &[Tile::from_bits(id); ChunkKey::CELLS]).len();
    assert_eq!([1, 2, 3, 4].map(&mut count), [0, 1, 16, 256]);
}
