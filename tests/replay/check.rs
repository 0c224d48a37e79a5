//! `check --determinism`.

use crate::support::{Outcome, Project, assert_mentions};

fn check(hoard: &str) -> Outcome {
    let project = Project::new("hoarder", "");
    project.write("hoard.txt", hoard);
    Outcome::of(&mut project.command("check --determinism --ticks 60"))
}

#[test]
fn a_guest_that_hides_nothing_passes() {
    assert_mentions(&check("nothing").succeeded(), &["deterministic over 60 ticks", "before 60 of them"]);
}

#[test]
fn a_static_is_found_with_its_guest_tick_and_component() {
    check("static").failed_with(&[
        "on tick 41 it goes another way when it is restored into new instances",
        "The guest `main` is the first to differ: in `lab.Purse`, after its system `lab.earn`.",
    ]);
}

#[test]
fn one_that_shows_only_in_an_event_is_blamed_on_its_publisher() {
    check("event").failed_with(&["on tick 41 ", "in `lab.Tip`, after its system `lab.tip`."]);
}

#[test]
fn one_in_a_parallel_system_is_found() {
    check("parallel").failed_with(&["on tick 41 ", "in `lab.Purse`, after its system `lab.tax`."]);
}

#[test]
fn one_that_lies_in_private_state_for_a_while_is_traced_back() {
    check("private").failed_with(&["on tick 50 ", "`Camera2D`", "state of `main` has differed since tick 41."]);
}
