//! Decodes files by the tables in `docs/formats.md`, without the engine's readers.

use super::*;
use caffeine_ecs::OnEntityDestroyed;

const PAGE: &str = include_str!("../../../../../../docs/formats.md");

/// The number that the page's row `| offset | size | name |` describes.
fn documented(bytes: &[u8], name: &str) -> usize {
    let rows = PAGE.lines().map(|line| line.split('|').map(str::trim).collect::<Vec<_>>());
    let row = rows.into_iter().find(|cells| cells.get(3) == Some(&format!("`{name}`").as_str())).unwrap();
    Cursor(&bytes[row[1].parse().unwrap()..]).number(row[2].parse().unwrap())
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, len: usize) -> &'a [u8] {
        self.0.split_off(..len).unwrap()
    }

    fn number(&mut self, size: usize) -> usize {
        self.take(size).iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
    }

    fn numbers<const N: usize>(&mut self, size: usize) -> [usize; N] {
        [(); N].map(|()| self.number(size))
    }

    fn text(&mut self) -> &'a str {
        let len = self.0.iter().position(|&byte| byte == 0).unwrap();
        str::from_utf8(&self.take(len + 1)[..len]).unwrap()
    }

    fn type_names(&mut self) -> Vec<String> {
        let name = |schema: Value| schema["name"].as_str().unwrap().to_owned();
        (0..self.number(4)).map(|_| name(self.text().parse().unwrap())).collect()
    }
}

fn sample() -> (World, Template) {
    let art = [("art", Kind::Asset)];
    let mut world =
        world_of(&[("Art", Role::Component, &art), ("R", Role::Resource, &[("x", Kind::U8), ("y", Kind::U16)])]);
    let text = r#"{ "version": 1, "guests": ["main"], "resources": { "R": { "y": 9 } }, "entities": [
        { "id": "a", "components": { "Art": { "art": "art/7.png" } } }, { "parent": "a" }, { "components": { "Art": {} } } ] }"#;
    let template = bake(&world, text, &[]).unwrap();
    template.spawn(&mut world).unwrap();
    (world, template)
}

#[test]
fn a_scene_is_as_documented() {
    let file = sample().1.to_caf();
    let (sealed, checksum) = file.split_at(file.len() - 4);
    assert_eq!(Cursor(checksum).number(4), crc32fast::hash(sealed) as usize);
    let header = crc32fast::hash(&[&file[..8], &file[12..32]].concat()) as usize;
    let names = ["magic", "major", "minor", "header_crc", "kind", "body_length", "reserved"];
    assert_eq!(names.map(|name| documented(&file, name)), [0x4646_4143, 1, 0, header, 1, file.len() - 36, 0]);

    let body = &sealed[32..];
    assert_eq!(["entity_count", "archetype_count"].map(|name| documented(body, name)), [3, 2]);
    assert_eq!(Cursor(&body[20..]).numbers(4), [2, 1, 0, 1, 1, 1]);
    let mut data = Cursor(&body[documented(body, "data_offset")..]);
    assert_eq!(data.type_names(), ["Art", "Parent", "R"]);
    assert_eq!((data.numbers(8), data.number(2), data.numbers(4)), ([1, 0, 1], 9, [0, 1, 0]));
    let mut strings = Cursor(&body[documented(body, "strings_offset")..]);
    assert_eq!((strings.number(4), [(); 4].map(|()| strings.text())), (1, ["main", "a", "", ""]));
    let mut assets = Cursor(&body[documented(body, "assets_offset")..]);
    assert_eq!((assets.number(4), assets.text(), assets.0.len()), (1, "art/7.png", 0));
}

#[test]
fn an_image_is_as_documented() {
    let (mut world, _) = sample();
    let destroyed = world.register::<OnEntityDestroyed>();
    world.events_mut().subscribe(destroyed);
    world.despawn(Entity::new(2, 1));
    let bytes = WorldImage::capture(&world).encode();
    let mut image = Cursor(&bytes);
    assert_eq!(image.numbers(4), [2, 1, 1, 3, 1, 1, 1]);
    assert_eq!(image.type_names(), ["OnEntityDestroyed", "Parent", "Time", "Art", "R"]);
    assert_eq!(image.numbers(8), [7, 1 << 32]);
    image.take(size_of::<caffeine_ecs::Time>());
    assert_eq!(image.take(4), [0, 0, 9, 0]);
    assert_eq!((image.number(8), image.numbers(4), image.numbers(8)), (3, [3, 1, 1, 2], [1, 2, 3]));
    assert_eq!((image.numbers(4), image.numbers(4)), ([1, 2], [0, 1]));
    assert_eq!((image.number(8), image.number(4), image.number(8), image.numbers(4)), (1, 1, 0, [0, 0]));
    assert_eq!((image.number(8), image.0.len()), (1 << 32 | 2, 0));
}
