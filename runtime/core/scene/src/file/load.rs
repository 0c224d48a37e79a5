//! From a scene file to entities.

use super::VERSION;
use super::document::{Document, Place};
use caffeine_diagnostics::{Problem, excerpt, suggest};
use caffeine_ecs::{Commands, MAX_ENTITIES, Name, References, TypeId, World};
use caffeine_schema::{Asset, Entity, Role, Text, bytes_of};
use rustc_hash::FxHashMap;

/// A scene whose syntax is good. Its components can only be checked once its guests have declared their types.
pub struct SceneFile {
    document: Document,
}

type LoadAsset<'a> = &'a dyn Fn(&str) -> Result<Asset, String>;

impl SceneFile {
    /// Reads JSON, with or without comments and trailing commas, in UTF-8 or UTF-16.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let document = Document::parse(file, bytes)?;
        let root = document.root();
        match root.get("version") {
            Some(version) if version.value.as_f64() == Some(VERSION as f64) => {}
            Some(version) if version.value.as_f64() > Some(VERSION as f64) => {
                let found = version.value;
                return Err(version.problem(format!("the scene is of version {found}: update Caffeine to open it")));
            }
            Some(version) => return Err(version.problem(format!("expected the number {VERSION}"))),
            None => {}
        }
        root.only_keys(&["version", "guests", "resources", "entities"])?;
        if root.get("version").is_none() {
            return Err(root.problem(format!("a scene starts with `\"version\": {VERSION}`")));
        }
        Ok(Self { document })
    }

    /// Which of the package's guests run in the scene: those that it lists, or all if it has no list.
    pub fn guests(&self, all: &[&str]) -> Result<Vec<usize>, Problem> {
        let root = self.document.root();
        let Some(list) = root.get("guests") else { return Ok((0..all.len()).collect()) };
        let mut chosen = Vec::new();
        for item in list.items()? {
            let name = item.text()?;
            let unknown =
                || item.problem(format!("caffeine.toml has no guest `{}`{}", excerpt(name), suggest(name, all)));
            chosen.push(all.iter().position(|&known| known == name).ok_or_else(unknown)?);
        }
        chosen.sort_unstable();
        chosen.dedup();
        Ok(chosen)
    }

    /// Adds the scene's entities to a world, in order, and sets its resources. After an error the world is unchanged.
    pub fn spawn(&self, world: &mut World, load_asset: LoadAsset<'_>) -> Result<(), Problem> {
        let root = self.document.root();
        let list = root.get("entities");
        let entities: Vec<_> = list.as_ref().map(Place::items).transpose()?.into_iter().flatten().collect();
        if world.entity_count() + entities.len() > MAX_ENTITIES {
            return Err(root.problem(format!("a world holds at most {MAX_ENTITIES} entities")));
        }
        let reader = Reader { world, ids: ids(&entities, world)?, load_asset };
        let mut commands = Commands::default();
        for (index, entity) in entities.iter().enumerate() {
            commands.spawn_bytes(world.peek_id(index));
            reader.entity(entity, &mut commands)?;
        }
        let mut resources = Vec::new();
        if let Some(table) = root.get("resources") {
            for (name, place) in table.entries()? {
                let id = reader.resolve(name, Role::Resource, &place)?;
                if resources.iter().any(|(given, _)| *given == id) {
                    let name = world.types()[id].shape.name();
                    return Err(place.problem(format!("the scene is given `{name}` twice")));
                }
                let mut value = world.resource_bytes(id).to_vec();
                reader.value(id, &place, &mut value)?;
                resources.push((id, value));
            }
        }

        for _ in &entities {
            world.reserve();
        }
        commands.apply(world);
        resources.iter().for_each(|(id, value)| world.set_resource_bytes(*id, value));
        Ok(())
    }
}

/// What each id means. A name that several entities share, and that is nobody's `id`, means none of them.
fn ids(entities: &[Place<'_>], world: &World) -> Result<FxHashMap<String, Option<Entity>>, Problem> {
    let mut explicit = FxHashMap::default();
    let mut ids = FxHashMap::default();
    for (index, entity) in entities.iter().enumerate() {
        entity.only_keys(&["name", "id", "components"])?;
        let this = Some(world.peek_id(index));
        if let Some(id) = entity.get("id")
            && explicit.insert(id.text()?.to_owned(), this).is_some()
        {
            return Err(id.problem(format!("another entity has the id \"{}\"", excerpt(id.text()?))));
        }
        let name = entity.get("name").map(|name| name.text()).transpose()?;
        if let Some(name) = name.or_else(|| entity.value["components"]["Name"]["value"].as_str()) {
            ids.entry(name.to_owned()).and_modify(|shared| *shared = None).or_insert(this);
        }
    }
    ids.extend(explicit);
    Ok(ids)
}

struct Reader<'a> {
    world: &'a World,
    ids: FxHashMap<String, Option<Entity>>,
    load_asset: LoadAsset<'a>,
}

impl Reader<'_> {
    fn entity(&self, entity: &Place<'_>, commands: &mut Commands) -> Result<(), Problem> {
        let mut given = Vec::new();
        if let Some(name) = entity.get("name") {
            let value =
                Text::try_new(name.text()?).ok_or_else(|| name.problem("a name is at most 64 bytes, with no NUL"))?;
            given.push(self.resolve("Name", Role::Component, &name)?);
            commands.add_bytes(given[0], bytes_of(&Name { value }));
        }
        let Some(components) = entity.get("components") else { return Ok(()) };
        for (name, place) in components.entries()? {
            let id = self.resolve(name, Role::Component, &place)?;
            let shape = &self.world.types()[id].shape;
            if given.contains(&id) {
                return Err(place.problem(format!("the entity is given `{}` twice", shape.name())));
            }
            given.push(id);
            self.value(id, &place, commands.add_bytes(id, shape.default_value()))?;
        }
        Ok(())
    }

    fn resolve(&self, name: &str, role: Role, place: &Place<'_>) -> Result<TypeId, Problem> {
        self.world.types().resolve(name, role).map_err(|cause| place.problem(cause))
    }

    fn value(&self, id: TypeId, place: &Place<'_>, value: &mut [u8]) -> Result<(), Problem> {
        let shape = &self.world.types()[id].shape;
        (shape.read_json(place.value, value, self)).map_err(|error| {
            place.problem_below(&error.path, format!("`{}`: {}", error.place(shape.name()), error.cause))
        })
    }
}

impl References for Reader<'_> {
    fn entity(&self, id: &str) -> Result<Entity, String> {
        let shown = || excerpt(id);
        match self.ids.get(id) {
            Some(Some(entity)) => Ok(*entity),
            Some(None) => {
                Err(format!("several entities are named \"{}\"; give the one that you mean an `id`", shown()))
            }
            None => {
                let mut known: Vec<_> = self.ids.keys().collect();
                known.sort_unstable();
                Err(format!("no entity has the id or name \"{}\"{}", shown(), suggest(id, known)))
            }
        }
    }

    fn asset(&self, path: &str) -> Result<Asset, String> {
        (self.load_asset)(path)
    }
}
