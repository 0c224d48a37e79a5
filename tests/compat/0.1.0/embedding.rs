//! A program against the embedding API of 0.1.0, written by the rules of "What may grow". It is frozen: if it stops
//! building or passing, mend the engine.
#![allow(deprecated, clippy::all, reason = "later lints cannot be followed here")]

use caffeine::assets::{Assets, Bytes, Handle, Loader, RequestError, Status};
use caffeine::audio::{SAMPLE_RATE, WavWriter};
use caffeine::glam::{UVec2, Vec2, Vec3, vec2};
use caffeine::input::{
    InputError, InputEvent, InputScript, Key, MouseButton, PadAxis, PadButton, PadId, Rebind, Stroke,
};
use caffeine::physics::{Filter, Found, Hit, Space};
use caffeine::serde_json::{self, Value, json};
use caffeine::types::{Anchor, Button, Canvas, OnClick, RectTransform};
use caffeine::types::{BlendMode, Camera2D, Screen, Sprite, Transform3D, WorldTransform};
use caffeine::types::{Collider2D, ColliderShape, OnCollision2D, Physics2D, RigidBody2D};
use caffeine::types::{Disabled, Enemy, Name, Parent, Position2D, Rotation2D, Scale2D, Time, Velocity2D};
use caffeine::ui::{Ui, Wish};
use caffeine::{Asset, Color, Component, Entity, Enum, Event, List, Record, Rect, Resource, Text};
use caffeine::{AtlasError, Image, ImageError, TextureAtlas};
use caffeine::{Code, Compiler, Direction, Error, Game, GameBuilder, ModStatus, Notice, Play, Problem, Transition};
use caffeine::{Commands, Delivery, JobPool, Listener, Order, ParentError, QueueFull, Tick, World};
use caffeine::{GameLoop, GuestReport, GuestStatus, LoopConfig, LoopState, ModReport, Report, Snapshot, TickTimes};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

type Outcome = Result<(), Box<dyn std::error::Error + Send + Sync>>;

#[derive(Enum, Clone, Copy, Debug, Default, PartialEq)]
enum Roast {
    #[default]
    Light,
    VeryDark,
}

#[derive(Record, Clone, Copy, Debug, Default, PartialEq)]
struct Serving {
    roast: Roast,
    grams: u16,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(name = "Kettle")]
struct Pot {
    #[caffeine(renamed_from = "heat")]
    degrees: f32,
    label: Text<16>,
    servings: List<Serving, 4>,
    spout: Vec2,
    glaze: Color,
    owner: Entity,
    picture: Asset,
}

#[derive(Resource, Clone, Copy, Default)]
struct Tally {
    cups: u32,
}

#[derive(Event, Clone, Copy, Default)]
struct OnBoiled {
    pot: Entity,
    cups: u32,
}

const MANIFEST: &str = r##"
[package]
name = "kitchen"
version = "1.0.0"
[game]
title = "Kitchen"
start = "main.json"
[window]
size = [64, 48]
background = "#000000"
"##;

const SCENE: &str = r#"{ "version": 1, "entities": [{ "name": "Pot", "components": { "Position2D": {},
    "Kettle": { "degrees": 70, "label": "tea", "servings": [{ "roast": "very_dark", "grams": 18 }] } } }] }"#;

/// A game in a folder of its own.
struct Kitchen(PathBuf);

