//! What a mod brings is bounded before it takes memory.

use super::*;

fn instances(path: &str, count: usize) -> String {
    format!("{{ \"prefab\": \"{path}\" }},").repeat(count)
}

fn additions(count: usize) -> String {
    format!("\"add\": [{}]", "{},".repeat(count))
}

fn limited(limits: &str) -> Shelf {
    let mut shelf = Shelf::new(&format!("[limits.mods]\n{limits}"));
    shelf.scene("game/coin.json", "{}").scene("game/s.json", &instances("coin.json", 10));
    shelf.add("a", ALL);
    shelf.add("b", ALL);
    shelf
}

#[track_caller]
fn assert_passes(found: &str, key: &str) {
    assert!(found.contains("the mod `a` would") && found.contains(&format!("with `{key}` under")), "{found}");
}

#[test]
fn entities_count_over_all_patches_and_instances() {
    let shelf = limited("entities = 100");
    shelf.patch("b", "coin.json", &additions(10)).patch("a", "coin.json", &additions(9));
    assert_eq!(shelf.patch("a", "s.json", &additions(10)).level().whole().world.entity_count(), 210);
    for (body, count) in [(additions(11), 200), (format!("\"add\": [{}]", instances("game:coin.json", 1)), 200)] {
        let opened = shelf.patch("a", "s.json", &body).level();
        opened.assert_left_out(&["a/patch/game/s.json:2:9: the mod "]);
        assert_eq!(opened.world.entity_count(), count);
    }
    let opened = shelf.patch("a", "s.json", "").patch("a", "coin.json", &additions(11)).level();
    assert_passes(&opened.left_out.concat(), "entities");
    assert_eq!(opened.world.entity_count(), 110);
}

#[test]
fn nested_prefabs_are_refused_before_they_are_built() {
    let shelf = limited("");
    shelf.scene("a/0.json", "{}");
    (1..=3)
        .for_each(|level| _ = shelf.scene(&format!("a/{level}.json"), &instances(&format!("{}.json", level - 1), 150)));
    let peak = |act: &dyn Fn()| allocation_counter::measure(act).bytes_max;
    assert!(peak(&|| assert_passes(&shelf.open("a:3.json").err().unwrap(), "entities")) < 1 << 20);
    shelf.patch("a", "s.json", &format!("\"add\": [{}]", instances("3.json", 1)));
    assert!(peak(&|| assert_passes(&shelf.level().left_out.concat(), "entities")) < 1 << 20);

    // Each file is small, and the patch of the one multiplies the other.
    shelf.scene("game/gem.json", "{}").scene("a/gems.json", &instances("game:gem.json", 5000));
    shelf.patch("a", "gem.json", &additions(5000));
    shelf.patch("a", "s.json", &format!("\"add\": [{}]", instances("gems.json", 1)));
    assert!(peak(&|| assert_passes(&shelf.level().left_out.concat(), "data_mb")) < 4 << 20);
}

