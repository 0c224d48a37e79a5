//! Parents, children and prefabs, through the SDK.

use crate::support::{Lab, Project, assert_mentions};
use caffeine::types::{Position2D, WorldTransform};

const KNIGHT: &str = r#"
    { "name": "Knight", "components": { "Position2D": { "x": 100 }, "Scale2D": { "x": 2, "y": 2 } } },
    { "name": "Arm", "parent": "Knight", "components": { "Position2D": { "x": 10 }, "Rotation2D": { "angle": 1.5707964 } } },
    { "name": "Hand", "parent": "Arm", "components": { "Position2D": { "x": 5 } } }"#;

fn knight() -> (Project, Lab) {
    let project = Project::new("director", "");
    let sword = r#"{ "name": "Sword", "components": { "Position2D": { "x": 3, "y": 0 } } }"#;
    let lab = project.scene("a.json", &format!("{KNIGHT}, {sword}")).scene("knight.json", KNIGHT).open();
    (project, lab)
}

fn stored_place(lab: &Lab, name: &str) -> [f32; 2] {
    let entity = lab.world().find(name).unwrap();
    lab.world().get::<WorldTransform>(entity).unwrap().position().round().into()
}

#[test]
fn reparenting_shows_at_once_and_may_keep_the_place() {
    let (_project, mut lab) = knight();
    assert_eq!(lab.ask("parent Sword Hand; place Sword; children Hand"), r#"[120, 16]; ["Sword"]"#);
    assert_eq!(stored_place(&lab, "Sword"), [120.0, 16.0]);
    assert_eq!(lab.ask("pick Sword none; place Sword; children Hand"), "[120, 16]; []");
    assert_eq!(lab.ask("pick Sword Knight; place Sword; children Knight"), r#"[120, 16]; ["Arm", "Sword"]"#);
    let local = *lab.world().get::<Position2D>(lab.world().find("Sword").unwrap()).unwrap();
    assert_eq!(([local.x.round(), local.y.round()], stored_place(&lab, "Sword")), ([10.0, 8.0], [120.0, 16.0]));
}

#[test]
fn a_cycle_is_refused_also_through_the_calls_own_changes() {
    let (_project, mut lab) = knight();
    assert_mentions(&lab.ask("parent Knight Hand"), &["its own ancestor"]);
    assert_mentions(&lab.ask("parent Sword Sword"), &["its own ancestor"]);
    assert_mentions(&lab.ask("parent Sword Hand; parent Knight Sword"), &["its own ancestor"]);
    assert_eq!(lab.ask("parent Hand none; parent Knight Sword; children Sword"), r#"["Knight"]"#);
    lab.attempt("insert Hand Arm");
    assert_mentions(&lab.last_error(), &["its own ancestor"]);
}

#[test]
fn descendants_go_with_their_parent_unless_they_have_left() {
    let (_project, mut lab) = knight();
    let answer = lab.ask("parent Sword Arm; parent Hand none; despawn Knight; alive Arm; alive Sword; alive Hand");
    assert_eq!((answer.as_str(), lab.world().entity_count()), ("false; false; true", 1));
}

#[test]
fn a_guest_makes_and_destroys_a_chain_of_ten_thousand() {
    let (_project, mut lab) = knight();
    assert_eq!(lab.ask("chain 10000"), "[10000, 0]");
    assert_eq!(stored_place(&lab, "Leaf"), [10_000.0, 0.0]);
    assert_mentions(&lab.ask("parent Root Leaf"), &["its own ancestor"]);
    assert_eq!((lab.ask("despawn Root; alive Leaf").as_str(), lab.world().entity_count()), ("false", 4));
}

#[test]
fn a_prefab_can_be_used_in_the_call_that_spawns_it() {
    let (project, mut lab) = knight();
    assert_eq!(lab.ask("prefab knight.json -50 Hand"), r#"Knight Some("[-30, 10]")"#);
    lab.attempt("prefab knight.json 0 Hand; panic");
    assert_eq!(lab.world().entity_count(), 7);

    // What has no parent in the file goes below the root.
    project.scene("two.json", r#"{ "name": "One", "components": { "Position2D": {} } }, { "name": "Two" }"#);
    assert_eq!(lab.ask("prefab two.json 9 Two"), r#"One Some("[9, 0]")"#);

    project.scene("bad.json", r#"{ "components": { "Position2D": { "z": 1 } } }"#).scene("empty.json", "");
    assert_mentions(&lab.ask("prefab bad.json 0 x"), &["bad.json:2:", "`Position2D.z`"]);
    assert_mentions(
        &lab.ask("prefab empty.json 0 x; prefab ../a.json 0 x"),
        &["has no entities", "leaves the package"],
    );
}
