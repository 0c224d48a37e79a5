//! Files, sound, models, drawing, widgets, options and mods.

use crate::note;
use caffeine_sdk::assets::{Handle, Image, Status};
use caffeine_sdk::prelude::*;

#[data]
struct Rules {
    lives: u32,
    bonus: Prefab,
}

static RULES: DataFile<Rules> = DataFile::new("data/rules.json");

pub fn assets() {
    let (coin, missing) = (
        assets::load_now("coin.png"),
        assets::load_now("missing.png"),
    );
    let size = assets::image_size(coin).unwrap();
    note!(
        "assets.coin",
        assets::status(coin) == Status::Loaded,
        assets::progress(coin),
        size.x,
        size.y
    );
    note!(
        "assets.kind",
        assets::path(coin).unwrap(),
        Handle::<Image>::load("coin.png").is_ready() && assets::kind(coin).unwrap() == "image"
    );
    note!(
        "assets.missing",
        assets::status(missing) == Status::Failed,
        assets::problem(missing).is_some()
    );
    assets::retain(coin);
    assets::release(coin);
    assets::unload(missing);
    assets::collect();
    note!("assets.stats", assets::stats().budget_bytes);
    note!(
        "assets.files",
        assets::list("data").unwrap().join("+"),
        assets::read_text("data/motto.txt").unwrap()
    );
    // The mod `kinder` changes the lives, and `breaker` is left out.
    note!("assets.rules", RULES.get().lives, RULES.get().bonus.path());

    let session = store::session();
    session.set("a/one", &1);
    session.set("a/two", &2);
    session.remove("a/one");
    note!(
        "store",
        session.keys("a/").join("+"),
        session.get::<i32>("a/two").unwrap(),
        session.get::<i32>("a/one").is_none()
    );
}

pub fn sounds() {
    let voice = audio::play("beep.wav")
        .volume(0.5)
        .pan(-0.5)
        .pitch(2.0)
        .looped(true)
        .priority(3)
        .real_time(false);
    voice
        .linger()
        .at_range(vec2(10.0, 0.0), 50.0, 400.0)
        .at_most_every(0.1)
        .fade_in(0.1)
        .seek(0.25)
        .pause();
    note!(
        "audio.voice",
        voice.is_paused(),
        voice.time().unwrap(),
        audio::duration("beep.wav").unwrap()
    );
    voice.stop();
    audio::stop_all(0.0);
    let music = audio::play_music("beep.wav");
    note!("audio.music", audio::music() == Some(music));
    audio::stop_music(0.0);
    audio::set_volume(Bus::Music, 0.25);
    audio::set_paused(true);
}

pub fn models() {
    let (rig, model) = (named("Rig"), assets::load_now("rig.gltf"));
    let (bones, hand) = (
        models::bones(model),
        models::find_bone(model, "hand").unwrap(),
    );
    note!(
        "models.bones",
        bones.len(),
        bones[1].name,
        bones[1].parent.unwrap(),
        hand
    );
    note!(
        "models.hand",
        models::bone_transform(rig, hand)
            .unwrap()
            .transform_point3(Vec3::X)
    );
    let (least, most) = models::bounds(model).unwrap();
    note!(
        "models.bounds",
        least,
        most,
        models::morph_targets(model).join("+")
    );
    let (clip, seconds) = animation::clips(model).remove(0);
    note!("animation.clips", clip, seconds);
    let machine = animation::Machine::new()
        .state(animation::State::new("reach"))
        .define("arm");
    rig.insert((SkeletalAnimator::default(), AnimationMachine::new(machine)));
}

pub fn drawing() {
    let _scope = profiler::scope("drawing");
    info!("drawing {} things", 3);
    warn!(category: "art", "{} crooked", 1);
    draw::line(Vec2::ZERO, vec2(50.0, 50.0), Color::WHITE);
    draw::text(vec2(0.0, -40.0), "Ça va", Color::WHITE);
    draw::colliders();
    note!("text", text::measure("Ça va", text::Style::sized(20.0)));
    note!(
        "camera.flat",
        camera::world_to_screen(vec2(10.0, 20.0)),
        camera::screen_to_world(Vec2::ZERO)
    );
    let ray = camera::ray(vec2(320.0, 180.0));
    note!(
        "camera.deep",
        ray.origin,
        ray.direction,
        camera::project(ray.at(4.0)).unwrap()
    );
}

pub fn widgets() {
    let button = ui::button("Go").name("Go").spawn();
    ui::focus(button);
    ui::reveal(button);
}

pub fn controls() {
    input::bind_action("Wave", &["Q", "PadNorth"]).unwrap();
    input::bind_axis("Lean", &["-J", "+L"]).unwrap();
    note!(
        "input.refused",
        input::bind_action("Wave", &["NoSuchKey"]).is_err()
    );
    input::set_relative_mouse(false);
    game::set_fullscreen(true);
}

pub fn sheet() {
    let sheet = animation::define_sheet("spin", "coin.png", &[[0, 0, 8, 8], [4, 6, 10, 12]]);
    spawn((Name::from("Spinner"), Animator::new(sheet, "1")));
}

/// What the calls of two ticks ago have led to.
pub fn later() {
    let button = named("Go");
    note!(
        "ui",
        ui::focused() == Some(button),
        ui::hovered().is_none(),
        ui::rect(button).unwrap().size()
    );
    note!(
        "audio.later",
        audio::volume(Bus::Music),
        audio::is_paused(),
        audio::music().is_none()
    );
    let Sprite {
        texture, source, ..
    } = named("Spinner").get().unwrap();
    note!(
        "animation.sheet",
        texture == assets::load("coin.png"),
        source.x,
        source.y,
        source.size()
    );
    let (actions, axes) = (input::actions(), input::axes());
    note!(
        "input.names",
        actions[0],
        actions[actions.len() - 2..].join("+"),
        axes[0],
        axes[axes.len() - 1]
    );
    note!(
        "input.bound",
        input::action_bindings("Wave").join("+"),
        input::axis_bindings("Lean").len()
    );
    note!("game.fullscreen", game::is_fullscreen());
    game::save_options();
    input::reset_bindings();
}

pub fn mods() {
    let all = mods::list();
    note!(
        "mods",
        all.len(),
        all[0].name,
        all[0].version,
        all[0].description,
        all[0].status == mods::Status::On
    );
    mods::set_enabled_here("kinder", true);
    mods::set_enabled("breaker", false);
    mods::refresh();
}
