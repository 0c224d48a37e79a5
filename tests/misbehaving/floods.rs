//! Mods that would use up the machine, or the player's terminal.

use super::Trial;
use caffeine::Image;
use caffeine::glam::UVec2;
use caffeine_package::ModLimits;

fn quota() -> ModLimits {
    ModLimits::default()
}

cases! {
    deep_recursion: |trial| trial.fails(&["out of stack"]);
    memory_growth: |trial| trial.using_mb(quota().memory_mb).exceeds("memory_mb");
    table_growth: |trial| trial.using_mb(quota().memory_mb).exceeds("memory_mb");
    many_memories: |trial| trial.exceeds("memories");
    spawn_flood: |trial| trial.using_mb(quota().data_mb).exceeds("entities");
    // Pages grow by doubling, disabling the mod moves its entities to others, and the dump copies them.
    component_flood: |trial| trial.using_mb(4 * quota().data_mb).exceeds("data_mb");
    archetype_flood: |trial| trial.exceeds("archetypes");
    draw_flood: |trial| trial.exceeds("shapes");
    event_flood: |trial| trial.exceeds("events");
    animation_flood: animations;
    machine_flood: |trial| trial.fails(&["at most 256 machines"]);
    blend_cycle: |trial| trial.fails(&["a blend cannot contain itself"]);
    huge_model: |trial| trial.run().says(&["huge.gltf", &ModLimits::cure("asset_mb")]).has_status("on");
    skeleton_flood: skeletons;
    map_flood: |trial| trial.run().says(&["over 64 tile maps"]);
    tile_flood: |trial| trial.using_mb(quota().data_mb).exceeds("data_mb");
    model_flood: panes;
    sound_flood: sounds;
    ui_text_flood: texts;
    log_flood: logs;
    store_flood: |trial| trial.exceeds("store_kb");
    state_flood: |trial| trial.using_mb(quota().memory_mb).exceeds("state_mb");
    asset_flood: assets;
    handle_flood: |trial| trial.exceeds("files");
    resource_flood: |trial| trial.fails(&["handle limit"]);
    aliased_strings: |trial| trial.using_mb(16).fails(&["2000000 bindings"]);
    system_flood: |trial| trial.exceeds("systems");
    terminal_escapes: escapes;
}

fn logs(trial: Trial) {
    let lines = trial.run().says(&[&ModLimits::cure("log_lines")]).has_status("on").log.lines().count();
    // It tries 200,000, in what is at most four spans of 60 ticks.
    assert!(lines < 5 * quota().log_lines as usize, "{lines}");
}

fn texts(trial: Trial) {
    let ending = trial.run().says(&[&ModLimits::cure("widget_text_kb")]).says(&[&ModLimits::cure("new_text_kb")]);
    let shaping = ending.report["profile"].as_array().unwrap().iter().find(|scope| scope["name"] == "shaping text");
    // Four pages would show in each of the 200 ticks. The allowance pays for 29 at once, and then for 0.6 a tick.
    let pages = shaping.unwrap()["count"].as_u64().unwrap();
    assert!((100..170).contains(&pages), "{pages}");
}

fn animations(trial: Trial) {
    trial.write("dot.png", Image::from_fn(UVec2::ONE, |_, _| [255; 4]).unwrap().to_png());
    trial.run().says(&["more events in one tick than the limit"]).has_status("on");
}

fn skeletons(trial: Trial) {
    let mut model = crate::support::rig();
    model.nodes.resize(20_000, Default::default());
    trial.write("bones.caf", model.to_caf());
    // Posing them all would take 10 GB.
    trial.using_mb(32).run().says(&[&ModLimits::cure("joints")]).has_status("on");
}

fn assets(trial: Trial) {
    let image = Image::from_fn(UVec2::splat(2048), |_, _| [255; 4]).unwrap().to_png();
    (0..64).for_each(|index| trial.write(&format!("art/{index}.png"), &image));
    trial.using_mb(quota().asset_mb).run().says(&[&ModLimits::cure("asset_mb")]);
}

fn panes(trial: Trial) {
    let ending = trial.using_mb(quota().data_mb).run().has_status("on");
    let ending = ending.says(&[&ModLimits::cure("triangles")]).says(&[&ModLimits::cure("lights")]);
    assert!((100..1000).contains(&ending.report["models"].as_u64().unwrap()), "{}", ending.report["models"]);
}

fn sounds(trial: Trial) {
    let sound = crate::support::tone(440.0, 0.5, 5.0);
    (0..32).for_each(|index| trial.write(&format!("{index}.wav"), &sound));
    trial.limit("asset_mb", 8).using_mb(8).run().says(&[&ModLimits::cure("asset_mb")]).has_status("on");
}

fn escapes(trial: Trial) {
    let log = trial.fails(&[r"\u{1b}[2J\u{1b}]0;title"]).log;
    assert!(!log.contains(|letter: char| letter.is_control() && letter != '\n'), "{log:?}");
    assert!(
        log.lines().filter(|line| line.ends_with("forged")).all(|line| !line.starts_with("error [engine]")),
        "{log}"
    );
}
