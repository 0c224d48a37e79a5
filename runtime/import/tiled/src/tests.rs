//! Files in, maps out.

use std::io::Write;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use caffeine_assets::Assets;
use caffeine_graphics::tiles::{ChunkKey, Map, Outline};
use caffeine_jobs::JobPool;
use caffeine_package::Package;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use glam::{IVec2, ivec2, vec2};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::MapLoader;

const SET_XML: &str = r#"<tileset name="set" tilewidth="8" tileheight="8" margin="1" spacing="2">
 <image source="../art/set.png" width="40" height="20"/>
 <tile id="1" type="coin"><properties><property name="worth" type="int" value="3"/></properties>
  <objectgroup><object x="1" y="2" width="3" height="4"/></objectgroup>
  <animation><frame tileid="1" duration="100"/><frame tileid="5" duration="50"/></animation></tile>
</tileset>"#;
const SET_JSON: &str = r#"{ "type": "tileset", "name": "set", "tilewidth": 8, "tileheight": 8, "margin": 1, "spacing": 2,
 "image": "../art/set.png", "imagewidth": 40, "imageheight": 20, // of 4×2 tiles
 "tiles": [{ "id": 1, "class": "coin", "properties": [{ "name": "worth", "type": "int", "value": 3 }],
  "objectgroup": { "objects": [{ "x": 1, "y": 2, "width": 3, "height": 4 }] },
  "animation": [{ "tileid": 1, "duration": 100 }, { "tileid": 5, "duration": 50 },] }] }"#;
const MAP_XML: &str = r##"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8" infinite="1">
 <properties><property name="note">a &amp;
b</property><property name="sky" type="color" value="#80112233"/></properties>
 <tileset firstgid="3" source="../sets/set.tsx"/>
 <group offsetx="4" opacity="0.5"><properties><property name="solid" type="bool" value="true"/></properties>
  <layer name="Ground" offsetx="1" opacity="0.5"><data encoding="csv">
   <chunk x="-17" y="40" width="2" height="1">3,2147483652</chunk></data></layer></group>
 <objectgroup name="Things">
  <object id="4" template="../sets/coin.tx" x="8" y="16"><properties><property name="life" type="class">
   <properties><property name="max" type="int" value="2"/></properties></property></properties></object>
  <object id="2" x="1" y="1"><polyline points="0,0 3,4"/></object></objectgroup>
 <imagelayer name="Sky" repeatx="1"><image source="sky.png"/></imagelayer>
</map>"##;
const MAP_JSON: &str = r##"{ "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
 "infinite": true, "tilesets": [{ "firstgid": 3, "source": "../sets/set.tsj" }],
 "properties": [{ "name": "note", "value": "a &\nb" }, { "name": "sky", "type": "color", "value": "#80112233" }],
 "layers": [
  { "type": "group", "offsetx": 4, "opacity": 0.5, "properties": [{ "name": "solid", "type": "bool", "value": true }],
    "layers": [{ "type": "tilelayer", "name": "Ground", "offsetx": 1, "opacity": 0.5,
      "chunks": [{ "x": -17, "y": 40, "width": 2, "height": 1, "data": [3, 2147483652] }] }] },
  { "type": "objectgroup", "name": "Things", "objects": [
    { "id": 4, "template": "../sets/coin.tj", "x": 8, "y": 16,
      "properties": [{ "name": "life", "type": "class", "value": { "max": 2 } }] },
    { "id": 2, "x": 1, "y": 1, "polyline": [{ "x": 0, "y": 0 }, { "x": 3, "y": 4 }] }] },
  { "type": "imagelayer", "name": "Sky", "repeatx": true, "image": "sky.png" }] }"##;

struct Files(TempDir);

