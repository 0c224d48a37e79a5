//! Parents, children and prefabs.

use caffeine_sdk::prelude::*;

fn named(name: &str) -> Entity {
    find(name).unwrap_or_default()
}

fn name(entity: Entity) -> String {
    entity.get::<Name>().unwrap_or_default().value.to_string()
}

fn place(entity: Entity) -> String {
    entity
        .world_transform()
        .position()
        .round()
        .as_ivec2()
        .to_string()
}

pub fn obey(words: &[&str]) -> Option<String> {
    let refusal = |result: Result<(), String>| result.err().unwrap_or_default();
    Some(match *words {
        ["parent", child, parent] => refusal(named(child).set_parent(named(parent))),
        ["pick", child, parent] => refusal(named(child).set_parent_in_place(named(parent))),
        ["insert", child, parent] => {
            named(child).insert(Parent::of(named(parent)));
            String::new()
        }
        ["children", parent] => format!(
            "{:?}",
            named(parent)
                .children()
                .into_iter()
                .map(name)
                .collect::<Vec<_>>()
        ),
        ["place", entity] => place(named(entity)),
        ["alive", entity] => named(entity).is_alive().to_string(),
        ["despawn", entity] => {
            named(entity).despawn();
            String::new()
        }
        ["chain", length] => {
            let link = |parent, _| spawn((Position2D::new(1.0, 0.0), Parent::of(parent)));
            let leaf = (0..length.parse().unwrap()).fold(spawn(Name::from("Root")), link);
            leaf.insert(Name::from("Leaf"));
            place(leaf)
        }
        ["prefab", path, x, part] => match scenes::try_spawn_prefab(path) {
            Ok(root) => {
                root.update(|position: &mut Position2D| position.x = x.parse().unwrap());
                format!("{} {:?}", name(root), root.find_below(part).map(place))
            }
            Err(error) => error,
        },
        _ => return None,
    })
}
