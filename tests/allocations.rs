//! A steady tick allocates nothing on the host.

use crate::support::swarm_folder;
use caffeine::Game;
use caffeine::input::{InputEvent, Key};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: it is the system's allocator. The counter has no destructor, so it can always be reached.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }
}

#[test]
fn the_swarm_ticks_without_allocating() {
    // With no workers, all of it happens on this thread.
    let mut game = Game::builder(swarm_folder()).workers(0).open().unwrap();
    assert!(ALLOCATIONS.get() > 0);
    game.push_input(InputEvent::Key { key: Key::D, pressed: true });
    (0..5).for_each(|_| game.step_for_picture().unwrap());
    let before = ALLOCATIONS.get();
    (0..50).for_each(|_| game.step_for_picture().unwrap());
    assert_eq!(ALLOCATIONS.get() - before, 0);
}

#[test]
fn animations_play_without_allocating() {
    let actor = r#"{ "components": { "Position2D": {}, "Animator": { "sheet": "art/hero.json" },
        "AnimationMachine": { "machine": "hero.machine.json", "parameters": [{ "name": "speed", "value": 1 }] } } }"#;
    let project = crate::support::Project::new("animator", "");
    project
        .with_sheet()
        .scene("a.json", actor)
        .write("caffeine.toml", "[package]\nname = 'a'\n[game]\nstart = 'a.json'");
    let mut game = project.builder().workers(0).open().unwrap();
    (0..20).for_each(|_| game.step_for_picture().unwrap());
    let before = ALLOCATIONS.get();
    (0..50).for_each(|_| game.step_for_picture().unwrap());
    assert_eq!(ALLOCATIONS.get() - before, 0);
}

#[test]
fn models_blend_and_carry_without_allocating() {
    let figure = r#"{ "name": "A", "components": { "Transform3D": {}, "Model3D": { "model": "rig.caf" }, "SkeletalAnimator": {},
        "AnimationMachine": { "machine": "gaits.json", "parameters": [{ "name": "speed", "value": 1.5 }] } } },
        { "parent": "A", "components": { "BoneAttachment": { "bone": "hand" }, "Model3D": { "model": "rig.caf" } } }"#;
    let project = crate::support::Project::new("animator", "");
    project
        .with_rig()
        .scene("a.json", figure)
        .write("caffeine.toml", "[package]\nname = 'a'\n[game]\nstart = 'a.json'");
    let mut game = project.builder().workers(0).open().unwrap();
    (0..40).for_each(|_| game.step_for_picture().unwrap());
    let before = ALLOCATIONS.get();
    (0..50).for_each(|_| game.step_for_picture().unwrap());
    assert_eq!(ALLOCATIONS.get() - before, 0);
}

#[test]
fn sounds_play_without_allocating() {
    let bell = r#"{ "components": { "Position2D": {}, "Velocity2D": { "x": 9 }, "AudioEmitter": { "sound": "a.wav", "looped": true } } }"#;
    let folder = crate::support::small_game("", bell);
    std::fs::write(folder.path().join("a.wav"), crate::support::tone(440.0, 0.5, 0.1)).unwrap();
    let mut game = Game::builder(folder.path()).workers(0).open().unwrap();
    game.on_audio(|samples| assert!(samples.iter().any(|&sample| sample > 0.1)));
    (0..5).for_each(|_| game.step().unwrap());
    let before = ALLOCATIONS.get();
    (0..50).for_each(|_| game.step().unwrap());
    assert_eq!(ALLOCATIONS.get() - before, 0);
}

#[test]
fn widgets_are_laid_out_bound_and_hovered_without_allocating() {
    let mut game = Game::builder(crate::support::widgets_folder()).workers(0).open().unwrap();
    game.push_input(InputEvent::MouseMotion { position: [900.0, 300.0].into(), delta: Default::default() });
    (0..5).for_each(|_| game.step_for_picture().unwrap());
    let before = ALLOCATIONS.get();
    (0..50).for_each(|_| game.step_for_picture().unwrap());
    assert_eq!(ALLOCATIONS.get() - before, 0);
}

#[test]
fn drawing_and_unchanged_text_do_not_allocate() {
    let project = crate::support::Project::new("sketch", "");
    project.scene("a.json", r#"{ "components": { "Position2D": {}, "WorldText": { "text": "Olá" } } }"#);
    let mut lab = crate::support::Lab(project.builder().workers(0).open().unwrap());
    let mut snapshot = caffeine_graphics::RenderSnapshot::default();
    lab.cue("all");
    let mut frame = || {
        lab.step_for_picture().unwrap();
        snapshot.extract(lab.world(), &Default::default(), 1.0, lab.assets());
        assert_eq!(snapshot.world_paint().0.items().len(), 1);
    };
    (0..5).for_each(|_| frame());
    let before = ALLOCATIONS.get();
    (0..50).for_each(|_| frame());
    assert_eq!(ALLOCATIONS.get() - before, 0);
}

#[test]
fn more_text_than_the_cache_holds_is_shaped_only_once() {
    let words = |index: usize, count| format!("{index} word ").repeat(count);
    let label = |index| format!(r#"{{ "components": {{ "Label": {{ "text": "{}" }} }} }}"#, words(index, 400));
    let sign = |index| {
        format!(r#"{{ "components": {{ "Position2D": {{}}, "WorldText": {{ "text": "{}" }} }} }}"#, words(index, 25))
    };
    let folder =
        crate::support::small_game("", &Vec::from_iter((0..60).map(label).chain((0..900).map(sign))).join(","));
    let mut game = Game::builder(folder.path()).workers(0).open().unwrap();
    let mut snapshot = caffeine_graphics::RenderSnapshot::default();
    let mut frame = || {
        game.step_for_picture().unwrap();
        snapshot.extract(game.world(), &Default::default(), 1.0, game.assets());
        assert_eq!(snapshot.world_paint().0.items().len(), 900);
    };
    (0..3).for_each(|_| frame());
    let before = ALLOCATIONS.get();
    (0..3).for_each(|_| frame());
    assert_eq!(ALLOCATIONS.get() - before, 0);
}

#[test]
fn a_picture_of_models_is_extracted_without_allocating() {
    let entities = r#"{ "name": "A", "components": { "Transform3D": {}, "Model3D": { "model": "a.caf" }, "SkeletalAnimator": {} } },
        { "parent": "A", "components": { "BoneAttachment": {}, "Model3D": { "model": "a.caf", "tint": [1, 1, 1, 0.5] } } },
        { "parent": "A", "components": { "PointLight": {}, "DirectionalLight": {} } }"#;
    let folder = crate::support::small_game("", entities);
    std::fs::write(folder.path().join("a.caf"), crate::scenery::square(1).to_caf()).unwrap();
    let mut game = Game::builder(folder.path()).workers(0).open().unwrap();
    let (mut history, mut snapshot) =
        (caffeine_graphics::PoseHistory::default(), caffeine_graphics::RenderSnapshot::default());
    let mut frame = || {
        history.capture(game.world());
        game.step().unwrap();
        snapshot.extract(game.world(), &history, 0.5, game.assets());
        assert_eq!(snapshot.scenery().count(), 2);
    };
    (0..5).for_each(|_| frame());
    let before = ALLOCATIONS.get();
    (0..50).for_each(|_| frame());
    assert_eq!(ALLOCATIONS.get() - before, 0);
}
