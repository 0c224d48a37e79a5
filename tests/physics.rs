//! Physics in a game, through its guests and its mods.

use crate::support::{Lab, Project, assert_mentions, logged};
use caffeine::glam::Vec2;
use caffeine::input::InputScript;
use caffeine::physics::{Filter, Space};
use caffeine::types::{Collider2D, ColliderShape, Enemy, Position2D, Velocity2D};
use serde_json::json;

const LEVEL: &str = r#"
    { "name": "Hero", "components": { "Position2D": { "y": 12 }, "Player": {},
        "RigidBody2D": { "mass": 5, "friction": 0, "restitution": 0 }, "Collider2D": { "size": [12, 24] } } },
    { "name": "Floor", "components": { "Position2D": { "y": -8 }, "Collider2D": { "size": [2000, 16], "is_static": true } } },
    { "name": "Step", "components": { "Position2D": { "x": 120, "y": 16 }, "Collider2D": { "size": [40, 32], "is_static": true } } },
    { "name": "Coin", "components": { "Position2D": { "x": 50, "y": 12 },
        "Collider2D": { "shape": "circle", "radius": 4, "is_trigger": true } } }"#;

fn level() -> Project {
    let project = Project::new("bodies", "[limits.mods]\ntime_ms = 600000\naverage_ms = 600000\nbodies = 2");
    project.scene("a.json", LEVEL);
    project
}

fn run_right(project: &Project) -> Lab {
    let script = InputScript::parse("script", b"5 press D").unwrap();
    let mut lab = Lab(project.builder().input_script(script).open().unwrap());
    lab.idle(180);
    lab
}

fn hero(lab: &Lab) -> Vec2 {
    (*lab.world().get::<Position2D>(lab.world().find("Hero").unwrap()).unwrap()).into()
}

#[test]
fn a_hero_takes_a_coin_and_jumps_a_step() {
    let lab = run_right(&level());
    let tally = lab.world().resource_json("lab.Tally").unwrap();
    assert_eq!(tally, json!({ "coins": 1, "landings": 1, "partings": 1 }));
    assert!(hero(&lab).x > 300.0 && (hero(&lab).y - 12.0).abs() < 0.02, "{}", hero(&lab));
}

#[test]
fn a_guest_asks_and_pushes() {
    let mut lab = level().open();
    for (cue, answer) in [
        ("ray", "[100, 12] [-1, 0] 190"),
        ("circle", "Coin,Floor,Hero"),
        ("box", "Hero,Step"),
        ("nearest", "Step"),
        ("each", "Floor /  / Floor,Hero"),
    ] {
        assert_eq!(lab.ask(cue), answer);
    }
    lab.ask("kick");
    lab.idle(29);
    assert!((hero(&lab).y - (12.0 + 50.0 - 9.81 * 30.0 / 8.0)).abs() < 0.1, "{}", hero(&lab));
}

#[test]
fn a_crowd_finds_its_neighbours_on_any_number_of_workers() {
    let project = Project::new("bodies", "");
    let collider = Collider2D { shape: ColliderShape::Circle, radius: 4.0, layer: 1, ..Collider2D::default() };
    let hashes = [0, 3].map(|workers| {
        let (mut lab, mut rng) = (Lab(project.builder().workers(workers).open().unwrap()), fastrand::Rng::with_seed(1));
        let enemy =
            |_| (Position2D::from(Vec2::new(rng.f32(), rng.f32()) * 2000.0), Velocity2D::default(), collider, Enemy);
        lab.world_mut().spawn_batch((0..20_000).map(enemy));
        let overlaps = |lab: &Lab| {
            let (space, mut found) = (Space::of(lab.world()), Vec::new());
            lab.world().read::<(caffeine::Entity, &Position2D)>().for_each(|(ignore, &at)| {
                space.overlap_circle(at.into(), 3.5, Filter::default().ignoring(ignore), 9, &mut found);
            });
            found.len()
        };
        let before = overlaps(&lab);
        lab.idle(20);
        assert!(before > 10_000 && overlaps(&lab) < before / 20, "{before} {}", overlaps(&lab));
        lab.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_mods_colliders_move_the_games_bodies_only_with_the_permission() {
    let with_wall = |permissions: &str| {
        let project = level();
        let wall = json!({ "components": { "Position2D": { "x": 30 }, "Collider2D": { "size": [4, 900] } } });
        project.write("mods/wall/caffeine.toml", format!("[package]\nname = 'wall'\n[permissions]\n{permissions}"));
        project.write("mods/wall/patch/lab/a.json", json!({ "version": 1, "add": [wall, wall, wall] }).to_string());
        hero(&run_right(&project))
    };
    assert_eq!(with_wall(""), hero(&run_right(&level())));
    assert_mentions(&format!("{:?}", logged()), &["wall: entity", "`bodies` under `[limits.mods]`"]);
    assert_eq!(with_wall("use = 'physics'").x.round(), 22.0);
}