impl Files {
    fn new() -> Self {
        let files = Self(TempDir::new().unwrap());
        files.write("sets/set.tsx", SET_XML);
        files.write("sets/set.tsj", SET_JSON);
        files
            .write("sets/coin.tx", r#"<template><tileset firstgid="1" source="set.tsx"/><object gid="2"/></template>"#);
        files.write("sets/coin.tj", r#"{ "tileset": { "firstgid": 1, "source": "set.tsj" }, "object": { "gid": 2 } }"#);
        files
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    fn assets(&self) -> Assets {
        let assets = Assets::new(Package::loose(self.0.path(), "[package]\nname = 'game'").unwrap(), JobPool::new(0));
        assets.register_linking(MapLoader);
        assets
    }

    fn load(&self, map: impl AsRef<[u8]>) -> Result<Arc<Map>, String> {
        self.write("maps/a.tmx", map);
        let loaded = self.assets().load_blocking::<Map>("maps/a.tmx").unwrap().wait();
        loaded.map(|map| map.value).map_err(|problem| problem.to_string())
    }
}

fn cell(map: &Map, at: IVec2) -> u32 {
    let (key, index) = ChunkKey::of(at);
    map.layers[0].grid().unwrap().chunk(key).map_or(0, |chunk| chunk[index].to_bits())
}

fn with_data(size: IVec2, data: &str) -> String {
    let size = format!(r#"width="{}" height="{}""#, size.x, size.y);
    let set = r#"<tileset firstgid="1" source="../sets/set.tsx"/>"#;
    format!("<map {size} tilewidth=\"8\" tileheight=\"8\">{set}\n<layer name=\"L\" {size}>{data}</layer></map>")
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    format!(r#"<data encoding="base64" compression="{compression}"> {} </data>"#, BASE64_STANDARD.encode(bytes))
}

#[test]
fn both_syntaxes_read_alike_in_every_text_encoding() {
    let files = Files::new();
    let utf16 = |text: &str| Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let variants =
        |text: &str| [text.into(), format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(), utf16(text)];
    for text in [MAP_XML, MAP_JSON].into_iter().flat_map(variants) {
        let map = files.load(text).unwrap();
        assert_eq!(Value::from(map.properties.clone()), json!({ "note": "a &\nb", "sky": "#11223380" }));
        assert_eq!(Vec::from_iter(map.images.iter().map(|it| it.as_str())), ["art/set.png", "maps/sky.png"]);
        assert_eq!(Vec::from_iter(map.layers.iter().map(|layer| layer.sprite_layer)), [-1, 0, 1]);
        let ground = &map.layers[0];
        assert_eq!((ground.offset.x, ground.tint.a, ground.marks.solid), (5.0, 0.25, Some(true)));
        assert_eq!(
            (map.area.min, cell(&map, ivec2(-17, 40)), cell(&map, ivec2(-16, 40))),
            (ivec2(-17, 40), 3, 1 << 31 | 4)
        );

        let coin = map.object(4).unwrap().1;
        assert_eq!((coin.tile.id(), &*coin.class, coin.point(vec2(0.5, 0.5))), (4, "coin", vec2(12.0, 12.0)));
        assert_eq!(Value::from(coin.properties.clone()), json!({ "worth": 3, "life": { "max": 2 } }));
        assert_eq!(map.object(2).unwrap().1.outline, Outline::Polyline(vec![vec2(0.0, 0.0), vec2(3.0, 4.0)]));
        let set = &map.tilesets[0];
        assert_eq!((set.count, set.tiles[&1].shapes[0].max), (8, vec2(4.0, 6.0)));
        let frames = [0, 99, 100, 150].map(|time| set.picture_at(1, time).unwrap().corner.to_array());
        assert_eq!(frames, [[11, 1], [11, 1], [11, 11], [11, 1]]);
    }
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let (files, mut random, size) = (Files::new(), fastrand::Rng::with_seed(1), ivec2(37, 21));
    let cells = Vec::from_iter((0..size.x * size.y).map(|_| random.u32(1..9) | random.u32(..8) << 29));
    let bytes = Vec::from_iter(cells.iter().flat_map(|bits| bits.to_le_bytes()));
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    for data in [
        format!(r#"<data encoding="csv">{}</data>"#, Vec::from_iter(cells.iter().map(u32::to_string)).join(",\n")),
        format!(
            "<data>{}</data>",
            String::from_iter(cells.iter().map(|bits| ["\n <tile gid=\"", &bits.to_string(), "\"/>"].concat()))
        ),
        packed("", &bytes),
        packed("zlib", &zlib(&bytes)),
        packed("gzip", &gzip.finish().unwrap()),
        packed("zstd", &zstd),
    ] {
        let map = files.load(with_data(size, &data)).unwrap();
        assert_eq!(Vec::from_iter(map.area.cells().map(|at| cell(&map, at))), cells, "{}", &data[..50]);
    }
}

#[test]
fn mistakes_are_named_with_their_place() {
    let (files, one) = (Files::new(), IVec2::ONE);
    for (text, expected) in [
        (MAP_XML.replace("orthogonal", "isometric"), "a.tmx:2:1: this map is isometric"),
        (MAP_JSON.replace("orthogonal", "hexagonal"), "a.tmx:1:1: this map is hexagonal"),
        (MAP_XML.replace("../sets/set", "../../set"), "a.tmx:5:2: \"../../set.tsx\""),
        (MAP_XML.replace("set.tsx", "none.tsx"), "used by"),
        (MAP_XML.replace("../sets/set.tsx", "a.tmx"), "expected a tileset of Tiled's, found `map`"),
        (MAP_JSON.replace(r#""bool", "value": true"#, r#""int", "value": 7"#), "`solid` must be true or false"),
        (
            with_data(one, "<data>1</data>").replace("gid=\"1", "gid=\"5"),
            "a.tmx:2:38: the layer `L` has tile 1, which is in no tileset",
        ),
        (with_data(ivec2(2, 2), "<data>1,1</data>"), "asks for 4 cells, and it has 2"),
        (with_data(one, &packed("zlib", &zlib(&vec![0; 16 << 20]))), "asks for 1 cells, and it has more"),
        (with_data(IVec2::splat(60_000), "<data/>"), "takes at most 256 MiB"),
        (with_data(IVec2::MAX, ""), "must lie within 65536"),
        ("<map>".repeat(100_000), "nest at most 64 deep"),
        (format!("{{ \"a\": {}", "[".repeat(100_000)), "nest at most 64 deep"),
        (r#"<!DOCTYPE map [<!ENTITY a "b">]><map>&a;</map>"#.into(), "`&a;` is unknown"),
    ] {
        let message = files.load(text).err().expect(expected);
        assert!(message.contains(expected), "{expected:?} is not in: {message}");
    }
}

#[test]
fn damaged_files_load_or_are_refused() {
    let (files, mut random, mut loaded) = (Files::new(), fastrand::Rng::with_seed(1), 0);
    let words = ["0", "-1", "65535", "4294967295", "2147483647", "268435454", "1e9", "nan", "", "\"", "<", "{", "é"];
    for round in 0..1500 {
        let mut texts = if round % 2 == 0 { [MAP_XML, SET_XML] } else { [MAP_JSON, SET_JSON] }.map(String::from);
        for _ in 0..random.usize(1..4) {
            let text = &mut texts[random.usize(..2)];
            let digits = Vec::from_iter(text.match_indices(|it: char| it.is_ascii_digit()).map(|(at, _)| at));
            let at = random.choice(digits).unwrap();
            text.replace_range(at..=at, random.choice(words).unwrap());
        }
        files.write(["sets/set.tsx", "sets/set.tsj"][round % 2], &texts[1]);
        match files.load(&texts[0]) {
            Ok(map) => loaded += usize::from(map.describe().is_object()),
            Err(message) => assert!(!message.contains("crashed"), "{message}\n{texts:?}"),
        }
    }
    assert!(loaded > 100, "{loaded}");
}

#[test]
fn a_map_loads_again_when_a_file_that_it_names_comes_or_changes() {
    let files = Files::new();
    files.write("maps/a.tmx", MAP_XML.replace("set.tsx", "new.tsx"));
    let assets = files.assets();
    let map = assets.load_blocking::<Map>("maps/a.tmx").unwrap();
    assert!(map.has_failed() && !assets.reload("sets/other.tsx"));
    for name in ["first", "second"] {
        files.write("sets/new.tsx", SET_XML.replace(r#"name="set""#, &format!("name={name:?}")));
        assert!(assets.reload("sets/new.tsx"));
        assets.land_all();
        assert_eq!(map.get().unwrap().tilesets[0].name, name);
    }
}
