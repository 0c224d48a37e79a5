//! Assets that load, and are not what the field that names them takes.

use caffeine_assets::Assets;
use caffeine_diagnostics::Problem;
use caffeine_ecs::World;
use caffeine_scene::Blueprint;
use caffeine_schema::Asset;
use std::collections::BTreeSet;

/// A type of the engine's, its field, and the kinds that that takes, as a message names them.
const FIELDS: [(&str, &str, &str); 12] = [
    ("Sprite", "texture", "an image"),
    ("UIImage", "texture", "an image"),
    ("WorldText", "font", "a font"),
    ("UIStyle", "font", "a font"),
    ("UITheme", "font", "a font"),
    ("AudioEmitter", "sound", "a sound"),
    ("Animator", "sheet", "a sheet or an image"),
    ("AnimationMachine", "machine", "a machine"),
    ("TileMap", "map", "a map"),
    ("SpriteShader", "shader", "a shader"),
    ("ScreenShader", "shader", "a shader"),
    ("Model3D", "model", "a model"),
];

/// Each asset that a scene or a prefab names, with what it is used as. `world` has the scene's resources.
pub(super) fn uses(blueprint: &Blueprint, world: &World) -> BTreeSet<(Asset, &'static str)> {
    let mut uses = BTreeSet::new();
    for (name, field, wanted) in FIELDS {
        let Some(id) = world.types().find(name) else { continue };
        let schema = world.types()[id].shape.schema();
        let offset = schema.layout.fields.iter().find(|it| it.name == field).expect("the engine's own field").offset;
        let resource = (schema.role == caffeine_schema::Role::Resource).then(|| world.resource_bytes(id));
        let values = blueprint.template.column(name).flatten().chain(resource);
        let handles =
            values.filter_map(|bytes| Some(Asset::from_bits(u64::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))));
        uses.extend(handles.filter(|asset| blueprint.assets.contains_key(asset)).map(|asset| (asset, wanted)));
    }
    uses
}

/// Why an asset that loads cannot be used so.
pub(super) fn misuse(assets: &Assets, asset: Asset, wanted: &str) -> Option<Problem> {
    assets.load_now(assets.path(asset)?.as_str()).ok()?;
    let is_wanted = assets.kind(asset).is_some_and(|kind| wanted.split(' ').any(|word| word == kind));
    let problem = assets.wrong_kind(asset, wanted).filter(|_| !is_wanted);
    assets.unload(asset);
    problem
}
