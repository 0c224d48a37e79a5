//! `DataFile`.

use crate::support::{Project, assert_mentions, errors, wait_until};

const SWORD: &str = r##"{ "reach": "very_far", "icon": "art/sword.png", "glow": "#0f0" }"##;

fn armoury() -> Project {
    let project = Project::new("handy", "");
    project.write("weapon.json", SWORD).image("art/sword.png", 1, [255; 4]);
    project
}

fn add_patch(project: &Project, patch: &str) {
    project.write("mods/smith/caffeine.toml", "[package]\nname = 'smith'").image("mods/smith/axe.png", 1, [255; 4]);
    project.write("mods/smith/patch/lab/weapon.json", patch);
}

#[test]
fn it_is_spelt_as_a_scene_and_follows_the_mods() {
    let project = armoury();
    add_patch(&project, r#"{ "icon": "smith:axe.png", "glow": [0, 0.5, 0] }"#);
    let mut lab = project.open();
    assert_eq!(lab.ask("weapon"), "VeryFar smith:axe.png 0.5");
    lab.set_mod_enabled("smith", false).unwrap();
    assert_eq!(lab.ask("weapon"), "VeryFar art/sword.png 1");
}

#[test]
fn a_mod_that_makes_it_unfit_is_named_once_and_the_others_stay() {
    for (patch, cause) in [
        (r#"{ "reach": null }"#, "missing field `reach`"),
        (r#"{ "raech": "near2me" }"#, "there is no field `raech`"),
        (r#"{ "shot": "frok.json" }"#, "frok.json"),
    ] {
        let project = armoury();
        project.scene("fork.json", r#"{ "name": "Fork" }"#);
        for (name, patch) in
            [("early", r#"{ "shot": "fork.json" }"#), ("faulty", patch), ("late", r##"{ "glow": "#000" }"##)]
        {
            project.write(&format!("mods/{name}/caffeine.toml"), format!("[package]\nname = '{name}'"));
            project.write(&format!("mods/{name}/patch/lab/weapon.json"), patch);
        }
        let mut lab = project.open();
        assert_eq!([lab.ask("weapon"), lab.ask("weapon")], ["VeryFar art/sword.png 0"; 2]);
        let [error] = &errors()[..] else { panic!("{:?}", errors()) };
        assert_mentions(error, &["weapon.json", cause, "the mod `faulty`"]);
        assert!(lab.world().find("Fork").is_some());
    }
}

#[test]
fn an_edit_arrives_and_a_broken_one_leaves_the_last() {
    let project = armoury();
    let mut lab = project.watch();
    assert_eq!(lab.ask("weapon"), "VeryFar art/sword.png 1");
    project.write("weapon.json", SWORD.replace("very_far", "near2me"));
    wait_until("it is read again", || lab.ask("weapon").starts_with("Near").then_some(()));
    project.write("weapon.json", SWORD.replace("#0f0", "green"));
    wait_until("it is refused", || {
        assert_eq!(lab.ask("weapon"), "Near2Me art/sword.png 1");
        errors().into_iter().find(|error| error.contains("expected a colour") && error.contains("line 1 column"))
    });

    let mut late = project.open();
    late.attempt("weapon");
    assert_mentions(&late.last_error(), &["handy/src/lib.rs", "weapon.json", "expected a colour"]);
}
