//! Random patches, against a model and against the rules that hold for any.

use super::*;
use fastrand::Rng;
use serde_json::json;

#[derive(Clone)]
struct Node {
    name: String,
    parent: Option<String>,
    owner: Option<String>,
    /// Its `Position2D`.
    place: Option<[f32; 2]>,
}

/// Makes a patch of one deed, and does that to the model. The model is of no use if it returns `false` too.
fn random_patch(rng: &mut Rng, model: &mut Vec<Node>, owner: &str, names: &[String]) -> (Value, bool) {
    let [name, other] = [(); 2].map(|()| rng.choice(names).unwrap().clone());
    let find = |model: &[Node], name: &str| model.iter().position(|node| node.name == name);
    let is_within = |model: &[Node], start: &str, top: &str| {
        std::iter::successors(Some(start.to_owned()), |name| model[find(model, name)?].parent.clone())
            .any(|name| name == top)
    };
    let (found, value) = (find(model, &name), f32::from(rng.u8(..)));
    match rng.u8(..4) {
        0 => {
            let axis = rng.usize(..2);
            found.inspect(|&index| model[index].place.get_or_insert_default()[axis] = value);
            let field = ["x", "y"][axis];
            (json!({ "change": { name: { "components": { "Position2D": { field: value } } } } }), found.is_some())
        }
        1 => {
            let is_good = found.and(find(model, &other)).is_some() && !is_within(model, &other, &name);
            found.inspect(|&index| model[index].parent = Some(other.clone()));
            (json!({ "change": { name: { "parent": other } } }), is_good)
        }
        2 => {
            model.push(Node { name: owner.into(), parent: Some(name.clone()), owner: Some(owner.into()), place: None });
            (json!({ "add": [{ "name": owner, "parent": name }] }), found.is_some())
        }
        _ => {
            let before = model.clone();
            model.retain(|node| !is_within(&before, &node.name, &name));
            (json!({ "remove": [name] }), true)
        }
    }
}

#[test]
fn patches_do_what_the_model_does() {
    for seed in 0..60 {
        let (mut rng, mut shelf, mut model) = (Rng::with_seed(seed), Shelf::new(""), Vec::new());
        for index in 0..12 {
            let parent = (index > 0 && rng.bool()).then(|| format!("e{}", rng.usize(..index)));
            model.push(Node { name: format!("e{index}"), parent, owner: None, place: None });
        }
        let entities: Vec<_> = model.iter().map(|node| json!({ "name": node.name, "parent": node.parent })).collect();
        shelf.write("game/s.json", json!({ "version": 1, "entities": entities }).to_string());
        let (mut names, mut bad): (Vec<_>, _) = (model.iter().map(|node| node.name.clone()).collect(), Vec::new());
        for owner in (0..10).map(|index| format!("m{index}")) {
            let mut next = model.clone();
            let (mut patch, is_good) = random_patch(&mut rng, &mut next, &owner, &names);
            patch["version"] = 1.into();
            shelf.add(&owner, ALL).write(&format!("{owner}/patch/game/s.json"), patch.to_string());
            names.extend((is_good && next.len() > model.len()).then(|| owner.clone()));
            if is_good { model = next } else { bad.push(owner) }
        }
        let opened = shelf.level();
        assert!(opened.blueprint.left_out.iter().map(|(name, _)| name).eq(&bad), "{seed}: {:?}", opened.left_out);
        let part = |sign, name: &Option<String>| name.as_ref().map(|name| format!("{sign}{name}")).unwrap_or_default();
        let tree =
            model.iter().map(|node| format!("{}{}{}", node.name, part('<', &node.parent), part('@', &node.owner)));
        assert_eq!(opened.tree(), tree.collect::<Vec<_>>().join(" "), "{seed}");
        for Node { name, place, .. } in &model {
            assert_eq!(opened.get(name)["Position2D"], json!(place.map(|[x, y]| json!({ "x": x, "y": y }))), "{seed}");
        }
    }
}

