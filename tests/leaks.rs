//! A thousand scenes or versions of a guest come and go, and nothing grows.

use crate::support::{Footprint, Lab, Project, is_alone, logged};
use caffeine_render::{RenderConfig, Renderer};
use serde_json::json;

#[test]
fn a_thousand_pushes_and_pops_leave_memory_instances_and_gpu_resources_flat() {
    if !is_alone(|| ()) {
        return;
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
        (Footprint::now(), renderer.device().live_resources(), lab.assets().stats())
    };
    let (before, after) = (rounds(200), rounds(1000));
    println!("{before:?}\n{after:?}");
    assert!(after.0.resident < before.0.resident + 4096, "under 4 KiB of memory for each scene");
    assert!(after.0.addresses < before.0.addresses + (1 << 20), "each instance reserves 4 GiB of addresses");
    assert_eq!((after.1, after.2), (before.1, before.2));
}

#[test]
fn a_thousand_swaps_of_which_a_third_are_broken_lose_nothing_and_leave_memory_flat() {
    if !is_alone(|| ()) {
        return;
    }
    let project = Project::new("v1", "");
    // With workers, how many instances a parallel system has made is a matter of chance.
    let ([v1, v2, v3], mut lab) =
        (["v1", "v2", "v3"].map(Lab::component), Lab(project.builder().workers(0).open().unwrap()));
    caffeine::log::set_level(caffeine::log::Level::Fatal);
    let mut random = fastrand::Rng::with_seed(4);
    let mut rounds = |lab: &mut Lab, count: u32, good: &[u8], unfit: &[u8]| {
        // Once the second version has come to stay, it would itself fail on the last two cues.
        let kinds = if good == v1 { 6 } else { 4 };
        for round in 0..count {
            let (component, cue) = match (round % 3, random.u8(..kinds)) {
                (0 | 1, _) => (good, ""),
                (_, 0) => (&v2[..random.usize(..v2.len())], ""),
                (_, 1) => (unfit, ""),
                (_, 2) => (&b"\0asm\x0d\0\x01\0"[..], ""),
                (_, 3) => (&v2[..], "start fails"),
                (_, 4) => (&v2[..], "run fails"),
                _ => (&v2[..], "last fails"),
            };
            let swaps = lab.guest().swaps;
            lab.cue(cue);
            _ = lab.swap("main", component);
            let answer = lab.attempt(cue.strip_prefix("start fails").unwrap_or(cue));
            assert_eq!(
                lab.guest().swaps - swaps,
                u32::from(round % 3 < 2),
                "round {round}: {} bytes, {cue}",
                component.len()
            );
            assert_eq!(answer.split(' ').nth(1), Some(lab.ticks().to_string().as_str()), "round {round}: {cue}");
        }
        lab.save("barrier").unwrap();
        logged();
        Footprint::now()
    };
    let before = rounds(&mut lab, 100, &v1, &v3);
    rounds(&mut lab, 500, &v1, &v3);
    let last = lab.world().entities().last().unwrap();
    assert_eq!(lab.world().get_json(last, "lab.Walker"), Some(json!({ "steps": 600, "gait": "run", "mood": 4999.0 })));
    let after = rounds(&mut lab, 500, &v2, &v1);
    println!("{before:?}\n{after:?}");

    assert_eq!(
        lab.world().get_json(last, "lab.Walker"),
        Some(json!({ "stamina": 7.5, "gait": "sprint", "paces": 1100 }))
    );
    assert_eq!(
        (lab.world().entity_count(), lab.world().resource_json("lab.Score")),
        (5000, Some(json!({ "heard": 1099 })))
    );
    assert!(after.resident < before.resident + 8192, "under 8 KiB of memory for each swap");
    assert!(after.addresses < before.addresses + (1 << 20), "each instance reserves 4 GiB of addresses");
}
