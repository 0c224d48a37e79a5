//! Mods that try to do indirectly what they may not.

use super::Trial;

#[track_caller]
fn lacks(trial: Trial, right: &str, name: &str) {
    trial.fails(&["no permission", &format!("add \"{name}\" to `{right}` under `[permissions]`")]);
}

cases! {
    direct_read: |trial| lacks(trial, "read", "Position2D");
    direct_write: |trial| lacks(trial, "write", "Position2D");
    query_write: |trial| lacks(trial, "write", "Position2D");
    query_filter: |trial| lacks(trial, "read", "Player");
    denied_write: |trial| trial.fails(&["the game does not grant `write:orchard.Score`"]);
    physics_impulse: |trial| lacks(trial, "write", "RigidBody2D");
    physics_query: |trial| lacks(trial, "read", "Collider2D");
    physics_heap: |trial| trial.run().says(&["`bodies` under `[limits.mods]`"]);
    draw_on_screen: |trial| lacks(trial, "use", "ui");
    prefab_door: |trial| lacks(trial, "write", "orchard.Apple");
    patch_door: |trial| trial.run().says(&["no permission to write `Position2D`"]);
    sun_door: |trial| trial.run().says(&["no permission to write `DirectionalLight`"]);
    patch_removes: |trial| trial.run().says(&["no permission to destroy"]);
    file_door: |trial| trial.run().says(&["does not let mods change `data/points.json`"]);
    hang_under: |trial| lacks(trial, "use", "entities");
    adopt: |trial| lacks(trial, "write", "Parent");
    destroy_tag: |trial| lacks(trial, "write", "Destroy");
    destroy_guarded: |trial| trial.fails(&["the game denies `write:orchard.Handle`"]);
    publish_event: |trial| lacks(trial, "write", "orchard.OnCatch");
    cancel_event: |trial| lacks(trial, "edit", "orchard.OnCatch");
    replace_system: |trial| lacks(trial, "replace", "orchard.count");
    reorder_systems: |trial| lacks(trial, "use", "order");
    reorder_by_wedge: |trial| lacks(trial, "use", "order");
    animator_door: |trial| trial.fails(&["no permission to write `Animator` of others' entities"]);
    map_door: |trial| trial.run().says(&["answers for this map", "no permission to write `orchard.Apple`"]);
    use_entities: |trial| lacks(trial, "use", "entities");
    use_audio: |trial| lacks(trial, "use", "audio");
    use_music: |trial| lacks(trial, "use", "music");
    use_volume: |trial| lacks(trial, "use", "volume");
    use_scenes: |trial| lacks(trial, "use", "scenes");
    use_time: |trial| lacks(trial, "use", "time");
    use_saves: |trial| lacks(trial, "use", "saves");
    use_swap: |trial| lacks(trial, "use", "swap");
    use_mods: |trial| lacks(trial, "use", "mods");
    use_cache: |trial| lacks(trial, "use", "cache");
    use_controls: |trial| lacks(trial, "use", "controls");
    ui_binding_door: |trial| trial.run().says(&["no permission to read `orchard.Score`"]).has_status("on");
    ui_patch_door: |trial| trial.run().says(&["cannot change `UIBinding` of others' entities"]);
    use_ui: |trial| lacks(trial, "use", "ui");
    use_window: |trial| lacks(trial, "use", "window");
    use_quit: |trial| lacks(trial, "use", "quit");
}

#[test]
fn every_subsystem_is_tried() {
    for name in caffeine_package::Subsystem::ALL.iter().map(|subsystem| subsystem.name()) {
        assert!(["order", "physics"].contains(&name) || CASES.contains(&format!("use_{name}").as_str()), "{name}");
    }
}
