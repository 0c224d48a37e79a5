//! What the `caffeine` command does with single files, and with packages that it does not play. This module is internal.

mod animation;
mod check;
mod determinism;
mod fonts;
mod game_of;
mod home;
mod maps;
mod models;
mod sounds;
mod types;
mod view;
mod view_model;

pub use check::{Checked, check};
pub use determinism::{Verdict, check_determinism};
pub use game_of::{game_of, open_game};
pub use models::Moment;
pub use sounds::ticks_to_hear;
pub use types::{Defined, engine_systems, engine_types, types_of};
pub use view::view;

use crate::error::Error;
use crate::game::GameBuilder;
use crate::saves::{self, read_bounded, write_atomically};
use crate::scene::Progress;
use caffeine_assets::Loader;
use caffeine_diagnostics::{Problem, warn};
use caffeine_graphics::Image;
use caffeine_render::ShaderLoader;
use caffeine_scene::{MAX_SCENE_BYTES, Store, Template, Use, caf};
use home::Home;
use serde_json::{Value, json};
use std::path::Path;
use std::sync::Arc;

/// What a file is taken for.
#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Image,
    Font,
    Shader,
    Sound,
    Sheet,
    Machine,
    Map,
    Model,
    Json,
    Caf,
}

/// A file that a user has named, and its content.
struct Named<'a> {
    path: &'a Path,
    name: String,
    bytes: Vec<u8>,
    sort: Sort,
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl<'a> Named<'a> {
    /// Content counts for more than the name.
    fn read(path: &'a Path) -> Result<Self, Problem> {
        let name = path.display().to_string();
        let bytes = read_bounded(path, MAX_SCENE_BYTES)
            .map_err(|error| Problem::new(&name, format!("cannot read it: {error}")))?;
        let sort = match (&bytes[..], &*extension(path)) {
            _ if caf::kind_of(&bytes) == Some(caf::Kind::Model) => Sort::Model,
            ([b'g', b'l', b'T', b'F', ..], _) | (_, "glb" | "gltf") => Sort::Model,
            ([b'C', b'A', b'F', b'F', ..], _) => Sort::Caf,
            ([0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..], _) | (_, "png" | "jpg" | "jpeg") => Sort::Image,
            _ if sounds::is_sound(path, &bytes) => Sort::Sound,
            (_, "caf") => Sort::Caf,
            (_, "tmx" | "tmj") => Sort::Map,
            (_, "ttf" | "otf") => Sort::Font,
            (_, "wgsl") => Sort::Shader,
            (_, "json" | "jsonc") => animation::sort_of(&bytes).unwrap_or(Sort::Json),
            _ => {
                return Err(Problem::new(
                    name,
                    "the engine reads PNG and JPEG images, TTF and OTF fonts, WAV, Ogg, FLAC and MP3 sounds, .wgsl shaders, .tmx and .tmj maps, .glb and .gltf models, and .json and .caf scenes",
                ));
            }
        };
        Ok(Self { path, name, bytes, sort })
    }

    fn image(&self) -> Result<Image, Problem> {
        Image::decode(&self.bytes).map_err(|error| Problem::new(&self.name, error.to_string()))
    }

    /// JSON names fields and not their types, so it takes the guests of its game to read it.
    fn scene(&self, game: Option<&Path>, builder: GameBuilder) -> Result<Template, Error> {
        match self.sort {
            Sort::Caf => Ok(Template::from_caf(&self.name, &self.bytes)?),
            Sort::Json => {
                let home = Home::of(self.path, game)?;
                let game = home.open(builder.workers(0))?;
                let (draft, library) = (home.draft(&game)?, home.library(&game));
                let scene = game.factory.cast_scene(&draft, &Progress::default())?;
                let baked = Arc::new(draft).bake(Use::Scene, scene.world.types(), &game.factory.assets);
                let blueprint = baked.map_err(|problem| home.explain(problem))?;
                for missing in blueprint.assets.values().filter(|path| !library.has(path)) {
                    warn!("scenes", "{} names {}, and there is no such file", self.name, library.describe(missing));
                }
                Ok(blueprint.into_file(scene.world.types()))
            }
            _ => Err(Problem::new(&self.name, "it is no scene").into()),
        }
    }
}

