//! Files that are edited while the game runs.

use super::*;
use crate::{Enemy, Patch, Patched, Player};
use fastrand::Rng;

struct Live {
    world: World,
    template: Template,
    ids: Vec<Entity>,
}

const COIN: &str =
    r#"{ "name": "Coin", "components": { "Position2D": {}, "Thing": { "target": "Glow" } } }, { "name": "Glow" }"#;

impl Live {
    fn new(mut world: World, file: impl AsRef<[u8]>) -> Self {
        let template = bake(&world, file, &[("coin", &scene(COIN))]).unwrap();
        Self { ids: template.spawn(&mut world).unwrap(), world, template }
    }

    fn edit(&mut self, file: impl AsRef<[u8]>, coin: &str) -> [usize; 3] {
        let new = bake(&self.world, file, &[("coin", &scene(coin))]).unwrap();
        let patch = Patch::between(&self.template, &new, self.world.types());
        let Patched { added, removed, changed } = patch.apply(&mut self.world, &mut self.ids, true);
        self.world.validate();
        assert_eq!(self.ids.len(), new.len());
        self.template = new;
        [added, removed, changed]
    }
}

#[test]
fn only_what_the_author_changed_is_touched() {
    let file = |zoom, big, more| {
        let hero = format!(
            r#"{{ "name": "Hero", "components": {{ "Position2D": {{ "x": 1 }}, "Thing": {{ "big": {big} }}, {more} }} }}"#
        );
        format!(
            r#"{{ "version": 1, "resources": {{ "Focus": {{ "zoom": {zoom}, "on": "Hero" }} }}, "entities": [{hero}] }}"#
        )
    };
    let mut live = Live::new(world(), file(1, 1, r#""Player": {}"#));
    let hero = live.ids[0];
    live.world.get_mut::<Position2D>(hero).unwrap().x = 99.0;
    live.world.get_mut::<Thing>(hero).unwrap().pair = [3, 4];
    live.world.resource_mut::<Focus>().on = Entity::NONE;
    assert_eq!(live.edit(file(1, 1, r#""Player": {}"#), ""), [0, 0, 0]);
    assert_eq!(live.edit(file(2, 5, r#""Enemy": {}"#), ""), [0, 0, 2]);
    assert_eq!(live.world.get(hero), Some(&Thing { big: 5, pair: [3, 4], ..Thing::default() }));
    assert_eq!(live.world.get::<Position2D>(hero).unwrap().x, 99.0);
    assert_eq!((live.world.has::<Player>(hero), live.world.has::<Enemy>(hero)), (false, true));
    assert_eq!(live.world.resource::<Focus>(), &Focus { on: Entity::NONE, zoom: 2.0 });
    live.world.remove::<Thing>(hero);
    assert_eq!(live.edit(file(2, 6, r#""Enemy": {}"#), ""), [0, 0, 0]);
}

fn coins(places: &[i32]) -> Vec<u8> {
    let coin = |x| format!(r#"{{ "prefab": "coin", "components": {{ "Position2D": {{ "x": {x} }} }} }},"#);
    scene(&places.iter().map(coin).collect::<String>())
}

#[test]
fn collected_coins_stay_collected() {
    let mut places: Vec<_> = (0..100).map(|index| index * 10).collect();
    let mut live = Live::new(world(), coins(&places));
    live.ids.iter().step_by(4).for_each(|&coin| _ = live.world.despawn(coin));
    let mut expected = live.ids.clone();

    places.insert(50, -1);
    assert_eq!(live.edit(coins(&places), COIN), [2, 0, 0]);
    expected.splice(100..100, live.ids[100..102].to_vec());
    assert_eq!(live.ids, expected);
    assert_eq!(live.world.get::<Thing>(live.ids[100]).unwrap().target, live.ids[101]);

    places[1] = 7;
    places.swap(2, 90);
    assert_eq!(live.edit(coins(&places), COIN), [0, 0, 1]);
    (0..2).for_each(|inner| expected.swap(4 + inner, 180 + inner));
    assert_eq!(live.ids, expected);

    // Every coin changes and one is deleted, at once.
    places.remove(3);
    expected.drain(6..8);
    let brighter = COIN.replace(r#""target""#, r#""big": 1, "target""#);
    assert_eq!(live.edit(coins(&places), &brighter), [0, 2, 50]);
    assert_eq!(live.ids, expected);
    assert_eq!(live.edit(coins(&places), &format!("{brighter}, {{}}")), [50, 0, 0]);
}

#[test]
fn parents_and_references_follow() {
    let a = r#"{ "name": "A", "parent": "Box" }, { "name": "B", "parent": "A", "components": { "Thing": { "target": "Box" } } }"#;
    let mut live =
        Live::new(world(), scene(&format!(r#"{{ "name": "Box", "components": {{ "Enemy": {{}} }} }}, {a}"#)));
    let [_, a, b] = live.ids[..] else { panic!("there are three") };
    let new = r#"{ "name": "A", "parent": "New" }, { "name": "New", "parent": "B" },
        { "name": "B", "components": { "Thing": { "target": "New" } } }"#;
    assert_eq!(live.edit(scene(new), ""), [1, 1, 2]);
    let new = live.ids[1];
    assert_eq!([a, new, b].map(|entity| live.world.parent(entity)), [Some(new), Some(b), None]);
    assert_eq!(live.world.get::<Thing>(b).unwrap().target, new);
}

#[test]
fn a_rename_or_a_new_group_keeps_the_entity_and_a_replacement_does_not() {
    let one = |keys: &str, x| format!(r#"{{ {keys} "components": {{ "Position2D": {{ "x": {x} }} }} }}"#);
    for (old, new, counts) in [
        (one(r#""name": "Orc","#, 1), one(r#""name": "Ogre","#, 1), [0, 0, 1]),
        (one(r#""name": "Orc","#, 1), one(r#""name": "Ogre","#, 2), [1, 1, 0]),
        (one("", 1), one(r#""name": "Ogre","#, 2), [0, 0, 1]),
        (one("", 1), r#"{ "components": { "Enemy": {} } }"#.into(), [1, 1, 0]),
        (
            format!("{}, {}", one("", 1), one("", 2)),
            format!(r#"{{ "id": "g" }}, {}, {}"#, one(r#""parent": "g","#, 1), one(r#""parent": "g","#, 2)),
            [1, 0, 2],
        ),
    ] {
        assert_eq!(Live::new(world(), scene(&old)).edit(scene(&new), ""), counts, "{new}");
    }
}

#[test]
fn one_patch_serves_every_instance_and_keeps_its_root() {
    let mut world = world();
    let [old, new] =
        [COIN, r#"{ "name": "Gem", "components": { "Enemy": {} } }, { "name": "Glow" }, { "name": "Ray" }"#]
            .map(|text| open(scene(text), &[]).unwrap().bake_prefab(world.types(), &handle).unwrap());
    let patch = Patch::between(&old, &new, world.types());
    for _ in 0..3 {
        let before = old.spawn(&mut world).unwrap();
        let mut ids = before.clone();
        assert_eq!(patch.apply(&mut world, &mut ids, false), Patched { added: 1, removed: 0, changed: 1 });
        assert_eq!((&ids[..2], world.children(ids[0])), (&before[..], ids[1..].to_vec()));
    }
}

#[test]
fn the_old_version_may_be_from_before_a_swap() {
    let inner = |a| Kind::Record([Field::new("a", a, 0), Field::new("b", Kind::U8, 0)].into_iter().collect());
    let file = |b| scene(&format!(r#"{{ "components": {{ "C": {{ "inner": {{ "a": 1, "b": {b} }} }} }} }}"#));
    let mut live = Live::new(world_of(&[("C", Role::Component, &[("inner", inner(Kind::U8))])]), file(2));
    live.world.insert_bytes(live.ids[0], live.world.types().find("C").unwrap(), &[50, 60]);
    let wider = world_of(&[("D<C", Role::Component, &[("new", Kind::U32), ("inner", inner(Kind::U16))])]);
    drop(live.world.migrate(&[wider.types()[wider.types().find("D").unwrap()].shape.clone()]).unwrap());
    assert_eq!(live.edit(file(3), ""), [0, 0, 1]);
    assert_eq!(live.world.get_json(live.ids[0], "D"), Some(json!({ "new": 7, "inner": { "a": 50, "b": 3 } })));
}

#[test]
fn an_untouched_world_becomes_what_the_new_version_would_spawn() {
    for seed in 0..200 {
        let (mut source, mut rng) = (worlds::stirred(seed, 100), Rng::with_seed(!seed));
        let file = |source: &World| Template::capture(source, &[], &path_of).to_caf();
        let mut live = Live::new(worlds::blank(seed, 1), file(&source));
        for _ in 0..3 {
            (0..rng.usize(..40)).for_each(|_| worlds::stir(&mut source, &mut rng));
            live.edit(file(&source), "");
            assert_eq!(live.world.entity_count(), live.ids.len(), "{seed}");
            assert_eq!(worlds::describe_in(&live.world, &live.ids), worlds::describe(&source), "{seed}");
        }
    }
}
