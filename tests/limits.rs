//! A component that would be dear to compile is refused first, and the manifest can allow it.

use crate::support::{Handmade, play};

#[test]
fn each_setting_refuses_a_component_that_the_cache_has() {
    let large = format!("(func $ponder {})", "nop ".repeat(600_000));
    let component =
        Handmade { fields: large.repeat(2).replacen("$ponder", "$think", 1), ..Handmade::default() }.component();
    let cache = tempfile::tempdir().unwrap();
    let under = |limits: &str| {
        play(&component, &format!("[limits]\n{limits}"), |command| _ = command.env("CAFFEINE_CACHE_DIR", cache.path()))
    };
    under("").succeeded();
    assert_ne!(cache.path().read_dir().unwrap().count(), 0);
    under("function_kb = 500").failed_with(&["main.wasm", "`think` has 600002 bytes", "512000", "`function_kb`"]);
    under("functions = 10").failed_with(&["main.wasm", "11 functions, and the limit is 10", "`functions`"]);
    under("code_mb = 1").failed_with(&["main.wasm", "the limit is 1048576", "`code_mb`"]);
    under("code_mb = 0").failed_with(&["caffeine.toml:", "128"]);
}

#[test]
fn a_game_can_raise_a_limit() {
    let component = Handmade { run: "nop ".repeat(1 << 20), ..Handmade::default() }.component();
    play(&component, "", |_| ()).failed_with(&["its function `run` has", "`function_kb` under `[limits]`"]);
    play(&component, "[limits]\nfunction_kb = 1025", |_| ()).succeeded();
}
