//! Each deed of a mod's, with and without what it needs, and the edges of its quotas.

use crate::support::{Lab, Project, assert_mentions};
use caffeine::ModStatus::Failed;

/// `permissions` are such as `write:Parent`. In a cue, `Hero` and `Rock` become ids, which takes no permission.
fn attempt(policy: &str, permissions: &[&str], before: &str, cue: &str) -> Result<String, String> {
    let list = |key: &str| {
        let names = ["write:Script"].iter().chain(permissions).filter_map(|it| it.strip_prefix(key)?.strip_prefix(':'));
        format!("{key} = {:?}\n", names.collect::<Vec<_>>())
    };
    let project = Project::arena(policy, "");
    let manifest = format!("[permissions]\n{}", ["read", "write", "use"].map(list).concat());
    let mut lab = project.add_mod("hats", &Lab::component("modder"), "", &manifest).open();
    lab.ask(before);
    let id = |name| lab.world().find(name).unwrap().to_bits().to_string();
    let cue = if cue.starts_with("find") {
        cue.into()
    } else {
        cue.replace("Hero", &id("Hero")).replace("Rock", &id("Rock"))
    };
    lab.order(&cue)
}

const MOVE: &[&str] =
    &["use:entities", "write:Parent", "write:Destroy", "write:Position2D", "write:Rotation2D", "write:Scale2D"];

#[test]
fn each_deed_takes_exactly_its_permissions() {
    let cases: &[(&str, &[&str])] = &[
        ("walk own", &[]),
        ("get Pet", &[]),
        ("hat Pet", &[]),
        ("doom Pet", &[]),
        ("spawn-under Pet", &[]),
        ("place Pet", &[]),
        ("walk all", &["write:Position2D"]),
        ("find Hero", &["read:Name"]),
        ("get Hero", &["read:Position2D"]),
        ("has Hero", &["read:lab.Wounds"]),
        ("set Hero", &["write:lab.Wounds"]),
        ("spawn-fighter", &["write:lab.Wounds"]),
        ("hat Hero", &["use:entities"]),
        ("heal Hero", &["use:entities", "write:lab.Wounds"]),
        ("despawn Hero", &["use:entities", "write:Destroy"]),
        ("doom Hero", &["use:entities", "write:Destroy"]),
        ("link Pet Hero", &["use:entities"]),
        ("insert-link Pet Hero", &["use:entities"]),
        ("spawn-under Hero", &["use:entities"]),
        ("link Hero Pet", MOVE),
        ("insert-link Hero Rock", MOVE),
        ("unlink Hero", MOVE),
        ("place Hero", &["read:Position2D", "read:Rotation2D", "read:Scale2D"]),
        ("peek", &["read:lab.Score"]),
        ("score", &["write:lab.Score"]),
        ("hit", &["write:lab.OnHit"]),
        ("push lab:b.json", &["use:scenes"]),
        ("swap main main.wasm", &["use:swap"]),
        ("time", &["use:time"]),
        ("slots", &["use:saves"]),
        ("refresh", &["use:mods"]),
        ("collect", &["use:cache"]),
        ("grab", &["use:controls"]),
        ("fullscreen", &["use:window"]),
        ("quit", &["use:quit"]),
    ];
    for &(cue, needs) in cases {
        assert_eq!(attempt("", needs, "", cue), Ok(String::new()), "{cue}");
        for lacking in needs {
            let others: Vec<_> = needs.iter().filter(|&need| need != lacking).copied().collect();
            let name = lacking.split_once(':').unwrap().1;
            let fault = attempt("", &others, "", cue).expect_err(cue);
            assert_mentions(&fault, &["it has no permission to", &format!("add \"{name}\" to")]);
        }
    }
}

#[test]
fn what_the_game_denies_is_out_of_reach_by_any_route() {
    let (policy, all) = ("mods.deny = ['write:lab.Wounds']", &["read:*", "write:*", "use:*"]);
    for (before, cue) in [
        ("", "set Hero"),
        ("", "heal Hero"),
        ("", "spawn-fighter"),
        ("", "despawn Hero"),
        ("", "doom Hero"),
        ("", "link Hero Pet"),
        ("hang Hero Rock", "despawn Rock"),
        ("hang Hero Rock", "link Rock Pet"),
        ("hang Hero Pet", "despawn Pet"),
        ("hang Hero Pet", "doom Pet"),
    ] {
        assert_mentions(&attempt(policy, all, before, cue).expect_err(cue), &["`write:lab.Wounds`"]);
    }
    assert_mentions(&attempt(policy, all, "", "claim Hero").unwrap_err(), &["only the engine writes"]);
    attempt(policy, all, "", "despawn Rock").unwrap();
    attempt(policy, all, "", "has Hero").unwrap();
}

#[test]
fn a_link_that_the_game_made_neither_binds_a_mod_nor_tells_it_anything() {
    attempt("", &[], "hang Rock Pet", "despawn Pet").unwrap();
    assert_mentions(&attempt("", &[], "hang Pet Hero", "place Pet").unwrap_err(), &["read `Position2D` of others'"]);
}

#[test]
fn events_need_their_permissions() {
    for (permissions, reason) in
        [("", "system `soften` cannot run"), ("write = 'lab.OnHit'", "edit or cancel `lab.OnHit`")]
    {
        let project = Project::arena("", "");
        let mut lab =
            project.add_mod("armour", &Lab::component("armour"), "", &format!("[permissions]\n{permissions}")).open();
        lab.idle(4);
        lab.assert_mod("armour", Failed, reason);
        assert_eq!(lab.wounds(), 40);
    }
    let lab =
        Project::arena("", "").hats().add_mod("spy", &Lab::component("friend"), "", "[permissions]\nread = '*'").open();
    lab.assert_mod("spy", Failed, "`hats` is neither the game nor among the `depends` of `spy`");
}

#[test]
fn a_quota_admits_its_limit_and_no_more() {
    let project = Project::arena("", "entities = 10\nevents = 5");
    let mut lab = project.hats().open();
    lab.order("spawn 9").unwrap();
    assert_mentions(&lab.order("spawn 1").unwrap_err(), &["more than 10 entities", "`entities` under `[limits.mods]`"]);
    lab.order("despawn Pet").unwrap();
    lab.order("spawn 1").unwrap();
    // Its other system publishes one on every tick.
    (0..2).for_each(|_| drop(lab.order("tip 4").unwrap()));
    assert_mentions(&lab.order("tip 5").unwrap_err(), &["more than 5 events in one tick"]);

    for (limit, reason) in
        [("types = 2", "it has 3 types"), ("systems = 1", "it has 2 systems"), ("archetypes = 0", "`archetypes`")]
    {
        Project::arena("", limit).hats().open().assert_mod("hats", Failed, reason);
    }
}