impl Kitchen {
    fn new(name: &str) -> Self {
        let kitchen = Self(std::env::temp_dir().join(format!("caffeine-kitchen-{}-{name}", std::process::id())));
        kitchen.write("game/caffeine.toml", MANIFEST);
        kitchen.write("game/main.json", SCENE);
        kitchen.write("game/pantry.json", r#"{ "version": 1, "entities": [{ "name": "Jar" }] }"#);
        kitchen
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.0.join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    fn builder(&self) -> GameBuilder {
        let builder = Game::builder(self.0.join("game")).data(self.0.join("data")).cache(None).seed(7).workers(1);
        builder.register::<Pot>().register::<Tally>().register::<OnBoiled>().system(Order::new("heat", 75), heat)
    }
}

impl Drop for Kitchen {
    fn drop(&mut self) {
        _ = std::fs::remove_dir_all(&self.0);
    }
}

fn heat(tick: &mut Tick<'_>) {
    let Tick { world, commands, .. } = tick;
    let mut boiled = Vec::new();
    world.query::<(Entity, &mut Pot)>().for_each(|(entity, pot)| {
        pot.degrees += 10.0;
        if pot.degrees == 100.0 {
            boiled.push(entity);
            commands.spawn((Name::from("Steam"), Position2D { x: 0.0, y: 8.0 }));
        }
    });
    for pot in boiled {
        world.publish(OnBoiled { pot, cups: 2 }).unwrap();
    }
}

fn degrees(game: &Game) -> f32 {
    let world = game.world();
    world.get::<Pot>(world.find("Pot").unwrap()).unwrap().degrees
}

fn steps(game: &mut Game, count: u32) -> Result<(), Error> {
    (0..count).try_for_each(|_| game.step())
}

fn step_until(game: &mut Game, is_done: impl Fn(&Game) -> bool) -> Result<(), Error> {
    for _ in 0..600 {
        if is_done(game) {
            return Ok(());
        }
        game.step()?;
    }
    panic!("it did not happen in 600 ticks");
}

#[test]
fn systems_types_and_events() -> Outcome {
    let kitchen = Kitchen::new("systems");
    let listen = |world: &mut World| {
        world.subscribe(|_: &mut World, boiled: &mut Delivery<OnBoiled>| boiled.cups += 1);
        world.subscribe::<OnBoiled>(|world, boiled| {
            assert!(world.has::<Pot>(boiled.pot));
            world.resource_mut::<Tally>().cups += boiled.cups;
            boiled.cancel();
        });
        world.subscribe::<OnBoiled>(|world, _| world.resource_mut::<Tally>().cups += 100);
    };
    let mut game = kitchen.builder().each_world(listen).open()?;
    game.add_system(Order::new("idle", 0).after("heat").before("physics").always(), |_| ())?;
    let ours = game.systems().filter(|name| ["physics", "idle", "heat"].contains(name));
    assert_eq!(ours.collect::<Vec<_>>(), ["heat", "idle", "physics"]);
    game.remove_system("idle")?;
    assert!(matches!(game.remove_system("idle"), Err(Error::Schedule(_))));

    steps(&mut game, 3)?;
    game.step_without_waiting()?;
    let world = game.world();
    let pot = world.find("Pot").unwrap();
    let Pot { degrees, label, servings, .. } = *world.get(pot).unwrap();
    assert_eq!((degrees, label.as_str()), (110.0, "tea"));
    assert_eq!(servings[..], [Serving { roast: Roast::VeryDark, grams: 18 }]);
    assert_eq!(world.get_json(pot, "Kettle").unwrap()["servings"][0]["roast"], "very_dark");
    assert_eq!(world.resource_json("Tally"), Some(json!({ "cups": 3 })));
    let Time { tick_rate, dt, .. } = *world.resource::<Time>();
    assert_eq!((tick_rate, dt, game.quit_requested()), (60, 1.0 / 60.0, false));

    let dump: Value = serde_json::from_str(&game.dump())?;
    assert_eq!(dump["entities"][1]["name"], "Steam");
    let copy = kitchen.builder().scene_from_memory("copy", game.dump_caf()).open()?;
    assert_eq!(self::degrees(&copy), 110.0);
    let Report { ticks, entities, world_hash, scenes, tick_ms: TickTimes { p50, max, .. }, .. } = game.report();
    assert_eq!((ticks, entities, world_hash, scenes), (4, 2, game.hash(), vec!["main.json".to_owned()]));
    assert!(p50 <= max);
    game.close();
    Ok(())
}

#[test]
fn a_world_by_itself() -> Outcome {
    let mut world = World::new();
    let base = world.spawn((Position2D { x: 1.0, y: 2.0 }, Rotation2D { angle: 0.0 }, Scale2D { x: 1.0, y: 1.0 }));
    let tip = world.spawn((Position2D::from(vec2(3.0, 4.0)), Velocity2D { x: 1.0, y: 0.0 }, Enemy));
    world.spawn_batch((0..10).map(|_| (Position2D::default(), Disabled)));
    assert_eq!((world.entity_count(), world.entities().count(), world.read::<&Position2D>().count()), (12, 12, 2));
    assert_eq!(world.read::<Entity>().with::<Position2D>().without::<Enemy>().count(), 1);

    let before = (world.hash(), world.hashes());
    world.query::<(&mut Position2D, Option<&Velocity2D>)>().for_each(|(at, by)| at.x += by.map_or(0.0, |by| by.x));
    world.query::<&mut Position2D>().par_for_each(&JobPool::new(1), |at| at.y *= 2.0);
    world.query::<&mut Position2D>().for_each_batch(|all| all.iter_mut().for_each(|at| at.y += 1.0));
    assert_eq!(world.lookup::<Position2D>().get(tip), Some(&Position2D { x: 4.0, y: 9.0 }));
    assert!(world.hash() != before.0 && world.hashes()["Position2D"] != before.1["Position2D"]);

    world.set_parent(tip, base)?;
    assert_eq!((world.parent(tip), world.children(base), world.has::<Parent>(tip)), (Some(base), vec![tip], true));
    assert!(matches!(world.set_parent(base, tip), Err(ParentError::Cycle { child, .. }) if child == base));

    assert!(world.insert(base, Transform3D::IDENTITY));
    world.get_mut::<Transform3D>(base).unwrap().position = Vec3::X;
    assert_eq!(world.remove::<Transform3D>(base).map(|removed| removed.position), Some(Vec3::X));
    let mut commands = Commands::default();
    commands.insert(base, Enemy);
    commands.remove::<Scale2D>(base);
    commands.despawn(tip);
    commands.apply(&mut world);
    assert_eq!((world.has::<Enemy>(base), world.has::<Scale2D>(base), world.contains(tip)), (true, false, false));
    assert!(world.despawn(Entity::from_bits(base.to_bits())) && Entity::NONE.is_none());

    let listener: Listener = world.subscribe::<OnBoiled>(|_, _| ());
    let published: Result<(), QueueFull> = world.publish_with_priority(OnBoiled::default(), 1);
    assert!(published.is_ok() && world.unsubscribe(listener));
    Ok(())
}

#[test]
fn scenes_and_saves() -> Outcome {
    let kitchen = Kitchen::new("scenes");
    let mut game = kitchen.builder().open()?;
    game.step()?;
    game.save("morning")?;
    let (bytes, snapshot): (Vec<u8>, Snapshot) = (game.save_to_memory(), game.snapshot());
    assert_eq!((game.saved_games().collect::<Vec<_>>(), snapshot.tick()), (vec!["morning"], 1));

    let settle = |game: &mut Game| game.step().and_then(|()| step_until(game, |game| !game.is_changing()));
    game.push_scene("pantry.json", true, Transition::Fade { seconds: 0.1, color: Color::BLACK })?;
    settle(&mut game)?;
    assert_eq!(game.scenes().collect::<Vec<_>>(), ["main.json", "pantry.json"]);
    game.pop_scene(Transition::Slide { seconds: 0.1, direction: Direction::Left })?;
    settle(&mut game)?;
    game.switch_scene("pantry.json", Transition::Cut)?;
    settle(&mut game)?;
    assert_eq!(game.scenes().collect::<Vec<_>>(), ["pantry.json"]);

    game.preload_scene("main.json")?;
    game.step()?;
    assert_eq!((game.preload_status("main.json"), game.preload_progress("main.json")), (Status::Loaded, 1.0));
    assert!(game.drop_preloaded_scene("main.json"));
    let changes: [fn(&mut Game) -> Result<(), Error>; 7] = [
        |game| game.push_scene_with("pantry.json", &[7], false, Transition::Cut),
        |game| game.switch_scene_with("pantry.json", &[7], Transition::Cut),
        |game| game.switch_scene_over("pantry.json", Transition::Cut),
        |game| game.switch_scene_over_with("pantry.json", &[7], Transition::Cut),
        |game| game.pop_scene_with(&[7], Transition::Cut),
        |game| game.switch_all_scenes("pantry.json", Transition::Cut),
        |game| game.switch_all_scenes_with("pantry.json", &[7], Transition::Cut),
    ];
    for (change, depth) in changes.into_iter().zip([2, 2, 2, 2, 1, 1, 1]) {
        change(&mut game)?;
        settle(&mut game)?;
        assert_eq!(game.scenes().count(), depth);
    }
    let old = game.snapshot();
    assert_eq!((game.snapshot_reusing(Some(old)).tick(), game.timeline_bytes()), (game.ticks(), 0));

    game.load("morning")?;
    assert_eq!(degrees(&game), 80.0);
    game.step()?;
    game.load_from_memory(&bytes)?;
    assert_eq!(degrees(&game), 80.0);
    game.step()?;
    game.restore(&snapshot)?;
    game.set_time_scale(0.0)?;
    steps(&mut game, 2)?;
    assert_eq!(degrees(&game), 80.0);
    assert!(matches!(game.set_time_scale(-1.0), Err(Error::Request(_))));
    game.close();

    assert_eq!(degrees(&kitchen.builder().load("morning").open()?), 80.0);
    assert!(kitchen.builder().scene("pantry.json").open()?.world().find("Jar").is_some());
    kitchen.write("game/main.json", "{\n?");
    let Err(Error::File(Problem { file, line, .. })) = Game::open(kitchen.0.join("game")) else { panic!("it opened") };
    assert!(file.ends_with("main.json") && line == Some(2));
    Ok(())
}

#[test]
fn input_recordings_and_the_timeline() -> Outcome {
    let kitchen = Kitchen::new("input");
    let pour = |tick: &mut Tick<'_>| {
        let is_pouring = tick.input.action("Jump").unwrap().just_pressed;
        let clicks = tick.input.button("MouseRight").unwrap().pressed && tick.input.mouse_position() == vec2(3.0, 4.0);
        let tilts = tick.input.axis("MoveX").unwrap().value == 1.0 && tick.input.action("Pause").unwrap().pressed;
        let types = tick.input.strokes().contains(&Stroke::Char('é'));
        let cups = [(is_pouring, 1), (clicks, 10), (tilts, 100), (types, 1000)];
        tick.world.resource_mut::<Tally>().cups += cups.iter().filter(|cup| cup.0).map(|cup| cup.1).sum::<u32>();
        assert!(matches!(tick.input.action("Sneeze"), Err(InputError::UnknownAction { .. })));
    };
    let builder = || kitchen.builder().system(Order::new("pour", 80), pour);
    let cups = |game: &Game| game.world().resource::<Tally>().cups;
    let script = InputScript::parse("script", b"1 press Space\n2 release Space\n")?;
    let recording = kitchen.0.join("run.replay");
    let mut game = builder().input_script(script).record(&recording).timeline(16 << 20).open()?;
    steps(&mut game, 4)?;
    let pad = PadId(1);
    for event in [
        InputEvent::Key { key: Key::SPACE, pressed: true },
        InputEvent::MouseMotion { position: vec2(3.0, 4.0), delta: Vec2::ZERO },
        InputEvent::MouseButton { button: MouseButton::Right, pressed: true },
        InputEvent::MouseWheel { delta: Vec2::Y },
        InputEvent::PadConnected { pad },
        InputEvent::PadAxis { pad, axis: PadAxis::LeftX, value: 1.0 },
        InputEvent::PadButton { pad, button: PadButton::Start, pressed: true },
        InputEvent::Stroke(Stroke::Char('é')),
    ] {
        game.push_input(event);
    }
    game.step()?;
    game.push_input(InputEvent::FocusLost);
    game.step()?;
    let hash = game.hash();
    assert_eq!(cups(&game), 1112);

    assert!(game.timeline().unwrap().contains(&3));
    game.seek(3)?;
    assert_eq!((cups(&game), game.is_replaying(), game.looped()), (1, true, None));
    steps(&mut game, 3)?;
    assert_eq!(game.hash(), hash);
    game.close();

    let mut game = builder().replay(&recording).open()?;
    steps(&mut game, 6)?;
    assert_eq!(game.hash(), hash);
    game.take_over();
    game.rebind(Rebind::action("Jump", ["J"])?);
    game.step()?;
    game.push_input(InputEvent::Key { key: Key::J, pressed: true });
    game.step()?;
    assert_eq!(cups(&game), 1113);
    Ok(())
}

#[test]
fn physics_and_widgets() -> Outcome {
    let kitchen = Kitchen::new("physics");
    let mut game = kitchen.builder().window_size(UVec2::new(640, 480)).open()?;
    let heard = Arc::new(Mutex::new(Vec::new()));
    let (collisions, clicks) = (heard.clone(), heard.clone());
    let world = game.world_mut();
    world.subscribe::<OnCollision2D>(move |_, hit| collisions.lock().unwrap().extend([hit.a, hit.b]));
    world.subscribe::<OnClick>(move |_, click| clicks.lock().unwrap().push(click.entity));
    world.resource_mut::<Physics2D>().gravity = vec2(0.0, -1000.0);
    let slab = Collider2D { size: vec2(100.0, 10.0), is_static: true, ..Default::default() };
    let floor = world.spawn((Position2D { x: 0.0, y: -5.0 }, slab));
    let round = Collider2D { shape: ColliderShape::Circle, radius: 5.0, ..Default::default() };
    let body = RigidBody2D { restitution: 0.0, ..Default::default() };
    let ball = world.spawn((Position2D { x: 0.0, y: 20.0 }, Velocity2D::default(), round, body));
    let canvas = world.spawn(Canvas::default());
    let place = RectTransform { anchor: Anchor::Center, ..Default::default() };
    let button = world.spawn((Button { text: "Brew".into(), ..Default::default() }, place));
    world.set_parent(button, canvas)?;
    world.host_mut::<Ui>().wish(Wish::Focus(button));
    steps(&mut game, 60)?;

    let space = Space::of(game.world());
    let filter = Filter::default().with_mask(u32::MAX).with_triggers(true);
    let Hit { entity, distance, .. } =
        space.raycast(vec2(0.0, 50.0), Vec2::NEG_Y, 99.0, filter.ignoring(ball)).unwrap();
    assert!(entity == floor && (distance - 50.0).abs() < 0.01);
    let mut found: Vec<Found> = Vec::new();
    space.overlap_circle(vec2(0.0, 8.0), 1.0, filter, 9, &mut found);
    space.overlap_box(vec2(40.0, -5.0), Vec2::ONE, filter, 9, &mut found);
    space.nearest(vec2(0.0, 30.0), 99.0, filter, 1, &mut found);
    assert_eq!(found.iter().map(|found| found.entity).collect::<Vec<_>>(), [ball, floor, ball]);

    let ui = game.world().host::<Ui>().unwrap();
    assert_eq!((ui.focused(), ui.text(button)), (Some(button), Some("Brew")));
    assert!(ui.rect(button).unwrap().contains(vec2(320.0, 240.0)));
    for pressed in [true, false] {
        game.push_input(InputEvent::Key { key: Key::ENTER, pressed });
        game.step()?;
    }
    assert!([ball, floor, button].iter().all(|entity| heard.lock().unwrap().contains(entity)));
    Ok(())
}

/// A guest with one system, which does nothing.
fn guest(system: &str) -> Vec<u8> {
    let declaration = json!({ "version": 1, "types": [], "systems": [{ "name": system }] }).to_string();
    let (length, memory) = (declaration.len(), r#"(memory (core memory $main "memory"))"#);
    let text = format!(
        r#"(component
        (core module $Main
            (memory (export "memory") 1)
            (data (i32.const 0) "\80\00\00\00\{length:02x}") (data (i32.const 128) {declaration:?})
            (func (export "allocate") (param i32 i32 i32 i32) (result i32) i32.const 1024)
            (func (export "declare") (result i32) i32.const 0)
            (func (export "call") (param i32))
            (func (export "save") (result i32) i32.const 8)
            (func (export "restore") (param i32 i32) (result i32) i32.const 16)
            (func (export "stop")))
        (core instance $main (instantiate $Main))
        (type $reason (enum "fresh" "loaded" "swapped" "restarted"))
        (func $declare (result string) (canon lift (core func $main "declare") {memory}))
        (func $start (param "reason" $reason) (canon lift (core func $main "call")))
        (func $run (param "system" u32) (canon lift (core func $main "call")))
        (func $save (result (list u8)) (canon lift (core func $main "save") {memory}))
        (func $restore (param "state" (list u8)) (result (result (error string)))
            (canon lift (core func $main "restore") {memory} (realloc (core func $main "allocate"))))
        (func $stop (canon lift (core func $main "stop")))
        (instance $lifecycle (export "start-reason" (type $reason))
            (export "declare" (func $declare)) (export "start" (func $start)) (export "run" (func $run))
            (export "save" (func $save)) (export "restore" (func $restore)) (export "stop" (func $stop)))
        (export "caffeine:engine/lifecycle@1.0.0" (instance $lifecycle)))"#
    );
    wat::parse_str(text).unwrap()
}

#[test]
fn swaps() -> Outcome {
    let kitchen = Kitchen::new("swaps");
    kitchen.write("game/caffeine.toml", format!("{MANIFEST}[[guest]]\nname = 'main'\nfile = 'main.wasm'\n"));
    kitchen.write("game/main.wasm", guest("grind"));
    let mut game = kitchen.builder().open()?;
    let runs = |game: &mut Game, system: &str| game.step().map(|()| game.systems().any(|name| name == system));
    assert!(matches!(game.swap("main", b"tea"), Err(Error::Swap { guest, .. }) if guest == "main"));
    assert!(runs(&mut game, "kitchen.grind")?);
    game.swap("main", &guest("brew"))?;
    assert!(runs(&mut game, "kitchen.brew")?);
    let compiler: Compiler = game.compiler("main")?;
    let code: Code = std::thread::spawn(move || compiler.compile(&guest("pour"))).join().unwrap()?;
    assert_eq!(code.guest(), "main");
    game.swap_together(vec![code])?;
    assert!(runs(&mut game, "kitchen.pour")?);
    game.swap_in_scene(0, vec![game.compiler("main")?.compile(&guest("sip"))?])?;
    assert!(runs(&mut game, "kitchen.sip")?);
    let GuestReport { name, status, swaps, faults, .. } = game.guests().next().unwrap();
    assert_eq!((&name[..], status, swaps, faults), ("main", GuestStatus::Running, 3, 0));
    Ok(())
}

struct Recipes;

impl Loader for Recipes {
    type Output = u32;
    const EXTENSIONS: &'static [&'static str] = &["recipe"];
    const KIND: &'static str = "recipe";

