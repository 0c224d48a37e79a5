use super::*;
use caffeine_assets::Status;
use caffeine_ecs::{Disabled, PAGE_ROWS, Shape};
use caffeine_package::{Library, Manifest, Mod};
use caffeine_schema::{Entity, Field, Kind, Resource, Role, Schema};
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
struct Skin {
    layers: [Asset; 2],
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
struct Music {
    track: Asset,
}

struct Scene {
    world: World,
    uses: AssetUse,
    assets: Assets,
    /// Known and not loaded, with the paths `0`, `1` and so on.
    files: [Asset; 8],
    folder: tempfile::TempDir,
}

impl Scene {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("caffeine.toml"), "[package]\nname = 'demo'").unwrap();
        let package = caffeine_package::Package::open(folder.path()).unwrap();
        let assets = Assets::new(package, caffeine_jobs::JobPool::new(0));
        let files = std::array::from_fn(|index| {
            std::fs::write(folder.path().join(index.to_string()), "data").unwrap();
            assets.know(&index.to_string()).unwrap()
        });
        let mut world = World::new();
        Self { uses: AssetUse::new(&mut world, assets.clone()), world, assets, files, folder }
    }

    /// Updates, and returns the numbers of the files in use.
    fn used(&mut self) -> Vec<usize> {
        self.uses.update(&mut self.world);
        (0..self.files.len()).filter(|&index| self.assets.reference_count(self.files[index]) > 0).collect()
    }
}

fn skin(asset: Asset) -> Skin {
    Skin { layers: [Asset::NONE, asset] }
}

#[test]
fn an_asset_ref_follows_its_path() {
    let mut scene = Scene::new();
    let entity = scene.world.spawn((AssetRef { path: ".\\1".into(), ..AssetRef::default() }, Disabled));
    let mut after = |change: fn(&mut AssetRef)| {
        change(scene.world.get_mut(entity).unwrap());
        let used = scene.used();
        let handle = scene.world.get::<AssetRef>(entity).unwrap().handle;
        (used, scene.assets.path(handle).map(|path| path.to_string()).unwrap_or_default(), scene.assets.status(handle))
    };
    assert_eq!(after(|_| {}), (vec![1], "1".into(), Status::Loading));
    assert_eq!(after(|it| it.path = "2".into()), (vec![2], "2".into(), Status::Loading));
    assert_eq!(after(|it| it.handle = Asset::from_bits(9)), (vec![2], "2".into(), Status::Loading));
    assert_eq!(after(|it| it.auto_load = false), (vec![], "2".into(), Status::Loading));
    assert_eq!(after(|it| it.path = "new".into()), (vec![], "new".into(), Status::Unloaded));
    assert_eq!(after(|it| it.auto_load = true), (vec![], "new".into(), Status::Loading));
    assert_eq!(after(|it| it.path = "../1".into()), (vec![], "".into(), Status::Unloaded));
    assert_eq!(after(|it| it.path = "3".into()), (vec![3], "3".into(), Status::Loading));
    assert_eq!(after(|it| it.path = "".into()), (vec![], "".into(), Status::Unloaded));
}

