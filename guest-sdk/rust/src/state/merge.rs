//! Fills in the fields that saved state lacks.

use rmpv::Value;
use rmpv::decode::read_value;
use serde::Serialize;

/// The saved bytes, with each missing field of a struct taken from `present`. An entry that a map lacks stays away.
pub(super) fn complete(mut saved: &[u8], present: &impl Serialize) -> Option<Vec<u8>> {
    // With names, a struct and a map look alike. Without, a struct is an array.
    let named = read_value(&mut &rmp_serde::to_vec_named(present).ok()?[..]).ok()?;
    let bare = read_value(&mut &rmp_serde::to_vec(present).ok()?[..]).ok()?;
    let (mut value, mut bytes) = (read_value(&mut saved).ok()?, Vec::new());
    fill(&mut value, named, bare);
    rmpv::encode::write_value(&mut bytes, &value).ok()?;
    Some(bytes)
}

fn fill(saved: &mut Value, named: Value, bare: Value) {
    match (saved, named, bare) {
        (Value::Map(saved), Value::Map(fields), Value::Array(bare)) => {
            for ((name, named), bare) in fields.into_iter().zip(bare) {
                match saved.iter_mut().find(|(key, _)| *key == name) {
                    Some((_, saved)) => fill(saved, named, bare),
                    None => saved.push((name, named)),
                }
            }
        }
        // Items have no identity, so they are matched by place, and only where none can have been removed.
        (Value::Array(saved), Value::Array(named), Value::Array(bare)) if saved.len() >= named.len() => {
            saved.iter_mut().zip(named).zip(bare).for_each(|((saved, named), bare)| fill(saved, named, bare));
        }
        (Value::Map(saved), Value::Map(named), Value::Map(bare)) => {
            let mut present: std::collections::BTreeMap<_, _> =
                named.into_iter().zip(bare).map(|((key, named), (_, bare))| (key.to_string(), (named, bare))).collect();
            for (key, saved) in saved {
                if let Some((named, bare)) = present.remove(&key.to_string()) {
                    fill(saved, named, bare);
                }
            }
        }
        _ => {}
    }
}