    fn load(&self, file: &str, bytes: &[u8]) -> Result<u32, Problem> {
        let text = String::from_utf8_lossy(bytes);
        text.parse().map_err(|_| Problem::new(file, "it is no number").at(&text, 0))
    }
}

#[test]
fn assets_and_mods() -> Outcome {
    let kitchen = Kitchen::new("assets");
    kitchen.write("game/mocha.recipe", "18");
    kitchen.write("game/mud.recipe", "plenty");
    kitchen.write("game/note.txt", "milk");
    for name in ["sugar", "cream"] {
        kitchen.write(&format!("{name}/caffeine.toml"), format!("[package]\nname = '{name}'\nversion = '1.2.0'\n"));
    }
    let mut game = kitchen.builder().mods(kitchen.0.join("sugar")).without_mod("sugar").open()?;
    let assets: Assets = game.assets().clone();
    assets.register(Recipes);
    let mocha: Handle<u32> = assets.load("mocha.recipe")?;
    let mud = assets.request("mud.recipe")?;
    game.step()?;
    assert_eq!((*mocha.get().unwrap(), assets.status(mocha.asset())), (18, Status::Loaded));
    assert_eq!(assets.get::<u32>(mocha.asset()).map(|loaded| *loaded.value), Some(18));
    assert_eq!((assets.status(mud), assets.problem(mud).unwrap().line), (Status::Failed, Some(1)));
    assert_eq!(&assets.load_blocking::<Bytes>("note.txt")?.wait()?[..], b"milk");
    assert!(matches!(assets.request("../outside.txt"), Err(RequestError::Path(_))));
    assert_eq!((assets.stats().count("recipe"), assets.unload(mocha.asset())), (1, false));

    let status = |game: &Game, wanted: &str| {
        game.mods().into_iter().find_map(|ModReport { name, status, .. }| (name == wanted).then_some(status))
    };
    assert_eq!((status(&game, "sugar"), &game.mods()[0].version[..]), (Some(ModStatus::Off), "1.2.0"));
    game.set_mod_enabled("sugar", true)?;
    game.add_mod(kitchen.0.join("cream"))?;
    step_until(&mut game, |game| [status(game, "sugar"), status(game, "cream")] == [Some(ModStatus::On); 2])?;
    game.set_mod_enabled_in(0, "sugar", false)?;
    game.remove_mod("cream")?;
    game.refresh_mods();
    step_until(&mut game, |game| status(game, "cream").is_none())?;
    Ok(())
}