#[test]
fn the_counts_follow_any_changes_to_a_world() {
    for seed in 0..12 {
        let (mut scene, mut random) = (Scene::new(), fastrand::Rng::with_seed(seed));
        let files = scene.files;
        // So that rows cross the border between two batches.
        scene.world.spawn_batch((0..seed as usize % 2 * (PAGE_ROWS - 2)).map(|_| Skin::default()));
        let mut entities: Vec<Entity> = Vec::new();
        for step in 0..300 {
            let world = &mut scene.world;
            for _ in 0..random.usize(..3) {
                let (index, entity) = (random.usize(..8), random.choice(&entities).copied().unwrap_or_default());
                let reference =
                    AssetRef { path: (*index.to_string()).into(), handle: files[0], auto_load: random.bool() };
                match random.u8(..11) {
                    0 | 1 => entities.push(world.spawn(skin(files[index]))),
                    2 => _ = world.insert(entity, reference),
                    3 => _ = world.get_mut::<Skin>(entity).map(|skin| skin.layers[index % 2] = files[index]),
                    4 => _ = world.insert(entity, Disabled),
                    5 => _ = world.remove::<Skin>(entity),
                    6 => world.resource_mut::<Music>().track = files[index],
                    7 => world.query::<&mut Skin>().for_each(|skin| skin.layers[0] = Asset::NONE),
                    _ => entities.retain(|&other| other != entity || !world.despawn(entity)),
                }
            }
            let mut expected = BTreeSet::from([world.resource_mut::<Music>().track]);
            for &entity in &entities {
                expected.extend(world.get::<Skin>(entity).iter().flat_map(|skin| skin.layers));
                let reference = world.get::<AssetRef>(entity).filter(|reference| reference.auto_load);
                expected.extend(reference.map(|reference| files[reference.path.parse::<usize>().unwrap()]));
            }
            let expected: Vec<_> = (0..8).filter(|&index| expected.contains(&files[index])).collect();
            assert_eq!(scene.used(), expected, "seed {seed}, step {step}");
        }
        drop(scene.uses);
        assert_eq!(scene.assets.stats().in_use, 0);
    }
}

#[test]
fn a_batch_that_nothing_has_written_is_not_looked_at() {
    let mut scene = Scene::new();
    let entity = scene.world.spawn(skin(scene.files[1]));
    assert_eq!(scene.used(), [1]);
    scene.world.insert(entity, skin(scene.files[2]));
    let ((batch, _), id) = (scene.world.batch_of(entity).unwrap(), scene.world.register::<Skin>());
    assert!(scene.world.take_changed(batch, id, caffeine_ecs::Observer::Assets));
    assert_eq!(scene.used(), [1]);
}

#[test]
fn migrations_and_their_undoing_are_followed() {
    for role in [Role::Component, Role::Resource] {
        let shape = |names: &[&str]| {
            let kind = |name: &str| if name == "count" { Kind::U64 } else { Kind::Asset };
            let fields = names.iter().map(|name| Field::new(name, kind(name), serde_json::Value::Null));
            Arc::new(Shape::new(Schema::new("demo.Gear", role, fields)).unwrap())
        };
        let mut scene = Scene::new();
        let added = scene.world.migrate(&[shape(&["hat", "boots"])]).unwrap();
        let id = scene.world.types().find("demo.Gear").unwrap();
        let value = [1, 2].map(|index| scene.files[index].to_bits().to_le_bytes()).concat();
        let entity = scene.world.spawn(());
        match role {
            Role::Resource => scene.world.set_resource_bytes(id, &value),
            _ => assert!(scene.world.insert_bytes(entity, id, &value)),
        }
        assert_eq!(scene.used(), [1, 2]);
        for (fields, used) in [(&["boots", "count"][..], &[2][..]), (&["count"], &[]), (&["boots", "hat"], &[1, 2])] {
            let migration = scene.world.migrate(&[shape(fields)]).unwrap();
            assert_eq!(scene.used(), used);
            scene.world.revert(migration);
            assert_eq!(scene.used(), [1, 2]);
        }
        scene.world.revert(added);
        assert!(scene.used().is_empty());
    }
}

#[test]
fn guests_counts_saturate_and_can_be_saved() {
    let mut scene = Scene::new();
    let [a, b, c, ..] = scene.files;
    [a, a, Asset::NONE, Asset::from_bits(7)].into_iter().for_each(|asset| scene.uses.retain(asset));
    [a, b].into_iter().for_each(|asset| scene.uses.release(asset));
    assert_eq!((scene.uses.retained(), scene.assets.status(a)), (vec![(a, 1)], Status::Loading));
    assert!(!scene.assets.unload(a));

    // A release takes nothing from the components' references.
    scene.world.spawn(skin(a));
    scene.used();
    (0..3).for_each(|_| scene.uses.release(a));
    assert_eq!((scene.used(), scene.uses.retained()), (vec![0], vec![]));

    scene.uses.retain(c);
    scene.uses.set_retained(&[(b, u32::MAX), (b, 5), (a, 0), (Asset::NONE, 1)]);
    scene.uses.retain(b);
    assert_eq!((scene.used(), scene.uses.retained()), (vec![0, 1], vec![(b, u32::MAX)]));
}

