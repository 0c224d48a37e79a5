//! Schemas that break the rules.

use super::*;
use crate::{Conversion, Plan};
use fastrand::Rng;

#[test]
fn each_broken_rule_names_its_field() {
    let many: String = (0..257).map(|case| format!("c{case} ")).collect();
    let deep = (0..8).fold(Kind::U8, |kind, _| array(kind, 1));
    let no_item = "`T.x`: an array or list needs room for an item that has a size";
    for (kind, expected) in [
        (cases(""), "`T.x`: an enum needs a case"),
        (cases("a a"), "`T.x`: it has two cases named `a`"),
        (cases(&many), "`T.x`: it has 257 cases, and the limit is 256"),
        (cases(&"a<".repeat(17)), "`T.x`: `a` has more than 16 earlier names"),
        (deep, "`T.x`: types nest at most 8 deep"),
        (array(Kind::U8, 0), no_item),
        (list(record(&[]), usize::MAX), no_item),
        (Kind::Text(0), "`T.x`: a field needs room for at least one byte"),
        (record(&[("y", record(&[]))]), "`T.x.y`: a field needs room for at least one byte"),
        (Kind::Text(usize::MAX), "`T.x`: it ends past the type's 64 bytes"),
        (array(Kind::U64, 1 << 61), "`T.x`: it ends past the type's 64 bytes"),
        (list(list(Kind::U8, usize::MAX), usize::MAX), "`T.x`: it ends past the type's 64 bytes"),
        (record(&[("y", Kind::U8), ("y", Kind::U8)]), "`T.x`: it has two fields named `y`"),
        (record(&[("a b", Kind::U8)]), "`T.x`: \"a b\" is not a name: use 1 to 128 letters, digits and underscores"),
    ] {
        let mut schema = schema("T", Role::Component, &[("x", kind)]);
        schema.layout.size = 64;
        assert_eq!(Shape::new(schema).unwrap_err().to_string(), expected);
    }
}

#[test]
fn bad_sizes_offsets_and_defaults_are_refused() {
    let refusal = |edit: fn(&mut Schema)| {
        let mut schema = schema("T", Role::Event, &[("x", Kind::U32), ("y", Kind::U8)]);
        edit(&mut schema);
        Shape::new(schema).unwrap_err().to_string()
    };
    assert!(refusal(|s| s.layout.size = 16385).starts_with("`T`: it is 16385 bytes, and the limit"));
    assert!(refusal(|s| (s.role, s.layout.size) = (Role::Resource, usize::MAX)).ends_with("is 4194304"));
    assert_eq!(refusal(|s| s.layout.fields[1].offset = 3), "`T.y`: it overlaps another field");
    assert_eq!(refusal(|s| s.layout.fields[1].offset = usize::MAX), "`T.y`: it ends past the type's 8 bytes");
    assert_eq!(refusal(|s| s.renamed_from = vec!["U".into(); 17]), "`T`: it has more than 16 earlier names");
    assert_eq!(
        refusal(|s| s.layout.fields[1].default = 256.into()),
        "`T.y`: bad default: expected a whole number from 0 to 255, found 256"
    );
}

fn corrupt(rng: &mut Rng, json: &mut Value) {
    match json {
        Value::Number(_) if rng.u8(..12) == 0 => {
            *json = [0, 1, 3, 64, 1 << 32, 1 << 63, u64::MAX][rng.usize(..7)].into()
        }
        Value::Array(items) => items.iter_mut().for_each(|item| corrupt(rng, item)),
        Value::Object(entries) => entries.values_mut().for_each(|item| corrupt(rng, item)),
        _ => {}
    }
}

#[test]
fn a_corrupted_schema_is_refused_or_safe_to_use() {
    let (mut rng, mut accepted) = (Rng::with_seed(4), 0);
    for _ in 0..2000 {
        let good = random::shape(&mut rng, Role::Component);
        let mut json = serde_json::to_value(good.schema()).unwrap();
        corrupt(&mut rng, &mut json);
        let Ok(shape) = Shape::new(serde_json::from_value(json).unwrap()) else { continue };
        accepted += 1;
        assert!(shape.write_json(&random::value(&mut rng, &shape), &()).is_object());
        for conversion in [Conversion::Read, Conversion::Write, Conversion::Migrate, Conversion::Revert] {
            for (source, target) in [(&*good, &shape), (&shape, &*good)] {
                if let Ok(plan) = Plan::new(source, target, conversion) {
                    plan.apply(
                        &random::noise(&mut rng, source.size() * 2),
                        &mut random::noise(&mut rng, target.size() * 2),
                    );
                }
            }
        }
    }
    assert!((200..1800).contains(&accepted), "{accepted}");
}
