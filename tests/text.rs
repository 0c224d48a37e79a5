//! Fonts as assets, and text from a guest and a scene file to the pixels.

use crate::support::{Outcome, Project, assert_mentions, errors, wait_until};
use caffeine::Image;
use caffeine::types::{Position2D, WorldText};

const SIGN: &str =
    r#"{ "components": { "Position2D": {}, "WorldText": { "text": "To Ж", "size": 30, "font": "font.ttf" } } }"#;

fn ink(image: &Image) -> usize {
    image.pixels().iter().filter(|pixel| pixel[0] > 128).count()
}

#[test]
fn a_guest_measures_in_a_font_that_it_has_just_asked_for() {
    let project = Project::new("sketch", "");
    project.write("font.ttf", notosans::BOLD_TTF);
    assert_eq!(project.open().ask("measure"), "113x25 120x25 54x50 113x25");
}

#[test]
fn a_font_reloads_and_a_broken_one_leaves_the_default() {
    let project = Project::new("sketch", "");
    project.write("font.ttf", &notosans::BOLD_TTF[..5000]).scene("a.json", SIGN);
    let mut lab = project.watch();
    let regular = ink(&lab.screenshot().unwrap());
    assert!(regular > 200);
    assert_mentions(&format!("{:?}", errors()), &["font.ttf", "cut short"]);
    project.write("font.ttf", notosans::BOLD_TTF);
    wait_until("the new font shows", || {
        lab.idle(1);
        (ink(&lab.screenshot().unwrap()) > regular * 5 / 4).then_some(())
    });
}

#[test]
fn a_mod_writes_on_its_own_entities_in_a_font_without_rules() {
    let project = Project::new("sketch", "");
    project.write("font.ttf", notosans::REGULAR_TTF).scene("b.json", SIGN);
    let kerned = project.builder().scene("b.json").open().unwrap().screenshot().unwrap();
    project
        .write("mods/sign/caffeine.toml", "[package]\nname = 'sign'")
        .write("mods/sign/font.ttf", notosans::REGULAR_TTF);
    project.write("mods/sign/patch/lab/a.json", format!(r#"{{ "version": 1, "add": [{SIGN}] }}"#));
    let plain = project.open().screenshot().unwrap();
    assert!(ink(&plain).abs_diff(ink(&kerned)) < 30 && plain != kerned);
}

#[test]
fn a_font_is_inspected_and_viewed() {
    let project = Project::new("sketch", "");
    project.write("font.ttf", notosans::BOLD_TTF).write("web.ttf", "wOF2");
    let facts = Outcome::of(&mut project.command("inspect font.ttf")).succeeded();
    assert_mentions(&facts, &["family: Noto Sans", "weight: 700", "covers: latin, accents, greek, cyrillic"]);
    Outcome::of(&mut project.command("inspect web.ttf")).failed_with(&["web.ttf", "WOFF"]);
    Outcome::of(&mut project.command("view font.ttf --headless --screenshot font.png")).succeeded();
    assert!(ink(&Image::decode(&std::fs::read(project.path("font.png")).unwrap()).unwrap()) > 30_000);
}

#[test]
fn the_changing_text_of_mods_is_shaped_at_a_bounded_rate_and_catches_up() {
    let project = Project::arena("", "new_text_kb = 1");
    let mut lab = project.hats().open();
    let world = lab.world_mut();
    let (tag, signs) =
        (world.types().find("hats.mod.Owned").unwrap(), [(); 40].map(|()| world.spawn(Position2D::default())));
    signs[..32].iter().for_each(|&sign| _ = world.insert_bytes(sign, tag, &[]));
    let mut snapshot = caffeine_graphics::RenderSnapshot::default();
    // With what a text costs besides, each takes a quarter of a KiB.
    let mut shown = |page: usize| {
        for (index, &sign) in signs.iter().enumerate() {
            let text = format!("{index:124}{page:124}").as_str().into();
            lab.world_mut().insert(sign, WorldText { text, ..WorldText::default() });
        }
        lab.idle(1);
        (0..2).for_each(|_| snapshot.extract(lab.world(), &Default::default(), 1.0, lab.assets()));
        snapshot.world_paint().0.items().len()
    };
    assert_eq!([0, 1, 2, 3, 4, 5, 5, 5].map(&mut shown), [32, 32, 32, 12, 4, 4, 8, 12].map(|of_mod| of_mod + 8));
}

#[test]
fn an_asset_of_the_wrong_kind_fails_the_check_and_counts_in_the_report() {
    let project = Project::new("sketch", "");
    project.write("caffeine.toml", "[package]\nname = 'lab'\n[game]\nstart = 'a.json'");
    project.image("a.png", 4, [255; 4]).image("b.png", 4, [255; 4]).write("font.ttf", notosans::REGULAR_TTF);
    let sound = r#"{ "components": { "AudioEmitter": { "sound": "a.png" }, "Sprite": { "texture": "a.png" } } }"#;
    project.scene("a.json", &format!("{sound}, {SIGN}"));
    project.scene("prefabs/hat.json", r#"{ "components": { "UIImage": { "texture": "font.ttf" } } }"#);
    project.write("b.json", r#"{ "version": 1, "resources": { "UITheme": { "font": "b.png" } } }"#);
    let checked = Outcome::of(&mut project.command("check ."));
    assert_eq!((checked.code, checked.log.matches("cannot be used as").count()), (Some(1), 3), "{}", checked.log);
    assert_mentions(&checked.log, &["used as a sound", "used as an image", "used as a font", "hat.json` names it"]);
    let mut lab = project.open();
    lab.step().unwrap();
    assert_eq!(lab.report().failed_assets, 1);
}