#[test]
fn pictures_and_sound() -> Outcome {
    let kitchen = Kitchen::new("pictures");
    let red = Image::from_fn(UVec2::splat(8), |_, _| [255, 0, 0, 255])?;
    red.save_png(kitchen.0.join("game/red.png"))?;
    assert_eq!(Image::decode(&red.to_png())?.pixels(), red.pixels());
    assert!(matches!(Image::new(UVec2::ONE, Vec::new()), Err(ImageError::Length { .. })));
    let mut atlas = TextureAtlas::new(16, 16)?;
    atlas.add("red", red.clone())?;
    assert!(matches!(atlas.add_region("red", &red, Rect::new(0.0, 0.0, 1.0, 1.0)), Err(AtlasError::Duplicate(_))));
    atlas.pack()?;
    assert_eq!((atlas.region("red").unwrap().size(), atlas.export_image().size().x), (vec2(8.0, 8.0), 16));

    let notice = Notice::default();
    let mut game = kitchen.builder().notice(notice.clone()).open()?;
    let samples = Arc::new(Mutex::new(Vec::new()));
    let heard = samples.clone();
    game.on_audio(move |tick| heard.lock().unwrap().extend_from_slice(tick));
    let texture = game.assets().load::<Image>("red.png")?;
    let sprite = Sprite { texture: texture.asset(), blend: BlendMode::Additive, ..Default::default() };
    let dot = game.world_mut().spawn((sprite, Position2D { x: 10.0, y: 0.0 }));
    game.world_mut().resource_mut::<Camera2D>().set_zoom(2.0);
    let play = Play::new().headless(true).ticks(Some(3)).screenshot(true).stop_on(Arc::new(AtomicBool::new(false)));
    let picture = play.run(&mut game)?.unwrap();
    assert_eq!((picture.pixel(52, 24), picture.pixel(32, 24)), ([255, 0, 0, 255], [0, 0, 0, 255]));
    let (world, at) = (game.world(), game.world().get::<Position2D>(dot).copied().unwrap());
    let on_screen = world.resource::<Camera2D>().world_to_screen(world.resource::<Screen>(), at.into());
    assert_eq!((on_screen, WorldTransform::default().position()), (vec2(52.0, 24.0), Vec2::ZERO));

    let (samples, mut file) = (samples.lock().unwrap().clone(), std::io::Cursor::new(Vec::new()));
    assert_eq!(samples.len(), 3 * 2 * SAMPLE_RATE as usize / 60);
    let mut writer = WavWriter::new(&mut file)?;
    writer.write(&samples)?;
    writer.finish()?;
    assert!(file.get_ref().starts_with(b"RIFF") && file.get_ref().len() > samples.len());

    notice.show("Kettle", "It is empty.");
    assert_eq!(game.troubles(), [("Kettle".to_owned(), "It is empty.".to_owned())]);
    notice.clear();
    Ok(())
}

