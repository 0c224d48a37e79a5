//! The SDK's short ways to write common systems.

use crate::support::{Lab, Project};
use caffeine::types::Position2D;
use serde_json::{Value, json};

fn tally(lab: &Lab) -> Value {
    serde_json::from_str::<Value>(&lab.dump()).unwrap()["resources"]["lab.Tally"].take()
}

#[test]
fn a_system_waits_for_its_single_and_one_runs_on_the_first_tick_alone() {
    let project = Project::new("handy", "");
    project.scene("hero.json", r#"{ "components": { "Position2D": { "x": 99 } } }"#);
    let mut lab = project.open();
    lab.idle(2);
    lab.ask("hero");
    lab.save("slot").unwrap();
    lab.load("slot").unwrap();
    lab.idle(4);
    let expected = json!({ "first_ticks": 1, "enemies_at_first": 1, "with_hero": 4, "without_hero": 3, "bites": 0, "elsewhere": 0 });
    assert_eq!(tally(&lab), expected);
    let hero = lab.world().get::<Position2D>(lab.world().find("Hero").unwrap()).unwrap();
    assert_eq!((hero.x, hero.y), (14.0, 20.0));
    assert_eq!(lab.ask("old score"), "7");
    lab.change("pause");
    assert_eq!(tally(&lab)["elsewhere"], 101);
}

#[test]
fn two_shots_that_meet_one_enemy_take_it_once() {
    let project = Project::new("handy", "");
    let trigger = |tag| {
        format!(
            r#"{{ "components": {{ "{tag}": {{}}, "Position2D": {{}}, "Collider2D": {{ "is_trigger": true }} }} }}"#
        )
    };
    project.scene("a.json", &["Projectile", "Enemy", "Projectile", "Particle"].map(trigger).join(","));
    let mut lab = project.open();
    lab.idle(1);
    assert_eq!((&tally(&lab)["bites"], lab.world().entity_count()), (&json!(1), 4));
}
