//! Imports with arguments that no SDK would send.

use crate::call::{Call, Part, Scope, commit};
use crate::declared::Declared;
use crate::links::Links;
use crate::meter::Meter;
use crate::{GuestSettings, Lifetime, Request, Setting, SharedWorld, Stage, Stores, Subscriptions, Tally};
use caffeine_assets::Assets;
use caffeine_ecs::{Parent, Time, World};
use caffeine_input::Input;
use caffeine_jobs::JobPool;
use caffeine_package::{Manifest, Package};
use caffeine_scene::Position2D;
use caffeine_schema::{Data, Entity};
use fastrand::Rng;
use serde_json::json;
use std::sync::Arc;
use wasmtime::Result;

// Indices of the declared types. All but `Time` are 8 bytes.
const BODY: u32 = 0;
const THING: u32 = 1;
const SETTING: u32 = 2;
const NEWS: u32 = 3;
const TIME: u32 = 4;
const PARENT: u32 = 5;

fn settings() -> GuestSettings {
    GuestSettings::new(&Manifest::parse("m", b"[package]\nname = 'test'\n[game]").unwrap(), None, "main")
}

struct Bench {
    setting: Arc<Setting>,
    world: SharedWorld,
    links: Arc<Links>,
    subscriptions: Subscriptions,
    assets: Assets,
    input: Input,
    jobs: JobPool,
    stores: Stores,
    _folder: tempfile::TempDir,
}

impl Bench {
    fn new(bodies: usize) -> Self {
        let fields = json!([
            { "name": "flag", "type": "bool", "offset": 0 },
            { "name": "case", "type": { "enum": { "cases": [{ "name": "a" }, { "name": "b" }] } }, "offset": 1 },
            { "name": "text", "type": { "text": 5 }, "offset": 2 },
        ]);
        let own = |name, role| json!({ "name": name, "role": role, "layout": { "size": 8, "fields": fields } });
        let view = |schema| json!(caffeine_schema::Schema { view: true, ..schema });
        let types = [
            view(Position2D::schema()),
            own("Thing", "component"),
            own("Setting", "resource"),
            own("News", "event"),
            view(Time::schema()),
            view(Parent::schema()),
        ];
        let terms =
            json!([{ "component": BODY, "write": true }, { "component": THING, "write": true, "optional": true }]);
        let queries = json!([{ "terms": terms }, { "terms": [{ "component": BODY }] }]);
        let declaration =
            json!({ "version": 1, "types": types, "systems": [{ "name": "a", "queries": queries, "events": [NEWS] }] });
        let declared = Declared::parse(&declaration.to_string(), &settings()).unwrap();

        let mut world = World::new();
        caffeine_scene::register(&mut world);
        drop(world.migrate(&declared.shapes[1..4]).unwrap());
        world.spawn_batch((0..bodies).map(|_| Position2D::default()));

        let (folder, jobs) = (tempfile::tempdir().unwrap(), JobPool::new(0));
        std::fs::write(folder.path().join("caffeine.toml"), "[package]\nname = 'test'\nversion = '1.0.0'").unwrap();
        let pair =
            r#"{ "version": 1, "entities": [{ "name": "A" }, { "parent": "A", "components": { "Position2D": {} } }] }"#;
        std::fs::write(folder.path().join("pair.json"), pair).unwrap();
        let assets = Assets::new(Package::open(folder.path()).unwrap(), jobs.clone());
        let (library, mut subscriptions) = (assets.package().clone().into(), Subscriptions::default());
        let links = Arc::new(Links::new(&declared, &settings(), &library, &mut world, &mut subscriptions).unwrap());
        world.publish_bytes(links.views[NEWS as usize].id, 0, &[0; 8]).unwrap();
        Self {
            setting: Arc::new(Setting::new("test", library)),
            world: world.into(),
            links,
            subscriptions,
            assets,
            input: Input::default(),
            jobs,
            stores: Stores::default(),
            _folder: folder,
        }
    }

    fn begin(&mut self, part: Option<Part>) -> Call {
        let own = Arc::get_mut(&mut self.links).unwrap();
        own.systems[0].prepare(&self.world, &own.permit, &self.setting.library, &self.subscriptions);
        let (shared, links, input) = (self.world.0.clone(), self.links.clone(), self.input.state().clone());
        let mut call = Call::default();
        let (setting, outlook, stores, package) =
            (self.setting.clone(), Arc::default(), self.stores.clone(), "test".into());
        let (assets, system) = (self.assets.clone(), Some(0));
        call.begin(
            Some(Scope {
                shared,
                links,
                input,
                assets,
                setting,
                outlook,
                stores,
                package,
                span_names: Arc::new(crate::call::SpanNames::new("test")),
                used: Default::default(),
                shapes_elsewhere: 0,
                system,
                part,
            }),
            0,
        );
        call
    }

    fn commit(&mut self, mut call: Call) {
        call.end(&Meter::new(&Arc::default(), &settings()));
        let Self { world, links, subscriptions, assets, jobs, input, stores, setting, .. } = self;
        let (outlook, requests, input) = (&Arc::default(), &mut Vec::new(), input.state());
        let mut stage = Stage {
            world,
            subscriptions,
            tally: &mut Tally::default(),
            input,
            assets,
            jobs,
            setting,
            outlook,
            stores,
            spawned: None,
            seed: 0,
            requests,
        };
        commit(&mut stage, links, "test", &mut [call], |call| &mut call.changes);
    }

    fn refusal<T>(&mut self, part: Option<Part>, misuse: impl FnOnce(&mut Call) -> Result<T>) -> String {
        misuse(&mut self.begin(part)).err().expect("it is refused").to_string()
    }
}

const IMPORTS: u32 = 28;