#[test]
fn a_loop_and_jobs() -> Outcome {
    let mut config = LoopConfig::default();
    config.tick_rate = 50;
    let mut clock = GameLoop::new(config);
    clock.start();
    assert_eq!((clock.advance(Duration::from_millis(50)), clock.tick_count(), clock.frame_count()), (2, 2, 1));
    assert!((clock.alpha() - 0.5).abs() < 0.01);
    clock.pause();
    assert_eq!((clock.advance(Duration::from_millis(50)), clock.state()), (0, LoopState::Paused));
    clock.resume();
    assert_eq!((clock.state(), clock.elapsed()), (LoopState::Running, Duration::from_millis(40)));
    clock.shutdown();

    let (pool, count) = (JobPool::new(2), AtomicUsize::new(0));
    let mut numbers = [0; 100];
    pool.for_each_mut(&mut numbers, |index, number| *number = index);
    pool.for_each_chunk_mut(&mut numbers, 8, |_, chunk| chunk.iter_mut().for_each(|number| *number += 1));
    pool.parallel_for(100, 8, |range| _ = count.fetch_add(numbers[range].iter().sum(), Relaxed));
    pool.scope(|scope| (0..3).for_each(|_| scope.spawn(|| _ = count.fetch_add(1, Relaxed))));
    let barrier: caffeine::jobs::Barrier = pool.barrier(0);
    let job: caffeine::jobs::JobHandle<usize> = pool.spawn_with(&barrier, || 1);
    barrier.wait();
    let sum = job.wait()? + pool.spawn(|| 2).wait()? + pool.spawn_background(|| 3).wait()?;
    pool.wait_all();
    assert_eq!((count.into_inner(), sum, pool.workers(), pool.stats().pending_jobs), (5053, 6, 2, 0));
    Ok(())
}

