//! Random arguments by their WIT types, as code. Most are nearly right, since one that is refused at once tests little.

use crate::support::small_game;
use caffeine_schema::{Asset, Entity, Role, Schema};
use fastrand::Rng;
use std::sync::LazyLock;
use wit_parser::{Function, Resolve, Type, TypeDefKind};

/// How many entities the guest spawns at its start.
pub(super) const ROWS: usize = 3;

/// The entity of the scene that has a map.
const LEVEL: Entity = Entity::new(3, 1);
/// The handles of the sound that the scene plays, and of the model that it shows.
static SOUND: LazyLock<Asset> = LazyLock::new(|| handle("a.wav"));
static MODEL: LazyLock<Asset> = LazyLock::new(|| handle("rig.caf"));
const PATHS: &[&str] =
    &["pair.json", "tree.json", "main.json", "art/a.png", "a.wav", "a.tmx", "main.wasm", "art", ".", "small:tree.json"];
const NAMES: &[&str] = &["main", "fuzz", "fuzz/main", "A", "Jump", "MoveX", "Space", "slot"];
const ODD: &[&str] =
    &["", "..", "../a", "a\\..\\b", ":", "small:", "x:y:z", "small:..", "\0", "\x1b[2J", "é∑🦀", "CON"];
const MACHINES: &[&str] = &[
    r#"{ "states": { "a": {} } }"#,
    crate::support::GAITS,
    r#"{ "parameters": { "x": 0 }, "states": { "a": {} }, "blends": { "b": { "by": "x", "points": [{ "at": 0, "blend": "b" }] } } }"#,
    r#"{ "states": { "a": { "transitions": [{ "to": "a", "exit_time": 0 }] } } }"#,
    r#"{ "states": { "a": { "transitions": [{ "to": "b", "when": "c" }] } } }"#,
];
const FLOATS: &[&str] = &["nan", "-nan", "inf", "-inf", "-0", "-1", "3.4e38", "1e-45", "101"];

fn handle(file: &str) -> Asset {
    caffeine::Game::open(small_game("", "").path()).unwrap().assets().know(file).unwrap()
}

pub(super) struct Arguments<'a> {
    pub(super) random: Rng,
    resolve: &'a Resolve,
    types: Vec<Schema>,
    /// The start of the guest's memory.
    data: Vec<u8>,
    /// The name of the function that is called.
    function: String,
    /// The types that this call has named, whose values its bytes should be.
    named: Vec<usize>,
}

impl<'a> Arguments<'a> {
    pub(super) fn new(resolve: &'a Resolve, types: Vec<Schema>) -> Self {
        Self { random: Rng::with_seed(1), resolve, types, data: Vec::new(), function: String::new(), named: Vec::new() }
    }

    pub(super) fn into_data(self) -> Vec<u8> {
        self.data
    }

    /// Puts bytes into the guest's memory, and gives their address.
    pub(super) fn place(&mut self, bytes: &[u8]) -> u32 {
        self.data.resize(self.data.len().next_multiple_of(8), 0);
        self.data.extend(bytes);
        (self.data.len() - bytes.len()) as u32
    }

    pub(super) fn is_proper(&mut self) -> bool {
        self.random.u8(..16) != 0
    }

    /// For a `result`, what it holds when it is no error.
    pub(super) fn success(&self, result: Option<Type>) -> Option<Option<Type>> {
        let Type::Id(id) = result? else { return None };
        let TypeDefKind::Result(result) = &self.resolve.types[id].kind else { return None };
        Some(result.ok.map(|ok| self.plain(ok)))
    }

    /// The code for each parameter.
    pub(super) fn of(&mut self, function: &Function) -> Vec<String> {
        self.named.clear();
        self.function.clone_from(&function.name);
        function.params.iter().map(|param| self.code(&param.name, param.ty)).collect()
    }

    /// Without its aliases.
    fn plain(&self, kind: Type) -> Type {
        match kind {
            Type::Id(id) if let TypeDefKind::Type(inner) = self.resolve.types[id].kind => self.plain(inner),
            other => other,
        }
    }

    fn code(&mut self, name: &str, kind: Type) -> String {
        let resolve = self.resolve;
        let words = match self.plain(kind) {
            Type::Bool => vec![self.below(2)],
            Type::U32 | Type::S32 => vec![self.number(name)],
            Type::U64 if name == "level" && self.is_proper() => return format!("(i64.const {})", LEVEL.to_bits()),
            Type::U64 if name == "sound" && self.is_proper() => return format!("(i64.const {})", SOUND.to_bits()),
            Type::U64 if matches!(name, "model" | "source") && self.is_proper() => {
                return format!("(i64.const {})", MODEL.to_bits());
            }
            Type::U64 if self.function == "bone-transform" && self.is_proper() => {
                return format!("(i64.const {})", LEVEL.to_bits());
            }
            Type::U64 if name == "voice" && self.is_proper() => return "(global.get $last)".into(),
            Type::U64 if matches!(name, "child" | "parent") && self.random.bool() => {
                let spawned = LEVEL.index() + 1 + self.random.u32(..ROWS as u32);
                return format!("(i64.const {})", Entity::new(spawned, 1).to_bits());
            }
            // A mod may link only its own, which two ids at random seldom both are.
            Type::U64 if self.function == "set-parent" && self.random.bool() => {
                let own = Entity::new(LEVEL.index() + 1 + self.random.u32(..ROWS as u32), 1);
                return format!("(i64.const {})", own.to_bits());
            }
            Type::U64 if self.random.u8(..3) == 0 => return "(global.get $last)".into(),
            Type::U64 => return format!("(i64.const {})", self.entity()),
            Type::F32 if self.random.bool() => return format!("(f32.const {})", self.random.f32()),
            Type::F32 => return format!("(f32.const {})", self.random.choice(FLOATS).unwrap()),
            Type::String => self.text(name).into(),
            Type::Id(id) => match &resolve.types[id].kind {
                TypeDefKind::Enum(all) => vec![self.below(all.cases.len() as u32)],
                TypeDefKind::Record(all) => {
                    return all.fields.iter().map(|field| self.code(&field.name, field.ty)).collect();
                }
                TypeDefKind::List(item) => self.list(name, self.plain(*item)).into(),
                other => panic!("`{name}` is of a kind that has no random values yet: {other:?}"),
            },
            other => panic!("`{name}` is of a kind that has no random values yet: {other:?}"),
        };
        words.iter().map(|word| format!("(i32.const {word})")).collect()
    }

