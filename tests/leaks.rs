//! A thousand scenes come and go, and nothing grows.

use crate::support::{Outcome, Project};
use caffeine_render::{RenderConfig, Renderer};
use std::fs;
use std::process::Command;

const INSIDE: &str = "CAFFEINE_TEST_IS_ALONE";

/// In KiB.
fn memory(kind: &str) -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    status.lines().find_map(|line| line.strip_prefix(kind)?.split_whitespace().next()?.parse().ok()).unwrap()
}

#[test]
fn a_thousand_pushes_and_pops_leave_memory_instances_and_gpu_resources_flat() {
    // The figures are those of a whole process, so the test runs again in one of its own.
    if std::env::var_os(INSIDE).is_none() {
        let mut alone = Command::new(std::env::current_exe().unwrap());
        let log = Outcome::of(alone.env(INSIDE, "1").args(["leaks::", "--nocapture"])).succeeded();
        return assert!(log.contains("1 passed"), "{log}");
    }
    let project = Project::new("director", "[limits]\nasset_cache_mb = 1");
    for index in 0..50 {
        let sprite =
            format!(r#"{{ "components": {{ "Position2D": {{}}, "Sprite": {{ "texture": "{index}.png" }} }} }},"#);
        let others = r#"{ "components": { "Position2D": {}, "Sprite": { "visible": false } } },"#.repeat(300);
        project
            .image(&format!("{index}.png"), 200, [index, 0, 0, 255])
            .scene(&format!("{index}.json"), &(sprite + &others));
    }
    let mut lab = project.open();
    caffeine::log::set_level(caffeine::log::Level::Warn);
    let mut renderer = Renderer::offscreen([100, 100].into(), RenderConfig::default()).unwrap();
    let mut rounds = |count: u32| {
        for round in 0..count {
            for cue in [&format!("push {}.json x left 0.02", round % 50), "", "pop x left 0.02", ""] {
                lab.cue(cue);
                lab.step().unwrap();
                assert!(lab.draw(&mut renderer, 1.0).unwrap());
            }
            assert_eq!(lab.scenes().count(), 1);
        }
        // A save waits behind the scenes that are still being freed.
        lab.save("barrier").unwrap();
        renderer.finish().unwrap();
        (memory("RssAnon:"), memory("VmSize:"), renderer.device().live_resources(), lab.assets().stats())
    };
    let (before, after) = (rounds(200), rounds(1000));
    println!("{before:?}\n{after:?}");
    assert!(after.0 < before.0 + 4096, "under 4 KiB of memory for each scene");
    assert!(after.1 < before.1 + (1 << 20), "each instance reserves 4 GiB of addresses");
    assert_eq!((after.2, after.3), (before.2, before.3));
}
