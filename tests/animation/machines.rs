//! Machines from files and from guests.

use super::{MACHINE, Stage, listen};
use crate::support::{Project, assert_mentions, errors, wait_until};
use caffeine::types::{AnimationMachine, AnimationParameter};

const HERO: &str = r#""Animator": { "sheet": "hero.json" }, "AnimationMachine": { "machine": "m.json" }"#;

impl Stage {
    fn machine(&mut self) -> &mut AnimationMachine {
        self.game.world_mut().get_mut(self.hero).unwrap()
    }

    fn set(&mut self, name: &str, value: f32) -> &mut Self {
        self.machine().parameters = [AnimationParameter { name: name.into(), value }].into();
        self
    }
}

#[test]
fn states_follow_parameters_triggers_and_exit_times() {
    let mut stage = Stage::new(HERO);
    assert_eq!(stage.run(3), "0[idle] 0 1");
    assert_eq!(stage.set("speed", 2.0).run(5), "2[walk]a 3b 4c 2a 3b");
    // The step is finished, and the loop's first frame is not begun.
    assert_eq!(stage.set("speed", 1.0).run(4), "3 4c 4 0[idle]");
    assert_eq!(stage.set("jab", 1.0).run(8), "5[jab]swish 5 6 6 7hit 7 0.[idle] 0");
    assert_eq!((stage.machine().parameters.len(), stage.machine().previous), (0, "jab".into()));

    stage.machine().state = "jab".into();
    stage.animator().speed = 100.0;
    assert_eq!(stage.run(2), "5[jab]swish 0hit.[idle]");
    assert_eq!(errors(), [""; 0]);
    stage.machine().state = "jbb".into();
    stage.set("sped", 1.0).run(3);
    assert_mentions(&errors().concat(), &["no state `jbb`; did you mean `jab`?", "no parameter `sped`"]);
    assert_eq!(stage.machine().state, "idle");
}

#[test]
fn a_reload_keeps_the_state_by_its_name() {
    let mut stage = Stage::with(HERO, &[], true);
    stage.set("speed", 2.0).run(2);
    let reload = |stage: &mut Stage, text: String| {
        let machine = stage.machine().machine;
        let facts = |stage: &Stage| (stage.game.assets().generation(), stage.game.assets().problem(machine));
        let before = facts(stage);
        std::fs::write(stage.folder.path().join("m.json"), text).unwrap();
        wait_until("it reloads", || {
            let ticks = stage.run(1);
            (facts(stage) != before).then_some(ticks)
        })
    };
    let edited = MACHINE.replace("\"idle\": {", "\"first\": {}, \"idle\": {");
    assert!(!reload(&mut stage, edited.replace("\"speed_by\"", "\"clip\": \"7\", \"speed_by\"")).contains('['));
    assert_eq!((stage.run(2), stage.machine().state), ("7 7".into(), "walk".into()));
    assert_eq!(reload(&mut stage, edited.replace("\"any\"", "any")), "7");
    assert_mentions(&errors().concat(), &["m.json:6:5", "stays in use"]);
    assert_mentions(&reload(&mut stage, edited.replace("walk", "stroll")), &["[first]"]);
}

#[test]
fn a_guest_builds_a_machine_that_is_saved_and_undone_with_its_call() {
    let project = Project::new("animator", "");
    let mut lab = project.with_sheet().open();
    lab.ask("define idle; spawn");
    lab.idle(1);
    assert_eq!(lab.ask("state; clips"), "rest; idle 0.07 walk 0.10 jab 0.10");
    let saved = lab.save_to_memory();

    let mut lab = project.open();
    lab.load_from_memory(&saved).unwrap();
    lab.attempt("define walk; panic");
    let heard = listen(&mut lab);
    lab.ask("trigger");
    lab.idle(7);
    assert_eq!(heard.lock().unwrap().concat(), "[strike]whooshhit.[rest]");
    assert_eq!(lab.value("Actor", "Animator")["clip"], "idle");
    lab.ask("define walk");
    assert_eq!(lab.value("Actor", "Animator")["clip"], "walk");
    assert_mentions(&lab.ask("define-broken"), &["broken:1:", "unknown field `clips`"]);
}
