use super::*;

const HERO: &str = r#"{
  "parameters": { "speed": 0, "grounded": true, "hit": "trigger", "hurt": "trigger" },
  "fade": 0.25,
  "states": {
    "idle": { "transitions": [{ "to": "walk", "when": "speed >= 1 && grounded" }, { "to": "jab", "when": "hit" }] },
    "walk": { "speed_by": "speed", "transitions": [{ "to": "idle", "when": "!speed", "exit_time": 0.5, "fade": 0 }] },
    "jab": { "transitions": [{ "to": "jab", "when": "hit", "exit_time": 0.75 }, { "to": "idle", "exit_time": 1 }] },
    "ouch": {}, // no way out
  },
  "any": [{ "to": "ouch", "when": "hurt" }],
}"#;

/// The state that is entered and where, and the parameters that are left.
fn step(from: &str, set: &[(&str, f32)], (before, after, loops): (f64, f64, bool)) -> String {
    let (machine, mut entity) = (Machine::parse("f", HERO).unwrap(), AnimationMachine::default());
    for &(name, value) in set {
        entity.parameters.push(AnimationParameter { name: name.into(), value }).unwrap();
    }
    let values = machine.values(&entity, |_| unreachable!());
    let change = machine.advance(&mut entity, machine.state(from).unwrap(), &values, Progress { before, after, loops });
    let change = change.map_or("-".into(), |change| format!("{}@{}", change.to.name, change.at));
    entity.parameters.iter().fold(change, |text, parameter| format!("{text} {}", parameter.name))
}

#[test]
fn conditions_and_their_order_decide() {
    let now = (0.0, 0.1, true);
    assert_eq!(step("idle", &[("speed", 1.0)], now), "walk@0 speed");
    assert_eq!(step("idle", &[("speed", 1.0), ("grounded", 0.0)], now), "- speed grounded");
    assert_eq!(step("idle", &[("speed", f32::NAN)], now), "- speed");
    assert_eq!(step("idle", &[("hit", 1.0), ("hurt", 1.0)], now), "ouch@0 hit");
    assert_eq!(step("ouch", &[("hurt", 1.0)], now), "-");
}

#[test]
fn a_trigger_waits_for_an_exit_time_and_for_nothing_else() {
    assert_eq!(step("jab", &[("hit", 1.0)], (0.1, 0.2, false)), "- hit");
    assert_eq!(step("jab", &[("hit", 1.0)], (0.7, 0.8, false)), "jab@0.75");
    assert_eq!(step("jab", &[], (0.9, 1.5, false)), "idle@1");
    assert_eq!(step("walk", &[("hit", 1.0)], (0.1, 0.2, true)), "-");
}

#[test]
fn an_exit_time_comes_round_in_every_loop() {
    assert_eq!(step("walk", &[], (0.5, 1.4, true)), "-");
    assert_eq!(step("walk", &[], (2.4, 2.5, true)), "idle@2.5");
    assert_eq!(step("walk", &[], (0.6, 90.0, true)), "idle@1.5");
}

#[test]
fn mistakes_are_named() {
    for (old, new, expected) in [
        (
            "\"to\": \"walk\"",
            "\"to\": \"wlak\"",
            "f: in the state `idle`: there is no state `wlak`; did you mean `walk`?",
        ),
        ("speed >= 1", "sped >= 1", "f: in the state `idle`: there is no parameter `sped`; did you mean `speed`?"),
        ("speed >= 1", "speed = 1", "f:5:"),
        ("speed >= 1", "speed > nan", "`speed > nan` is no condition"),
        ("0.25", "-1", "cannot be negative"),
        ("\"fade\": 0.25", "\"fades\": 0.25", "f:3:9: unknown field `fades`"),
        ("\"ouch\": {}", "\"ouch\": {}, \"ouch\": {}", "two states called `ouch`"),
        (", \"when\": \"hurt\"", "", "under `any`: the transition to `ouch` needs `when` or `exit_time`"),
        ("\"when\": \"hurt\"", &format!("\"when\": \"hurt{}\"", "&&hit".repeat(64)), "over 64 conditions"),
    ] {
        let problem = Machine::parse("f", &HERO.replacen(old, new, 1)).unwrap_err().to_string();
        assert!(problem.contains(expected), "{problem}");
    }
}

#[test]
fn damaged_text_is_refused_or_runs() {
    let (mut random, mut ran) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..4000 {
        let mut text = HERO.to_owned();
        let (from, to, length) = (random.usize(..text.len() - 9), random.usize(..text.len() - 9), random.usize(..9));
        text.replace_range(to..to + random.usize(..9), &HERO[from..from + length]);
        let Ok(machine) = Machine::parse("f", &text) else { continue };
        let mut entity = AnimationMachine::default();
        let (values, progress) = (machine.values(&entity, drop), Progress { before: 0.0, after: 9.0, loops: true });
        for state in &machine.states {
            let change = machine.advance(&mut entity, state, &values, progress);
            assert!(change.is_none_or(|change| (0.0..=9.0).contains(&change.at)));
        }
        ran += 1;
    }
    assert!(ran > 50);
}

