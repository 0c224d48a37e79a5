//! Assets and data files, through the SDK.

use crate::support::{Project, assert_mentions, errors};

const WHITE: [u8; 4] = [255; 4];

#[test]
fn a_load_lands_between_ticks_or_at_once_and_a_bad_file_is_one_error_and_a_placeholder() {
    let project = Project::new("director", "");
    project.image("a.png", 8, WHITE).image("b.png", 4, WHITE).write("bad.png", "<html>").write("words.txt", "abc");
    let mut lab = project.open();
    assert_eq!(lab.ask("ask a.png; status a.png; now b.png; now bad.png"), "Loading; Loading 0; Loaded; Failed");
    assert_eq!(lab.ask("status a.png; show bad.png; typed a.png"), "Loaded 1; Some([8, 8]) false None");
    assert_eq!(lab.ask("typed words.txt"), "None true Some(3)");
    assert_mentions(&lab.ask("ask bad.png; problem bad.png"), &["Failed", "bad.png: "]);
    assert_eq!((lab.screenshot().unwrap().pixel(43, 43), errors().len()), ([255, 0, 255, 255], 1));
    lab.ask("now A.png");
    assert_mentions(&errors().concat(), &["there is `a.png`"]);
}

#[test]
fn only_what_is_not_in_use_is_dropped_and_it_comes_back_when_it_is_used() {
    let project = Project::new("director", "");
    project.image("shown.png", 8, WHITE).image("kept.png", 8, WHITE).image("idle.png", 8, WHITE);
    let mut lab = project.open();
    lab.ask("now shown.png; now kept.png; now idle.png; show shown.png; retain kept.png; unload kept.png; collect");
    let statuses = "status shown.png; status kept.png; status idle.png";
    assert_eq!(lab.ask(statuses), "Loaded 1; Loaded 1; Unloaded 0");
    assert_mentions(
        &lab.ask("stats"),
        &["512 of 268435456, 2 in use", r#""bytes": 0"#, r#""image": 2"#, r#""sound": 0"#],
    );

    // A paused scene's assets are in use too.
    lab.change("push b.json x");
    lab.change("collect; pop x");
    lab.ask("despawn Shown; release kept.png; unload kept.png; show idle.png");
    assert_eq!(lab.ask(statuses), "Loaded 1; Unloaded 0; Loaded 1");
    lab.change("retain shown.png; switch b.json cut");
    lab.ask("collect");
    assert_eq!(lab.assets().stats().cached_bytes, 0);
}

#[test]
fn the_budget_evicts_what_was_used_longest_ago() {
    let project = Project::new("director", "[limits]\nasset_cache_mb = 1");
    let mut lab = project.image("a.png", 340, WHITE).image("b.png", 340, WHITE).image("c.png", 340, WHITE).open();
    for cue in ["ask a.png", "ask b.png", "ask a.png", "ask c.png"] {
        lab.ask(cue);
        lab.idle(5);
    }
    assert_eq!(lab.ask("status a.png; status b.png; status c.png"), "Loaded 1; Unloaded 0; Loaded 1");
}

#[test]
fn a_guest_reads_and_lists_its_own_files_and_no_others() {
    let project = Project::new("director", "");
    project
        .write("data/wävës.json", "\u{feff}[1,\r\n18446744073709551615]")
        .write("data/more/x.txt", "x")
        .write("data/.hidden", "");
    let mut lab = project.open();
    assert_eq!(lab.ask(r"numbers data\wävës.json; list data"), "Ok([1, 18446744073709551615]); more/ wävës.json");
    assert_mentions(
        &lab.ask("text ../x; list /; text Data/more/x.txt"),
        &["leaves the package", "absolute", "there is `data"],
    );
    #[cfg(unix)]
    {
        std::fs::write(project.data().join("secret"), "hidden words").unwrap();
        std::os::unix::fs::symlink(project.data(), project.path("out")).unwrap();
        let answer = lab.ask("text out/secret; list out");
        assert!(!answer.contains("hidden words") && !answer.ends_with("secret"), "{answer}");
    }
}