    fn below(&mut self, end: u32) -> u32 {
        if self.is_proper() { self.random.u32(..end) } else { self.random.choice([end, 1 << 31, u32::MAX]).unwrap() }
    }

    fn entity(&mut self) -> u64 {
        if self.is_proper() {
            Entity::new(self.below(9), 1).to_bits()
        } else {
            self.random.u64(..) >> self.random.u8(..64)
        }
    }

    fn number(&mut self, name: &str) -> u32 {
        let role = match name {
            "component" | "components" => Role::Component,
            "resource" => Role::Resource,
            "event" => Role::Event,
            "query" | "term" | "priority" | "x" | "y" | "tile" | "tiles" => return self.below(2),
            "bus" | "width" | "height" | "most" | "bone" => return self.below(3),
            "frames" => return self.below(8).wrapping_add(1),
            "mask" => return self.random.u32(..),
            _ => return self.below(1),
        };
        if !self.is_proper() {
            return self.below(self.types.len() as u32);
        }
        let fitting: Vec<_> = (0..self.types.len()).filter(|&index| self.types[index].role == role).collect();
        let index = self.random.choice(fitting).unwrap();
        self.named.push(index);
        index as u32
    }

    fn text(&mut self, name: &str) -> [u32; 2] {
        let usual = match name {
            "path" if self.function.ends_with("-prefab") => &["pair.json", "tree.json", "small:tree.json"],
            "path" | "file" => PATHS,
            "image" => &["art/a.png"],
            "json" if self.function == "define-machine" => MACHINES,
            "name" if self.function == "find-layer" => &["Ground"],
            "name" if self.function == "find-bone" => &["hand"],
            "class" => &["rock"],
            "folder" => &["art", ".", "small:."],
            "bindings" if self.function.contains("axis") => &["PadLeftX", "-A"],
            "bindings" => &["Space", "MouseLeft"],
            "name" if self.function.contains("axis") => &["MoveX"],
            "name" if self.function.contains("action") => &["Jump"],
            "name" if self.function.contains("enabled") => &["other", "other", "fuzz"],
            _ => NAMES,
        };
        let text = match self.random.u8(..40) {
            0 => vec![0xff, 0xc0],
            1 => "é".repeat(self.random.usize(..2500)).into(),
            2..5 => self.random.choice([PATHS, NAMES].concat()).unwrap().as_bytes().into(),
            5..10 => self.random.choice(ODD).unwrap().as_bytes().into(),
            _ => self.random.choice(usual).unwrap().as_bytes().into(),
        };
        self.slice(&text, text.len())
    }

    fn list(&mut self, name: &str, item: Type) -> [u32; 2] {
        let count = self.random.usize(..3) * if name == "frames" && self.is_proper() { 4 } else { 1 };
        let words: Vec<_> = match item {
            Type::U8 => {
                let bytes = self.bytes(name);
                return self.slice(&bytes, bytes.len());
            }
            Type::U32 => (0..count).map(|_| self.number(name)).collect(),
            Type::String => (0..count).flat_map(|_| self.text(name)).collect(),
            other => panic!("`{name}` is a list of a kind that has no random values yet: {other:?}"),
        };
        self.slice(&words.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>(), count)
    }

    fn bytes(&mut self, name: &str) -> Vec<u8> {
        let length = match name {
            _ if !self.is_proper() => self.random.usize(..40),
            "probes" => 24 * self.random.usize(..3),
            "shapes" => 28 * self.random.usize(..9),
            "column" => 8 * ROWS * self.random.usize(..2),
            "value" | "summary" if self.named.is_empty() => 8,
            _ => self.named.iter().map(|&index| self.types[index].layout.size).sum(),
        };
        // Ids, for the fields that hold one, and otherwise any bits, NaNs among them.
        let word = || match self.random.u8(..4) {
            0 => u64::MAX,
            1 => self.random.u64(..),
            _ => self.entity(),
        };
        std::iter::repeat_with(word).flat_map(u64::to_le_bytes).take(length).collect()
    }

    /// An address and a count, which now and then reach outside the memory or are misaligned.
    fn slice(&mut self, bytes: &[u8], count: usize) -> [u32; 2] {
        let (at, count) = (self.place(bytes), count as u32);
        match self.random.u8(..100) {
            0 => [at, u32::MAX],
            1 => [u32::MAX - 3, count],
            2 => [at + 1, count],
            _ => [at, count],
        }
    }
}