fn with_blends(blends: &str) -> Result<Machine, String> {
    let text =
        format!(r#"{{ "parameters": {{ "x": 0, "y": 0 }}, "states": {{ "a": {{}} }}, "blends": {{ {blends} }} }}"#);
    Machine::parse("f", &text).map_err(|problem| problem.message)
}

fn weights(machine: &Machine, [x, y]: [f32; 2]) -> Vec<(&str, f32)> {
    let (mut values, mut found) = ([0.0; MAX_PARAMETERS], Vec::new());
    values[..2].copy_from_slice(&[x, y]);
    machine.leaves(0, &Values(values), &mut |leaf| found.push((leaf.clip, leaf.weight)));
    found
}

#[test]
fn a_line_mixes_two_neighbours_and_passes_its_share_down() {
    let machine = with_blends(
        r#""gait": { "by": "x", "points": [{ "at": 4, "clip": "run" }, { "at": 0, "clip": "idle" }, { "at": 2, "blend": "walk" }] },
           "walk": { "by": "y", "points": [{ "at": 0, "clip": "brisk" }, { "at": 1, "clip": "limp" }] }"#,
    )
    .unwrap();
    assert_eq!(weights(&machine, [0.5, 0.0]), [("idle", 0.75), ("brisk", 0.25)]);
    assert_eq!(weights(&machine, [3.0, 0.5]), [("run", 0.5), ("brisk", 0.25), ("limp", 0.25)]);
    assert_eq!(weights(&machine, [f32::INFINITY, f32::NEG_INFINITY]), [("run", 1.0)]);
}

#[test]
fn the_weights_of_a_plane_add_up_to_one_never_jump_and_single_out_each_point() {
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut places = Vec::from_iter((0..25).map(|cell| [(cell % 5) as f32, (cell / 5) as f32]));
        random.shuffle(&mut places);
        places.truncate(random.usize(1..12));
        let points = Vec::from_iter(
            places.iter().enumerate().map(|(clip, at)| format!(r#"{{ "at": {at:?}, "clip": "{clip}" }}"#)),
        );
        let machine =
            with_blends(&format!(r#""b": {{ "by": ["x", "y"], "points": [{}] }}"#, points.join(","))).unwrap();
        places
            .iter()
            .enumerate()
            .for_each(|(clip, &at)| assert_eq!(weights(&machine, at), [(&*clip.to_string(), 1.0)]));

        let [from, to] = [(); 2].map(|()| glam::Vec2::new(random.f32(), random.f32()) * 8.0 - 2.0);
        let sweep = Vec::from_iter((0..=1000).map(|step| {
            let mut all = [0.0; 12];
            let found = weights(&machine, from.lerp(to, step as f32 / 1000.0).into());
            found.into_iter().for_each(|(clip, weight)| all[clip.parse::<usize>().unwrap()] = weight);
            assert!((all.iter().sum::<f32>() - 1.0).abs() < 1e-5, "seed {seed}");
            all
        }));
        assert!(
            sweep.windows(2).all(|pair| (0..12).all(|clip| (pair[0][clip] - pair[1][clip]).abs() < 0.04)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_blend_that_cannot_work_is_refused() {
    let line = |name: &str, points: &str| format!(r#""{name}": {{ "by": "x", "points": [{points}] }}"#);
    let twice = |below: usize| format!(r#"{{ "at": 0, "blend": "{below}" }}, {{ "at": 1, "blend": "{below}" }}"#);
    let doubling = (0..40)
        .map(|level| line(&level.to_string(), &twice(level + 1)))
        .chain([line("40", r#"{ "at": 0, "clip": "c" }"#)]);
    for (blends, expected) in [
        (
            format!("{}, {}", line("0", &twice(1)), line("1", &twice(0))),
            "a blend cannot contain itself: `0` → `1` → `0`",
        ),
        (Vec::from_iter(doubling).join(","), "over 64 points"),
        (line("b", ""), "from 1 to 32 points"),
        (line("b", r#"{ "at": 1, "clip": "c" }, { "at": 1, "clip": "d" }"#), "points 0 and 1 are at the same place"),
        (line("b", r#"{ "at": [1, 2], "clip": "c" }"#), "point 0 needs one number in `at` for each parameter"),
        (line("b", r#"{ "at": 1 }"#), "point 0 needs either `clip` or `blend`"),
        (line("b", r#"{ "at": 1e39, "clip": "c" }"#), "within ±1e9"),
        (line("walk", r#"{ "at": 1, "blend": "wakl" }"#), "there is no blend `wakl`; did you mean `walk`?"),
    ] {
        let error = with_blends(&blends).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}
