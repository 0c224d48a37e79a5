//! Mods that replace and reorder systems.

use crate::support::{Handmade, Lab, Project, logged};
use caffeine::ModStatus::{Failed, On};
use serde_json::{Value, json};

fn add(project: &Project, name: &str, system: Value, permissions: &str) {
    project.add_mod(
        name,
        &Handmade::with_systems("ran", json!([system])),
        "",
        &format!("[permissions]\n{permissions}"),
    );
}

/// The guests that log in one tick.
fn runners(lab: &mut Lab) -> Vec<String> {
    logged();
    lab.idle(1);
    logged().into_iter().filter_map(|(_, line)| Some(line.strip_suffix("/main: ran")?.to_owned())).collect()
}

#[test]
fn the_last_replacement_runs_and_the_system_comes_back_with_no_backlog() {
    let project = Project::arena("", "");
    for name in ["first", "second"] {
        add(&project, name, json!({ "name": "mercy", "replaces": "lab.hurt" }), "replace = 'lab.hurt'");
    }
    let mut lab = project.open();
    assert_eq!((runners(&mut lab), lab.wounds()), (vec!["second".to_owned()], 0));
    lab.set_mod_enabled("second", false).unwrap();
    assert_eq!((runners(&mut lab), lab.wounds()), (vec!["first".to_owned()], 0));
    lab.set_mod_enabled("first", false).unwrap();
    assert_eq!((runners(&mut lab), lab.wounds()), (vec![], 10));
}

#[test]
fn ties_follow_the_load_order_whenever_a_mod_came() {
    let project = Project::arena("", "");
    add(&project, "b", json!({ "name": "work" }), "");
    project.add_mod(
        "a",
        &Handmade::with_systems("ran", json!([{ "name": "work" }])),
        "depends.c = { optional = true }",
        "",
    );
    let mut lab = project.open();
    assert_eq!(runners(&mut lab), ["a", "b"]);
    add(&project, "c", json!({ "name": "work" }), "");
    lab.refresh_mods();
    assert_eq!(runners(&mut lab), ["b", "c", "a"]);
}

#[test]
fn reordering_others_takes_a_permission() {
    let place = |lab: &Lab, system| lab.systems().position(|name| name == system).unwrap();
    for (permissions, status, reason) in
        [("", Failed, "before `lab.strike`, and it has no permission"), ("use = 'order'", On, "")]
    {
        let project = Project::arena("", "");
        add(
            &project,
            "swapper",
            json!({ "name": "order", "after": ["lab.hurt"], "before": ["lab.strike"] }),
            permissions,
        );
        let lab = project.open();
        lab.assert_mod("swapper", status, reason);
        assert_eq!(place(&lab, "lab.hurt") < place(&lab, "lab.strike"), status == On);
    }
}

#[test]
fn systems_that_have_no_place_fail_their_mod_alone() {
    let project = Project::arena("mods.deny = 'replace:movement'", "");
    let cases = [
        (json!({ "name": "a", "replaces": "lab.hurt" }), "", "add \"lab.hurt\" to `replace`"),
        (json!({ "name": "a", "replaces": "movement" }), "replace = '*'", "does not grant `replace:movement`"),
        (json!({ "name": "a", "after": ["hurt"] }), "", "did you mean `lab.hurt`?"),
        (json!({ "name": "a", "after": ["lab.hurt"], "before": ["lab.hurt"] }), "", "make a cycle"),
        (json!({ "name": "a", "after": ["fine.a"] }), "", "`fine` is not among the mod's `depends`"),
    ];
    add(&project, "fine", json!({ "name": "a" }), "");
    for (index, (system, permissions, _)) in cases.iter().enumerate() {
        add(&project, &format!("m{index}"), system.clone(), permissions);
    }
    let mut lab = project.open();
    cases.iter().enumerate().for_each(|(index, (.., reason))| lab.assert_mod(&format!("m{index}"), Failed, reason));
    assert_eq!((runners(&mut lab), lab.wounds()), (vec!["fine".to_owned()], 10));
}
