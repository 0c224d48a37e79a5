//! Copying between two schemas.

use super::random::Change;
use super::*;
use crate::{Conversion, Plan};
use Kind::{F32, F64, I8, I32, I64, Text, U8, U16, U32, U64};
use caffeine_schema::{Data, List, Record};
use fastrand::Rng;
use serde_json::json;

fn converted(source: &Shape, target: &Shape, conversion: Conversion, value: &[u8]) -> Value {
    let mut result = target.default_value().to_vec();
    Plan::new(source, target, conversion).unwrap().apply(value, &mut result);
    target.write_json(&result, &())
}

#[test]
fn equal_layouts_are_one_copy_and_others_give_the_same_values() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..500 {
        let shape = random::shape(&mut rng, Role::Component);
        let (moved, value) = (random::changed(&mut rng, &shape, Change::None), random::value(&mut rng, &shape));
        for conversion in [Conversion::Read, Conversion::Write, Conversion::Migrate, Conversion::Revert] {
            assert!(Plan::new(&shape, &shape, conversion).unwrap().is_copy());
            assert_eq!(converted(&shape, &moved, conversion, &value), shape.write_json(&value, &()));
        }
    }
}

#[test]
fn writing_back_an_unchanged_view_loses_nothing() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..1000 {
        let shape = random::shape(&mut rng, Role::Component);
        let (view, mut value) = (random::changed(&mut rng, &shape, Change::View), random::value(&mut rng, &shape));
        let (before, mut seen) = (shape.write_json(&value, &()), random::noise(&mut rng, view.size()));
        let read = if rng.bool() { Conversion::Read } else { Conversion::ReadNative };
        Plan::new(&shape, &view, read).unwrap().apply(&value, &mut seen);
        Plan::new(&view, &shape, Conversion::Write).unwrap().apply(&seen, &mut value);
        assert_eq!(shape.write_json(&value, &()), before);
    }
}

#[test]
fn a_view_writes_only_what_it_names() {
    let stored = component(&[("speed<pace", U32), ("mood", cases("calm cross wild")), ("hidden", U8)]);
    let view = component(&[("pace", U32), ("mood", cases("cross calm"))]);
    let write = Plan::new(&view, &stored, Conversion::Write).unwrap();
    for (was, written, is) in [("wild", 0, "wild"), ("wild", 1, "calm"), ("calm", 0, "cross"), ("calm", 9, "cross")] {
        let mut value = bytes(&stored, &json!({"mood": was, "hidden": 3}));
        write.apply(&[7, 0, 0, 0, written, 9, 9, 9], &mut value);
        assert_eq!(stored.write_json(&value, &()), json!({"speed": 7, "mood": is, "hidden": 3}));
    }
}

#[test]
fn a_view_with_less_room_sees_the_start_and_leaves_the_rest() {
    let stored = component(&[("bag", list(U8, 5)), ("name", Text(8)), ("keys", array(U8, 3))]);
    let view = component(&[("bag", list(U8, 2)), ("name", Text(2)), ("keys", array(U8, 1))]);
    let whole = json!({"bag": [1, 2, 3, 4], "name": "aéb", "keys": [5, 6, 7]});
    let seen = converted(&stored, &view, Conversion::Read, &bytes(&stored, &whole));
    assert_eq!(seen, json!({"bag": [1, 2], "name": "a", "keys": [5]}));
    for (written, expected) in [
        (seen, whole.clone()),
        (json!({"bag": [9], "name": "z", "keys": [0]}), json!({"bag": [9, 3, 4], "name": "z", "keys": [0, 6, 7]})),
    ] {
        let mut value = bytes(&stored, &whole);
        Plan::new(&view, &stored, Conversion::Write).unwrap().apply(&bytes(&view, &written), &mut value);
        assert_eq!(stored.write_json(&value, &()), expected);
    }
    assert!(Plan::new(&view, &stored, Conversion::Read).is_err());
}

