//! What a package's guests define, for those who write mods of it.

use super::check::stand_in;
use super::game_of;
use crate::error::Error;
use crate::game::GameBuilder;
use crate::systems::Native;
use caffeine_diagnostics::{Problem, excerpt, suggest};
use caffeine_ecs::{Order, Shape};
use caffeine_package::{Mod, Package};
use caffeine_sandbox::definitions;
use caffeine_schema::{Field, Kind, Layout, Role, Schema};
use std::path::Path;
use std::sync::Arc;

/// Types whose every default is spelt out in full, as a dump would.
pub struct Defined {
    /// The package's name and version.
    pub package: String,
    /// By their public names, in order.
    pub types: Vec<Schema>,
    /// The public name and the priority of each system, lowest first.
    pub systems: Vec<(String, i32)>,
}

/// The engine's own types.
pub fn engine_types(builder: GameBuilder) -> Result<Vec<Schema>, Error> {
    let package = Package::loose(Path::new("."), "[package]\nname = 'engine'\n[game]")?;
    let game = builder.workers(0).without_scene(package)?;
    let scene = game.factory.empty_scene("engine", game.factory.roster().shared_library(), Vec::new())?;
    Ok(in_order(scene.world.types().iter().map(|(_, info)| &info.shape)))
}

/// The engine's own systems, in the order in which they run.
pub fn engine_systems() -> Vec<Order> {
    Native::orders(&Native::built_in())
}

/// What the built game or mod at `path` defines: the types that are `wanted`, or with none of those all. Of its guests
/// it calls only `declare`.
pub fn types_of(path: &Path, wanted: &[String], builder: GameBuilder) -> Result<Defined, Error> {
    let (package, builder) = (Package::open(path)?, builder.workers(0));
    let manifest = package.manifest();
    let declared: Result<Vec<_>, _> = if manifest.game.is_some() {
        builder.without_scene(package.clone())?.factory.sources.iter().map(|source| source.declared()).collect()
    } else {
        let game = game_of(&package, path, None).map_or_else(|_| stand_in(&package), |game| Package::open(&game))?;
        let of = Arc::new(Mod::open(path, game.manifest())?);
        let game = builder.without_scene(game)?;
        manifest.guests.iter().map(|guest| game.factory.new_source(&of, guest, false).declared()).collect()
    };
    let (declared, problem) = (declared?, |cause: String| Problem::new(manifest.file(), cause));
    let mut types = in_order(&definitions(declared.iter().map(Arc::as_ref)).map_err(|it| problem(it.to_string()))?);

    let prefix = format!("{}.", manifest.name);
    let short = |name: &str| name.strip_prefix(&prefix).unwrap_or(name).to_owned();
    let (known, wanted): (Vec<_>, Vec<_>) =
        (types.iter().map(|it| short(&it.name)).collect(), wanted.iter().map(|it| short(it)).collect());
    if let Some(unknown) = wanted.iter().find(|name| !known.contains(name)) {
        return Err(problem(format!("it defines no type `{}`{}", excerpt(unknown), suggest(unknown, &known))).into());
    }
    types.retain(|schema| wanted.is_empty() || wanted.contains(&short(&schema.name)));

    let systems = declared.iter().flat_map(|guest| &guest.systems);
    let mut systems: Vec<_> = systems.map(|system| (format!("{prefix}{}", system.name), system.priority)).collect();
    systems.sort_by_key(|&(_, priority)| priority);
    Ok(Defined { package: format!("{} {}", manifest.name, manifest.version), types, systems })
}

fn in_order<'a>(shapes: impl IntoIterator<Item = &'a Arc<Shape>>) -> Vec<Schema> {
    let mut types: Vec<_> = shapes.into_iter().map(|shape| shape.schema().clone()).collect();
    types.iter_mut().for_each(|schema| spell_out(&mut schema.layout));
    types.sort_by(|a, b| a.name.cmp(&b.name));
    types
}

/// A declaration may leave out a default, or part of one, and has several ways to write a colour.
fn spell_out(layout: &mut Layout) {
    let schema = Schema { layout: layout.clone(), ..Schema::new("Record", Role::Resource, []) };
    let shape = Shape::new(schema).expect("it is part of a schema that has been checked");
    let mut defaults = shape.write_json(shape.default_value(), &());
    for Field { name, kind, default, .. } in &mut layout.fields {
        *default = defaults[&*name].take();
        if let Kind::Record(record) = kind.innermost_mut() {
            spell_out(record);
        }
    }
}