fn wild_patch(rng: &mut Rng) -> String {
    let references =
        [".", ".", "Hinge", "Lock", "Pin", "Lock/Pin", "Front", "Front/Hinge", "Front/Lock", "./Pin", "New", "Hero"];
    let reference = |rng: &mut Rng| json!(rng.choice(references));
    let components = |rng: &mut Rng| match rng.u8(..9) {
        0 => json!({ "Parent": { "parent": reference(rng) } }),
        1 => json!({ "Thing": { "target": reference(rng), "art": "a.png" } }),
        2 => json!({ rng.choice(["Parent", "Enemy", "Position2D", "Name", "a.mod.Owned"]).unwrap(): null }),
        3 => json!({ "AssetRef": { "path": "a.json" } }),
        _ => json!({ rng.choice(["Destroy", "Player", "Disabled", "Position2D", "game.Health"]).unwrap(): {} }),
    };
    let mut patch = json!({ "version": 1 });
    for _ in 0..rng.u8(1..3) {
        let (key, prefab) = (rng.choice(references).unwrap(), rng.choice(["game:lock.json", "game:door.json"]));
        match rng.u8(..7) {
            0 => patch["change"][key]["parent"] = reference(rng),
            1 | 2 => patch["change"][key]["components"] = components(rng),
            3 => patch["remove"] = json!([key]),
            4 => patch["add"] = json!([{ "name": "New", "components": components(rng) }]),
            5 => patch["add"] = json!([{ "prefab": prefab, "parent": reference(rng), "components": components(rng) }]),
            _ => patch["resources"] = json!({ "Focus": { "on": reference(rng) } }),
        }
    }
    let mut text = patch.to_string();
    if rng.u8(..10) == 0 {
        text.remove(rng.usize(..text.len()));
    }
    text
}

#[test]
fn no_patch_breaks_a_scene_or_touches_what_is_guarded_and_one_that_is_left_out_leaves_no_trace() {
    let (mut applied, mut left_out) = (0, 0);
    for seed in 0..300 {
        let (mut rng, mut shelf) = (Rng::with_seed(seed), with_door("mods = { deny = ['write:game.Health'] }"));
        shelf.scene(
            "game/s.json",
            r#"{ "name": "Front", "prefab": "door.json", "components": { "Enemy": null },
                 "overrides": { "Hinge": { "Parent": { "parent": "./Lock/Pin" } }, "Lock": { "Parent": { "parent": "." } } } },
               { "name": "Back", "prefab": "door.json" },
               { "name": "Hero", "parent": "Back/Hinge", "components": { "game.Health": { "points": 3 } } }"#,
        );
        for name in ["a", "b", "c"] {
            shelf.add(name, ALL);
            for target in ["s.json", "door.json", "lock.json"] {
                shelf.write(&format!("{name}/patch/game/{target}"), wild_patch(&mut rng));
            }
        }
        let mut opened = shelf.level();
        let (dump, world) = (opened.dump(), &mut opened.world);
        let health = world.types().find("game.Health").unwrap();
        let [hero] = world.entities_where(|types| types.contains(&health))[..] else { panic!("{seed}: {dump}") };
        let above =
            std::iter::successors(Some(hero), |&entity| Some(world.get::<caffeine_ecs::Parent>(entity)?.parent));
        let doomed: Vec<_> = above.map(|entity| world.get::<caffeine_ecs::Destroy>(entity).is_some()).collect();
        assert_eq!((world.get_bytes(hero, health), &doomed[..]), (Some(&[3][..]), &[false; 3][..]), "{seed}");
        assert!(opened.tree().split(' ').all(|entity| entity.matches('@').count() <= 1), "{seed}");

        for (_, problem) in &opened.blueprint.left_out {
            let culprit = problem.message.rsplit_once("used at ").map_or(&*problem.file, |(_, place)| place);
            std::fs::remove_file(&culprit[..culprit.find(".json").unwrap() + 5]).unwrap();
        }
        (applied, left_out) = (applied + 9 - opened.left_out.len(), left_out + opened.left_out.len());
        assert_eq!(shelf.level().whole().dump(), dump, "{seed}");
    }
    assert!(applied > 300 && left_out > 300, "{applied} {left_out}");
}