#[test]
fn components_on_others_entities_count_as_data() {
    let shelf = limited("data_mb = 1");
    shelf.patch("a", "coin.json", r#""change": { ".": { "components": { "AssetRef": {} } } }"#).level().whole();
    let opened = shelf.scene("game/s.json", &instances("coin.json", 10_000)).level();
    assert_passes(&opened.left_out.concat(), "data_mb");
    assert_eq!(opened.blueprint.template.bytes(), 0);
}

#[test]
fn sets_of_components_count() {
    let shelf = limited("archetypes = 2");
    let entities = ["Player", "Enemy", "Thing"].map(|name| format!("{{ \"components\": {{ \"{name}\": {{}} }} }},"));
    shelf.patch("a", "s.json", &format!("\"add\": [{}]", entities[..2].concat())).level().whole();
    shelf.patch("a", "coin.json", r#""change": { ".": { "components": { "Thing": {} } } }"#);
    assert_passes(&shelf.level().left_out.concat(), "archetypes");
    assert_passes(&shelf.scene("a/s.json", &entities.concat()).open("a:s.json").err().unwrap(), "archetypes");
}

#[test]
fn files_count_together_whoever_wrote_them() {
    let shelf = limited("file_mb = 1\nfiles = 6");
    let padding = " ".repeat(600_000);
    shelf.patch("a", "s.json", &padding).patch("b", "s.json", &padding).level().whole();
    assert_passes(&shelf.patch("a", "coin.json", &padding).level().left_out.concat(), "file_mb");
    shelf.scene("game/large.json", &format!("{{}}{padding}")).patch(
        "a",
        "coin.json",
        r#""add": [{ "prefab": "game:large.json" }]"#,
    );
    assert_passes(&shelf.level().left_out.concat(), "file_mb");

    (0..6).for_each(|number| _ = shelf.scene(&format!("a/{number}.json"), "{}"));
    shelf.scene("a/s.json", &String::from_iter((0..6).map(|number| instances(&format!("{number}.json"), 1))));
    assert_passes(&shelf.open("a:s.json").err().unwrap(), "files");
    let art = |number| format!(r#"{{ "components": {{ "Thing": {{ "art": "{number}.png" }} }} }},"#);
    let problem = shelf.scene("a/s.json", &String::from_iter((0..7).map(art))).open("a:s.json").err().unwrap();
    assert!(problem.contains("a mod names at most 6 assets"), "{problem}");
}

#[test]
fn a_patch_cannot_make_the_games_prefabs_nest_too_deep() {
    let shelf = limited("");
    for level in 1..=15 {
        shelf.scene(
            &format!("game/{level}.json"),
            &instances(&if level == 1 { "coin.json".into() } else { format!("{}.json", level - 1) }, 1),
        );
    }
    shelf.scene("game/s.json", &(instances("coin.json", 1) + &instances("15.json", 1))).scene("a/hat.json", "{}");
    let opened = shelf.patch("a", "coin.json", r#""add": [{ "prefab": "hat.json" }]"#).level();
    opened.assert_left_out(&["a/patch/game/coin.json:2:11: with those that it adds, prefabs would nest more than 16"]);
}

/// The bytes that are allocated stand in for time.
#[test]
fn bad_patches_do_not_each_cost_another_bake() {
    let mut shelf = limited("");
    shelf.write("game/caffeine.toml", "[package]\nname = 'game'\n[game]\nmods = { deny = ['write:Player'] }");
    shelf.scene("game/coin.json", r#"{}, { "id": "shine" }"#);
    let guarded = r#"{ "prefab": "coin.json", "overrides": { "shine": { "Player": {}, "AssetRef": {} } } },"#;
    shelf.scene("game/s.json", &guarded.repeat(20_000));
    let cost = |shelf: &Shelf, bad| {
        let library = shelf.library();
        let bake = || shelf.bake(&library, "s.json", Use::Scene, Terms::default()).unwrap().left_out.len();
        allocation_counter::measure(|| assert_eq!(bake(), bad)).bytes_total
    };
    let plain = cost(&shelf, 0);
    for name in (0..100).map(|number| format!("m{number}")) {
        shelf.add(&name, ALL).patch(&name, "s.json", r#""add": [{}], "remove": ["Nothing"]"#);
        shelf.patch(&name, "coin.json", r#""remove": ["shine"]"#);
    }
    let with_bad = cost(&shelf, 200);
    assert!(with_bad < 20 * plain, "{with_bad} against {plain}");
}

#[test]
fn a_world_keeps_only_so_much_for_a_mod() {
    let shelf = limited("file_mb = 1\ndata_mb = 1");
    let padding = " ".repeat(900_000);
    for name in (0..6).map(|number| format!("{number}.json")) {
        shelf.scene(&format!("game/{name}"), "{}").patch("a", &name, &(additions(1) + &padding));
        shelf.patch("b", &name, &additions(2)).scene(&format!("b/{name}"), &format!("{{}}{padding}"));
    }
    let (library, world, prefabs) = (shelf.library(), shelf.world(), crate::Prefabs::default());
    let assets = Assets::new(library.clone(), JobPool::new(0));
    let len = |path: String| {
        let path = PackagePath::qualified(&path).unwrap();
        prefabs.get(&path, &Terms::default(), &library, world.types(), &assets).unwrap().template.len()
    };
    assert!((0..6).map(|number| len(format!("{number}.json"))).eq([4, 4, 4, 3, 3, 3]));
    assert!((0..6).all(|number| len(format!("b:{number}.json")) == 1));
    assert_eq!(prefabs.drafts().len(), 6 + 3);
}