#[test]
fn a_scene_made_on_another_thread_takes_over_what_both_use() {
    let mut scene = Scene::new();
    let ([a, b, c, ..], assets) = (scene.files, scene.assets.clone());
    assets.set_budget(0);
    scene.world.spawn(Skin { layers: [a, b] });
    let make = |assets| {
        let mut world = World::new();
        world.spawn(skin(b));
        let mut uses = AssetUse::new(&mut world, assets);
        uses.set_retained(&[(c, 1)]);
        (world, uses)
    };
    let (mut world, mut uses) = std::thread::scope(|scope| scope.spawn(|| make(assets.clone())).join().unwrap());
    for _ in 0..3 {
        assert_eq!(scene.used(), [0, 1]);
        assets.land_all();
    }

    uses.update(&mut world);
    drop(scene.uses);
    assets.land_all();
    assert_eq!([a, b, c].map(|asset| assets.status(asset)), [Status::Unloaded, Status::Loaded, Status::Loaded]);
    assert_eq!(assets.get::<caffeine_assets::Bytes>(b).unwrap().version, 1);
}

/// With the mod `hats`, which has the file `1` and these lines in its manifest.
fn with_hats(manifest: &str) -> (Scene, Library) {
    let (scene, game) = (Scene::new(), "[package]\nname = 'demo'\n[game]");
    let folder = scene.folder.path().join("hats");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("caffeine.toml"), format!("[package]\nname = 'hats'\n{manifest}")).unwrap();
    std::fs::write(folder.join("1"), "hat").unwrap();
    let hats = Mod::open(&folder, &Manifest::parse("", game.as_bytes()).unwrap()).unwrap();
    let library = Library::new(scene.assets.package().clone(), [(Arc::new(hats), true)]);
    scene.assets.set_library(library.clone());
    (scene, library)
}

fn refer(world: &mut World, owner: Option<&str>, path: &str) -> Entity {
    let entity = world.spawn(AssetRef { path: path.into(), ..AssetRef::default() });
    if let Some(tag) = owner.map(|owner| crate::ownership::define_tag(world, owner)) {
        world.insert_bytes(entity, tag, world.types()[tag].shape.clone().default_value());
    }
    entity
}

fn referred(scene: &mut Scene, entities: &[Entity]) -> String {
    scene.used();
    let path = |&entity| scene.assets.path(scene.world.get::<AssetRef>(entity).unwrap().handle);
    entities.iter().map(|entity| path(entity).map_or("-".into(), |path| path.to_string())).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_asset_ref_is_read_as_its_owner_wrote_it_and_outlasts_a_mod() {
    let (mut scene, library) = with_hats("");
    let hats = Some("hats");
    let paths = [(hats, "1"), (hats, "demo:1"), (hats, "demo:invented"), (None, "1"), (None, "hats:1"), (None, "late")];
    let entities = paths.map(|(owner, path)| refer(&mut scene.world, owner, path));
    assert_eq!(referred(&mut scene, &entities), "hats:1 1 - 1 hats:1 late");
    scene.assets.set_library(library.game().clone().into());
    let early = [refer(&mut scene.world, None, "hats:2")];
    assert_eq!([referred(&mut scene, &entities), referred(&mut scene, &early)], ["hats:1 1 - 1 hats:1 late", "-"]);
    scene.assets.set_library(library);
    assert_eq!(referred(&mut scene, &early), "hats:2");
}

#[test]
fn a_flood_of_bad_paths_is_spread_over_ticks_and_takes_none_of_the_games() {
    let (mut scene, _) = with_hats("[permissions]\nwrite = ['AssetRef']");
    (0..40).for_each(|index| _ = refer(&mut scene.world, None, &format!("invented{index}")));
    let last = [refer(&mut scene.world, None, "1")];
    assert_eq!([(); 3].map(|()| referred(&mut scene, &last)), ["-", "-", "1"]);
    assert_eq!(scene.assets.stats().in_use, 1);
}