/// For each package, its keys and the size of each value. What a value means is up to the guest.
fn store_summary(file: &Named<'_>) -> Result<Value, Problem> {
    let store = Store::decode(caf::open(&file.name, &file.bytes, caf::Kind::Store)?);
    let mut facts = json!({ "bytes": {} });
    for (package, key, value) in store.map_err(|cause| Problem::new(&file.name, cause))?.entries() {
        facts["bytes"][package][key] = value.len().into();
    }
    Ok(facts)
}

/// Whether a saved game can have this name.
pub fn check_slot(name: &str) -> Result<(), Error> {
    caffeine_sandbox::SlotName::new(name).map(drop).map_err(Error::Request)
}

/// What the engine reads from a file. `builder` has the settings for its game, where that must be opened.
pub fn inspect(path: &Path, moment: &Moment, game: Option<&Path>, builder: GameBuilder) -> Result<Value, Error> {
    let file = Named::read(path)?;
    if moment.clip.is_some() && file.sort != Sort::Model {
        return Err(Problem::new(file.name, "`--clip` is for 3D models, and this is none").into());
    }
    let (kind, facts) = match (file.sort, caf::kind_of(&file.bytes)) {
        (Sort::Image, _) => {
            let image = file.image()?;
            ("image", json!({ "width": image.size().x, "height": image.size().y, "mean": image.mean() }))
        }
        (Sort::Sound, _) => ("sound", sounds::facts(&file)?),
        (Sort::Font, _) => ("font", fonts::facts(&file)?),
        (Sort::Sheet, _) => ("sheet", animation::sheet_facts(&file, game)?),
        (Sort::Machine, _) => ("machine", animation::machine_facts(&file)?),
        (Sort::Map, _) => ("map", maps::summary(&file, game, builder)?),
        (Sort::Model, _) => ("model", models::facts(&file, moment, game, builder)?),
        (Sort::Shader, _) => (
            "shader",
            ShaderLoader
                .load(&file.name, &file.bytes)
                .map(|shader| json!({ "for": format!("{:?}", shader.kind).to_lowercase() }))?,
        ),
        (_, Some(caf::Kind::Store)) => ("store", store_summary(&file)?),
        (_, Some(caf::Kind::Save)) => ("save", saves::summary(&file.name, &file.bytes)?),
        _ => ("scene", file.scene(game, builder)?.summary()),
    };
    let facts = facts.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value.clone()));
    Ok(Value::Object([("kind".to_owned(), kind.into())].into_iter().chain(facts).collect()))
}

fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

/// Writes a scene or a model in the format that the name of `to` asks for, and says what it holds.
pub fn convert(from: &Path, to: &Path, game: Option<&Path>, builder: GameBuilder) -> Result<String, Error> {
    let problem = |cause: String| Problem::new(to.display(), cause);
    let encode: fn(&Template) -> Vec<u8> = match &*extension(to) {
        "caf" => Template::to_caf,
        "json" | "jsonc" => |scene| scene.to_json().into(),
        _ => {
            return Err(problem(
                "end its name in .caf or .json, to say which format to write; a model takes .caf".into(),
            )
            .into());
        }
    };
    if to.canonicalize().is_ok_and(|to| from.canonicalize().is_ok_and(|from| from == to)) {
        return Err(problem("it is the file to be read, whose comments and prefabs would be lost".into()).into());
    }
    let file = Named::read(from)?;
    let (bytes, content) = match file.sort {
        Sort::Model if extension(to) == "caf" => models::bake(&file, game, builder)?,
        Sort::Model => return Err(problem("a model is baked to a file whose name ends in .caf".into()).into()),
        _ => file.scene(game, builder).map(|scene| (encode(&scene), counted(scene.len(), "entity", "entities")))?,
    };
    if bytes.len() as u64 > MAX_SCENE_BYTES {
        return Err(
            problem(format!("it would be over {} MiB, and could not be read again", MAX_SCENE_BYTES >> 20)).into()
        );
    }
    write_atomically(to, &bytes).map_err(|error| problem(format!("cannot write it: {error}")))?;
    Ok(content)
}