#[test]
fn native_padding_and_unused_items_are_never_copied_out() {
    #[derive(Record, Clone, Copy, Default)]
    #[repr(C)]
    struct Item {
        small: u8,
        large: u16,
    }
    #[derive(Component, Clone, Copy, Default)]
    #[repr(C)]
    struct Native {
        small: u8,
        items: [Item; 2],
        list: List<Item, 2>,
    }
    let mut world = World::new();
    let id = world.register::<Native>();
    let view = Shape::new(Native::schema()).unwrap();
    let (mut stored, mut seen) = ([9; 24], [0; 24]);
    stored[20..].copy_from_slice(&1_u32.to_le_bytes());
    world.types()[id].view(&view).unwrap().0.apply(&stored, &mut seen);
    assert_eq!(seen, [9, 0, 9, 0, 9, 9, 9, 0, 9, 9, 0, 0, 9, 0, 9, 9, 0, 0, 0, 0, 1, 0, 0, 0]);
}

#[test]
fn a_migration_widens_grows_and_renames() {
    for (old, value, new, expected) in [
        (I8, json!(-128), I64, json!(-128)),
        (U32, json!(u32::MAX), F64, json!(4_294_967_295.0)),
        (F32, json!("-inf"), F64, json!("-inf")),
        (Text(2), json!("é"), Text(9), json!("é")),
        (array(U8, 2), json!([1, 2]), array(U16, 3), json!([1, 2, 0])),
        (list(U8, 2), json!([1]), list(U64, 5), json!([1])),
        (cases("a b c"), json!("c"), cases("d<b<c a"), json!("d")),
    ] {
        let (old, new) = (component(&[("x", old), ("gone", U8)]), component(&[("new", U8), ("y<x", new)]));
        let value = bytes(&old, &json!({"x": value, "gone": 1}));
        assert_eq!(converted(&old, &new, Conversion::Migrate, &value), json!({"new": 0, "y": expected}));
    }
}

#[test]
fn a_migration_that_could_lose_a_value_is_refused() {
    let refusal = |old, new| {
        let [old, new] = [old, new].map(|kind| component(&[("r", record(&[("x", kind)]))]));
        Plan::new(&old, &new, Conversion::Migrate).unwrap_err().to_string()
    };
    let numbers =
        [(U16, U8), (I8, U64), (U32, I32), (I32, F32), (U64, F64), (F64, F32), (F32, I64), (Kind::Entity, U64)];
    let others =
        [(Text(3), Text(2)), (array(U8, 3), array(U8, 2)), (list(U8, 3), list(U8, 2)), (Kind::Vec2, Kind::Vec3)];
    for (old, new) in numbers.into_iter().chain(others) {
        let start = format!("`T.r.x`: it changed from {old} to {new}, which cannot hold every old value");
        assert!(refusal(old, new).starts_with(&start), "{start}");
    }
    assert_eq!(
        refusal(cases("a b"), cases("a")),
        "`T.r.x`: its case `b` is gone; keep it, or mark another `renamed_from` it"
    );
}

#[test]
fn a_view_that_does_not_fit_is_refused_both_ways() {
    let stored = component(&[("speed", F32), ("mood", cases("calm"))]);
    for (view, expected) in [
        (component(&[("sped", F32)]), "`T.sped`: the type has no such field; did you mean `speed`?"),
        (component(&[("speed", F64)]), "`T.speed`: it is f32, but is declared here as f64"),
        (component(&[("mood", cases("clam"))]), "`T.mood`: it has no case `clam`; did you mean `calm`?"),
        (component(&[("pace<speed", F32), ("speed", F32)]), "`T.pace`: another field here already stands for `speed`"),
    ] {
        assert_eq!(Plan::new(&stored, &view, Conversion::Read).unwrap_err().to_string(), expected);
        assert_eq!(Plan::new(&view, &stored, Conversion::Write).unwrap_err().to_string(), expected);
    }
}
