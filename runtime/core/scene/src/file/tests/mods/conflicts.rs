//! Where patches disagree.

use super::*;

#[test]
fn conflicts_have_both_places() {
    let mut shelf = with_door("");
    shelf.add("a", ALL);
    shelf.add("b", ALL);
    let root = |components: &str| format!(r#""change": {{ ".": {{ "components": {{ {components} }} }} }}"#);
    let (x, hinge) = (root(r#""Position2D": { "x": 5 }"#), r#""remove": ["Hinge"]"#);
    let (pin, gone) = (r#""change": { "Lock/Pin": { "name": "Bolt" } }"#, root(r#""Position2D": null"#));
    for (a, b, expected) in [
        (&*x, &*root(r#""Position2D": { "x": 5.0, "y": 1 }"#), ""),
        (hinge, hinge, ""),
        (&gone, &gone, ""),
        (&x, &root(r#""Position2D": { "x": 6, "z": 1 }"#), ""),
        (
            &x,
            &root(r#""Position2D": { "y": 1, "x": 6 }"#),
            "2:60: `b` sets `Position2D.x` of \"Door\", which `a` sets to another value at ~2:52",
        ),
        (
            &root(r#""game.Life": { "hp": 1 }"#),
            &root(r#""game.Health": { "points": 2 }"#),
            "2:53: `b` sets `game.Health.points` of \"Door\", which `a` sets to another value at ~2:51",
        ),
        (&x, &gone, "2:36: `b` removes `Position2D` of \"Door\", which `a` sets at ~2:36"),
        (&gone, &x, "2:36: `b` sets `Position2D` of \"Door\", which `a` removes at ~2:36"),
        (pin, hinge, "2:12: `b` removes \"Lock/Pin\", which `a` changes at ~2:27"),
        (hinge, pin, "2:13: `b` changes \"Lock/Pin\", which `a` removes at ~2:12"),
        (r#""add": [{ "parent": "Hinge" }]"#, hinge, "2:12: `b` removes an entity, which `a` adds at ~2:9"),
        (
            r#""resources": { "Focus": { "zoom": 1, "on": "Door" } }"#,
            r#""resources": { "Focus": { "zoom": 2, "on": "." } }"#,
            "2:27: `b` sets `Focus.zoom`, which `a` sets to another value at ~2:27",
        ),
    ] {
        shelf.patch("a", "door.json", a).patch("b", "door.json", b);
        let (library, world) = (shelf.library(), shelf.world());
        let draft = Arc::new(Draft::read(&library, &"door.json".parse().unwrap()).unwrap());
        let found =
            crate::conflicts(&draft, Use::Prefab, world.types(), &Assets::new(library, JobPool::new(0))).unwrap();
        assert!(found.iter().all(|conflict| conflict.mods == ["a", "b"]));
        let found: String = found.iter().map(|conflict| shelf.short(&conflict.problem)).collect();
        assert_eq!(found.replace("b/patch/game/door.json:", "").replace("a/patch/game/door.json:", "~"), expected);
    }
}
