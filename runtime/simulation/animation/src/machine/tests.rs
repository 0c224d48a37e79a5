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
