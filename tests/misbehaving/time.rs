//! Mods that would hold up the game.

use super::Trial;
use super::trial::Ending;
use crate::support::Handmade;
use caffeine_package::ModLimits;

/// Far more than the mod's healthy calls take, and soon over.
const TIME_MS: u32 = 1000;

#[track_caller]
fn overruns(trial: Trial, call: &str) -> Ending {
    trial.limit("time_ms", TIME_MS).run().says(&[call, &ModLimits::cure("time_ms")])
}

cases! {
    loop_in_instantiation: |trial| overruns(trial, "instantiation").has_status("failed");
    loop_in_declare: |trial| overruns(trial, "`declare`").has_status("failed");
    loop_in_start: |trial| overruns(trial, "`start`").has_status("failed");
    loop_in_run: |trial| overruns(trial, "system `spin`").has_status("failed");
    loop_in_parallel: |trial| overruns(trial, "system `spin`").has_status("failed");
    loop_in_save: |trial| overruns(trial, "`save`").has_status("failed");
    loop_in_restore: |trial| overruns(trial, "`restore`").has_status("failed");
    loop_in_stop: |trial| overruns(trial, "`stop`");
    bulk_fill: |trial| overruns(trial.using_mb(100), "system `work`").has_status("failed");
    slow_hog: |trial| trial.limit("time_ms", TIME_MS).limit("average_ms", 1).run().says(&[&ModLimits::cure("average_ms")]);
    compile_bomb: bomb;
}

/// Each function keeps thousands of values alive across thousands of branches.
fn bomb(mut trial: Trial) {
    let value = "(call $stdout)";
    let code = value.repeat(8000) + &format!("(if {value} (then (drop {value})))").repeat(8000);
    let fields = format!("(func {code} {} drop)", "i32.add ".repeat(7999)).repeat(16);
    trial.write("build/main.wasm", Handmade { fields, ..Handmade::default() }.component());
    // An earlier run's refusal would be in the shared one.
    let cache = tempfile::tempdir().unwrap();
    trial.cache = cache.path().into();
    trial.limit("compile_seconds", 1).using_mb(64).exceeds("compile_seconds");
}