#[expect(dead_code, reason = "it needs a window or changes the whole process, so it only has to build")]
fn in_a_window(folder: &Path) -> Outcome {
    use caffeine::log::{self, Level, Logger};
    use caffeine::profiler::{self, Kind, Profiling, ScopeStats, Trace};

    if std::env::args().any(|argument| argument == "--compile-mod") {
        caffeine::serve_compiler();
    }
    let _logger: Option<Logger> = Logger::install();
    log::set_sink(Some(Arc::new(|&log::Record { level, category, message, .. }: &log::Record<'_>| {
        eprintln!("{level} {category} {message}");
    })));
    log::set_filter("warn".parse::<log::Filter>()?.with("mods", Level::Trace));
    log::set_level(Level::Info);
    log::set_category_enabled("audio", false);
    let (_profiling, trace) = (Profiling::start(), Trace::start(std::io::sink())?);

    let builder = Game::builder(folder).compile_with(std::env::current_exe()?, ["--compile-mod"]);
    let mut game = builder.watch(true).develop(folder.join("mod")).density(2.0).open()?;
    let scope = profiler::scope("first tick");
    game.step()?;
    drop(scope);
    game.set_loop(Some(0..60))?;
    GameLoop::new(game.loop_config()).rest(Duration::ZERO);
    game.step_for_picture()?;
    let _pictures: [Image; 2] = [game.screenshot_between(0.5)?, game.screenshot()?];
    match Play::new().run(&mut game) {
        Err(Error::Guest { guest, cause, .. } | Error::Swap { guest, cause, .. }) => eprintln!("{guest}: {cause}"),
        Err(Error::Diverged { tick, .. }) => eprintln!("{tick} after {:?}", game.agreed_with_recording()),
        Err(Error::Device(cause)) => eprintln!("{cause}"),
        _ => {}
    }
    for ScopeStats { kind, name, count, mean_ms, .. } in profiler::report() {
        eprintln!("{} {name} {count} {mean_ms}", kind == Kind::System);
    }
    profiler::reset();
    log::flush();
    Ok(trace.finish()?)
}