/// Mostly nearly right, since arguments that are refused at once test little.
fn random_import(call: &mut Call, import: u32, random: &mut Rng) -> Result<()> {
    let mut small = |below: u32| if random.u8(..20) == 0 { random.u32(..) } else { random.u32(..below) };
    let (a, b, c, of, entity) = (small(2), small(2), small(2), small(6), Entity::new(small(60), small(3)));
    let other = Entity::new(small(60), 1);
    let rows = call.batch_rows(a).ok().and_then(|rows| rows.get(b as usize).copied()).unwrap_or(1) as usize;
    let length = if random.u8(..10) == 0 { random.usize(..40) } else { 8 };
    let mut bytes = |length| std::iter::repeat_with(|| random.u8(..)).take(length).collect::<Vec<_>>();
    let (value, column) = (bytes(length), bytes(length * rows));
    match import {
        0 => call.batch_entities(a, b).map(drop),
        1 => call.batch_has(a, b, c).map(drop),
        2 => call.read_column(a, b, c).map(drop),
        3 => call.write_column(a, b, c, &column),
        4 => call.spawn(&[of], &value).map(drop),
        5 => call.despawn(entity),
        6 => call.has(entity, of).map(drop),
        7 => call.get(entity, of).map(drop),
        8 => call.set(entity, of, &value).map(drop),
        9 => call.insert(entity, of, &value),
        10 => call.remove(entity, of),
        11 => call.get_resource(of).map(drop),
        12 => call.set_resource(of, &value),
        13 => call.publish(of, a as i32, &value),
        14 => call.read_events(a).map(drop),
        15 => call.edit_event(a, b, &value),
        16 => call.cancel_event(a, b),
        17 => call.find("name").map(drop),
        18 => call.set_parent(entity, other, a == 0).map(drop),
        19 => call.insert(entity, PARENT, &other.to_bits().to_le_bytes()),
        20 => call.spawn(&[PARENT], &other.to_bits().to_le_bytes()).map(drop),
        21 => call.remove(entity, PARENT),
        22 => call.children(entity).map(drop),
        23 => call.world_transform(entity).map(drop),
        24 => call.spawn_prefab(&"pair.json".parse()?).map(drop),
        25 => call.store(Lifetime::Session, &a.to_string(), (b == 0).then_some(&value)).map(drop),
        26 => call.stored_keys(Lifetime::Session, "").map(drop),
        _ => call.request(Request::Quit),
    }
}

#[test]
fn any_arguments_give_an_error_or_a_valid_world() {
    let mut successes = [0; IMPORTS as usize];
    for seed in 0..150 {
        let (mut bench, mut random) = (Bench::new(40), Rng::with_seed(seed));
        for _ in 0..4 {
            let before = bench.world.hash();
            let mut call = bench.begin(None);
            for _ in 0..100 {
                // A refusal would end a real call. Going on is the harder case.
                let import = random.u32(..IMPORTS);
                successes[import as usize] += u32::from(random_import(&mut call, import, &mut random).is_ok());
            }
            assert_eq!(bench.world.hash(), before, "nothing shows before the commit");
            let ids = || (0..200).flat_map(|index| (1..4).map(move |generation| Entity::new(index, generation)));
            let foreseen: Vec<_> = ids().map(|id| (call.is_alive(id).unwrap(), call.parent(id).unwrap())).collect();
            bench.commit(call);
            bench.world.validate();
            for (id, foreseen) in ids().zip(foreseen) {
                assert_eq!(
                    (bench.world.contains(id), bench.world.parent(id).unwrap_or_default()),
                    foreseen,
                    "{seed}: {id}"
                );
            }
        }
    }
    assert!(!successes.contains(&0), "{successes:?}");
}

#[test]
fn misuse_is_named() {
    let (mut bench, batch) = (Bench::new(3), Some(Part { index: 0, count: 1 }));
    let take_and_return =
        |call: &mut Call| call.read_column(0, 0, 0).map(drop).and_then(|()| call.write_column(0, 0, 0, &[0; 23]));
    assert_eq!(bench.refusal(None, take_and_return), "expected 24 bytes of `Position2D`, got 23");
    assert!(bench.refusal(None, |call| call.write_column(1, 0, 0, &[0; 24])).contains("had not taken out"));
    assert_eq!(bench.refusal(None, |call| call.set_resource(TIME, &[0; 32])), "only the engine writes `Time`");
    assert_eq!(bench.refusal(None, |call| call.spawn(&[SETTING], &[0; 8])), "`test.Setting` is no component");
    assert!(bench.refusal(batch, |call| call.set_resource(SETTING, &[0; 8])).contains("`parallel` system cannot"));
    assert!(bench.refusal(batch, |call| call.cancel_event(0, 0)).contains("`parallel` system cannot"));
    assert!(Call::default().entity_count().unwrap_err().to_string().contains("outside `start`"));
}

#[test]
fn floods_end_at_a_batchs_share_of_the_quota() {
    let (mut bench, batch) = (Bench::new(3), Some(Part { index: 0, count: 1024 }));
    let mut flood = |deed: fn(&mut Call) -> Result<()>| {
        let mut allowed = 0;
        let refusal = bench.refusal(batch, |call| (0..1 << 20).try_for_each(|_| deed(call).map(|()| allowed += 1)));
        (allowed, refusal.split([':', ',']).next().unwrap().to_owned())
    };
    assert_eq!(flood(|call| call.spawn(&[], &[]).map(drop)), (2048, "too many spawns".into()));
    assert_eq!(flood(|call| call.publish(NEWS, 0, &[0; 8])), (1023, "`test.News`".into()));
    assert_eq!(
        flood(|call| call.remove(Entity::new(0, 1), THING)),
        (8192, "it queued more than 256 MiB of spawns".into())
    );
}
