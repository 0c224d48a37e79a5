//! Things that end by themselves, repeat, or sound without code.

use crate::support::{Lab, Project, assert_mentions, errors, tone};
use caffeine::glam::uvec2;
use caffeine::input::InputScript;
use caffeine::types::{Lifetime, Parent, Player, Sprite, WorldText};
use caffeine::{Game, Image};
use caffeine_audio::Voices;
use serde_json::{Value, json};

fn with_scene(project: &Project, entities: Value) -> &Project {
    let entities =
        entities.as_object().unwrap().iter().map(|(name, parts)| json!({ "name": name, "components": parts }));
    project.write("a.json", json!({ "version": 1, "entities": Vec::from_iter(entities) }).to_string())
}

fn voices(game: &Game) -> usize {
    game.world().host::<Voices>().map_or(0, |voices| voices.iter().count())
}

#[test]
fn a_lifetime_ends_on_its_tick_or_with_its_clip_and_fades_evenly() {
    let project = Project::new("handy", "");
    let clip = json!({ "sheet": "strip.png", "frame_size": [1, 2], "fps": 12, "playback": "once" });
    let scene = json!({
        "Spark": { "Lifetime": { "seconds": 0.5, "fade": 0.25 }, "Sprite": { "tint": [1, 1, 1, 0.6] }, "WorldText": {} },
        "Puff": { "Lifetime": { "ends_with_clip": true }, "Animator": clip },
        "Still": { "Lifetime": {}, "Animator": clip },
        "Odd": { "Lifetime": { "seconds": "nan", "fade": "inf" }, "Sprite": {} } });
    let mut lab = with_scene(project.image("strip.png", 2, [255; 4]), scene).open();
    let (mut ticks, mut alphas) = ([0; 4], Vec::new());
    for _ in 0..40 {
        lab.idle(1);
        let found = ["Spark", "Puff", "Still", "Odd"].map(|name| lab.world().find(name));
        ticks.iter_mut().zip(found).for_each(|(ticks, found)| *ticks += u32::from(found.is_some()));
        let look =
            |spark| Some([lab.world().get::<Sprite>(spark)?.tint.a, lab.world().get::<WorldText>(spark)?.color.a]);
        alphas.extend(found[0].and_then(look).map(|both| both.map(|alpha| (alpha * 100.0).round())));
    }
    assert_eq!([ticks[0], ticks[2], ticks[3]], [29, 40, 0]);
    assert!((9..=10).contains(&ticks[1]), "{ticks:?}");
    assert_eq!([alphas[13], alphas[19], alphas[26]], [[60.0, 100.0], [40.0, 67.0], [12.0, 20.0]]);
}

#[test]
fn a_lifetime_gives_a_mod_no_way_to_destroy_what_it_may_not() {
    let project = Project::new("handy", "[game.mods]\ndeny = 'write:Player'");
    with_scene(&project, json!({ "Hero": { "Player": {}, "Lifetime": {} }, "Hat": {} }));
    let all = "[permissions]\nwrite = '*'\nuse = 'entities'";
    for (name, patch) in [
        (
            "cart",
            json!({ "version": 1, "add": [{ "name": "Cart", "components": { "Lifetime": {} } }, { "name": "Sled", "components": { "Lifetime": {} } }] }),
        ),
        ("doom", json!({ "version": 1, "change": { "Hero": { "components": { "Lifetime": { "seconds": 0 } } } } })),
    ] {
        project.write(&format!("mods/{name}/caffeine.toml"), format!("[package]\nname = '{name}'\n{all}"));
        project.write(&format!("mods/{name}/patch/lab/a.json"), patch.to_string());
    }
    let mut lab = project.open();
    assert_mentions(&errors().concat(), &["doom", "cannot change `Lifetime`"]);
    let [hero, hat, cart, sled] = ["Hero", "Hat", "Cart", "Sled"].map(|name| lab.world().find(name).unwrap());
    for (rider, vehicle) in [(hero, cart), (hat, sled)] {
        lab.world_mut().set_parent(rider, vehicle).unwrap();
        lab.world_mut().get_mut::<Lifetime>(vehicle).unwrap().seconds = 0.0;
    }
    lab.idle(2);
    assert!(lab.world().get::<Player>(hero).is_some() && lab.world().get::<Parent>(hero).is_some());
    assert!(!lab.world().contains(hat) && !lab.world().contains(sled));
}

#[test]
fn a_long_chain_of_a_mods_ends_below_what_is_guarded_and_stays_above_it() {
    let project = Project::new("handy", "[game.mods]\ndeny = 'write:Player'");
    with_scene(&project, json!({ "Hero": { "Player": {} } }));
    let link = |index: usize| {
        let parent = index.checked_sub(1).map(|above| above.to_string());
        let mut link = json!({ "name": index.to_string(), "components": { "Lifetime": { "seconds": 0 } } });
        link.as_object_mut().unwrap().extend(parent.map(|parent| ("parent".into(), parent.into())));
        link
    };
    let patch = json!({ "version": 1, "add": Vec::from_iter((0..20_000).map(link)) });
    project
        .write("mods/chain/caffeine.toml", "[package]\nname = 'chain'")
        .write("mods/chain/patch/lab/a.json", patch.to_string());
    let mut lab = project.open();
    let [hero, middle] = ["Hero", "9999"].map(|name| lab.world().find(name).unwrap());
    lab.world_mut().set_parent(hero, middle).unwrap();
    lab.idle(1);
    assert_eq!((lab.world().contains(hero), lab.world().entity_count()), (true, 10_002));
}

#[test]
fn a_repeated_sprite_looks_like_its_copies_and_costs_only_those_in_view() {
    let project = Project::new("handy", "");
    project
        .write("tile.png", Image::from_fn(uvec2(10, 6), |x, y| [25 * x as u8, 40 * y as u8, 0, 255]).unwrap().to_png());
    let sprite = |origin: [f32; 2]| json!({ "texture": "tile.png", "filter": "nearest", "origin": origin });
    let picture = |entities: &[Value]| {
        let mut lab = project.write("a.json", json!({ "version": 1, "entities": entities }).to_string()).open();
        lab.idle(1);
        (lab.screenshot().unwrap(), lab.report().sprites)
    };
    let placed = json!({ "Position2D": { "x": -30, "y": 7 }, "Rotation2D": { "angle": std::f32::consts::FRAC_PI_2 }, "Scale2D": { "x": -2, "y": 1 } });
    let with = |more: Value| {
        let mut parts = placed.clone();
        parts.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        json!({ "components": parts })
    };
    let copies = (0..6).map(|index| with(json!({ "Sprite": sprite([-(index % 3) as f32, 1.0 - (index / 3) as f32]) })));
    let (expected, _) = picture(&Vec::from_iter(copies));
    let grid = json!({ "Sprite": sprite([0.0, 0.5]), "SpriteRepeat": { "columns": 3, "rows": 2 } });
    assert!(picture(&[with(grid.clone())]).0.pixels() == expected.pixels());
    let family = [json!({ "name": "Top", "components": placed }), json!({ "parent": "Top", "components": grid })];
    assert!(picture(&family).0.pixels() == expected.pixels());

    let floor =
        json!({ "Position2D": {}, "Sprite": sprite([0.5; 2]), "SpriteRepeat": { "columns": 60_000, "rows": 60_000 } });
    let (floor, sprites) = picture(&[json!({ "components": floor })]);
    assert!(sprites == 10 * 18 && floor.pixels().iter().all(|pixel| pixel[2] == 0), "{sprites}");
}

#[test]
fn a_bound_number_repeats_an_image() {
    let project = Project::new("handy", "");
    let hearts = json!({ "UIImage": { "texture": "heart.png" }, "UIBinding": { "field": "Camera2D.smoothing" } });
    let mut lab = with_scene(project.image("heart.png", 4, [255, 0, 0, 255]), json!({ "Hearts": hearts })).open();
    let shown = [3.0, 0.0, 1.5, -1.0].map(|count| {
        lab.world_mut().resource_mut::<caffeine::types::Camera2D>().smoothing = count;
        lab.idle(1);
        lab.screenshot().unwrap().pixels().iter().filter(|&&pixel| pixel == [255, 0, 0, 255]).count()
    });
    assert_eq!(shown, [48, 0, 32, 0]);
    assert_eq!(lab.world().get::<caffeine::types::UIImage>(lab.world().find("Hearts").unwrap()).unwrap().count, 0);
}

#[test]
fn a_clip_plays_once_and_the_next_loops_and_a_widget_fades() {
    let project = Project::new("handy", "");
    let scene = json!({
        "Puff": { "Animator": { "sheet": "strip.png", "frame_size": [1, 2], "clip": "0" } },
        "Banner": { "UIImage": { "texture": "strip.png" }, "Lifetime": { "seconds": 1, "fade": 1 } } });
    let mut lab = with_scene(project.image("strip.png", 2, [255; 4]), scene).open();
    let puff = lab.world().find("Puff").unwrap();
    lab.ask("hop");
    let clips = [3, 26].map(|ticks| {
        lab.idle(ticks);
        let animator = lab.world().get::<caffeine::types::Animator>(puff).unwrap();
        format!("{} {} {}", animator.playing, animator.next, animator.finished)
    });
    assert_eq!(clips, ["1 0 false", "0  false"]);
    assert!(lab.screenshot().unwrap().pixel(50, 50)[0].abs_diff(127) < 3);
}

#[test]
fn a_flood_of_one_sound_is_thinned() {
    let project = Project::new("handy", "");
    let mut lab = project.write("hit.wav", tone(440.0, 0.5, 2.0)).open();
    (0..30).for_each(|_| drop(lab.ask("hits 0.09")));
    assert_eq!(voices(&lab), 5);
    lab.ask("hits 0");
    assert_eq!(voices(&lab), 55);

    let mut lab = project.write("hit.wav", tone(440.0, 0.5, 0.05)).open();
    let heard = (0..30).filter(|_| lab.ask("hits 0.25").is_empty() && voices(&lab) > 0).count();
    assert!((4..=6).contains(&heard), "a short sound played in {heard} ticks, and is to begin twice");
}

#[test]
fn the_theme_sounds_what_the_player_does_and_not_the_opening_of_a_menu() {
    let project = Project::new("handy", "");
    let button = json!({ "parent": "Menu", "components": { "Button": { "text": "Go" } } });
    let menu = json!({ "name": "Menu", "components": { "Column": {}, "UIWidget": { "autofocus": true } } });
    let theme = json!({ "UITheme": { "click_sound": "click.wav", "focus_sound": "focus.wav" } });
    project
        .write("a.json", json!({ "version": 1, "resources": theme, "entities": [menu, button, button] }).to_string());
    project.write("click.wav", tone(440.0, 0.5, 1.0)).write("focus.wav", tone(880.0, 0.5, 1.0));
    let script = InputScript::parse("script", b"5 tap Down\n8 tap Enter").unwrap();
    let mut lab = Lab(project.builder().input_script(script).open().unwrap());
    lab.idle(5);
    assert_eq!(voices(&lab), 0);
    lab.idle(8);
    let heard =
        lab.world().host::<Voices>().unwrap().iter().map(|voice| lab.assets().path(voice.sound()).unwrap().to_string());
    assert_eq!(Vec::from_iter(heard), ["focus.wav", "click.wav"]);
}
