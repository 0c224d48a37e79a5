//! Emitters, positions and the listener.

use super::{Studio, jukebox};
use caffeine::glam::Vec2;
use caffeine::types::{AudioEmitter, AudioListener, Camera2D, Position2D};

const CART: &str = r#"{ "name": "Cart", "components": { "Position2D": {} } },
    { "name": "Bell", "parent": "Cart", "components": { "AudioEmitter": { "sound": "low.wav", "looped": true } } }"#;

#[test]
fn an_emitter_starts_by_itself_and_follows_its_entity_past_the_listener() {
    let project = jukebox("");
    let mut studio = Studio::new(project.scene("a.json", CART).open());
    let cart = studio.world().find("Cart").unwrap();
    let mut from = |x, y| {
        studio.world_mut().insert(cart, Position2D { x, y });
        studio.listen().levels(200.0)
    };
    assert_eq!([from(0.0, 0.0), from(0.0, 700.0), from(0.0, -1200.0)], [[0.2; 2], [0.05; 2], [0.0; 2]]);
    assert_eq!([from(200.0, 0.0), from(-800.0, 0.0)], [[0.16, 0.2], [0.03, 0.0]]);
    assert_eq!([from(f32::NAN, 0.0), from(200.0, 0.0)], [[0.0; 2], [0.16, 0.2]]);

    studio.world_mut().resource_mut::<Camera2D>().position.x = 400.0;
    assert_eq!(studio.listen().levels(200.0), [0.2, 0.16]);
    studio.world_mut().resource_mut::<Camera2D>().rotation = 180.0;
    assert_eq!(studio.listen().levels(200.0), [0.16, 0.2]);
    let facing_east =
        AudioListener { follows_camera: false, position: Vec2::splat(200.0), forward: Vec2::X, ..Default::default() };
    *studio.world_mut().resource_mut() = facing_east;
    assert_eq!(studio.listen().levels(200.0), [0.16, 0.2]);
    studio.world_mut().resource_mut::<AudioListener>().target = cart;
    studio.ask("play mid.wav; at 0 0");
    assert_eq!(studio.listen().levels(200.0), [0.2; 2]);

    studio.world_mut().despawn(cart);
    *studio.world_mut().resource_mut() = AudioListener { position: Vec2::new(0.0, -200.0), ..facing_east };
    let mix = studio.listen();
    assert_eq!([mix.levels(200.0), mix.levels(500.0)], [[0.0; 2], [0.2, 0.16]]);
}

#[test]
fn an_emitter_ends_restarts_and_changes_its_sound() {
    let project = jukebox("");
    let bell = r#"{ "name": "Bell", "components": { "AudioEmitter": { "sound": "low.wav", "time": 0.9 } } }"#;
    let mut studio = Studio::new(project.scene("a.json", bell).open());
    let (bell, mid) = (studio.world().find("Bell").unwrap(), studio.assets().request("mid.wav").unwrap());
    let state = |studio: &Studio| studio.world().get::<AudioEmitter>(bell).map(|it| (it.playing, it.time as f32));
    assert_eq!([studio.tones(), studio.tones()], [[0.2, 0.0, 0.0], [0.0; 3]]);
    assert_eq!(state(&studio), Some((false, 0.0)));
    studio.world_mut().get_mut::<AudioEmitter>(bell).unwrap().playing = true;
    assert_eq!(studio.tones(), [0.2, 0.0, 0.0]);
    studio.world_mut().get_mut::<AudioEmitter>(bell).unwrap().sound = mid;
    assert_eq!((studio.tones(), state(&studio)), ([0.0, 0.2, 0.0], Some((true, 5.0 / 60.0))));

    for odd in [f32::NAN, f32::INFINITY, -1.0, f32::MAX] {
        let emitter = studio.world_mut().get_mut::<AudioEmitter>(bell).unwrap();
        (emitter.volume, emitter.pitch, emitter.near, emitter.far) = (odd, odd, odd, odd);
        (emitter.time, emitter.looped, emitter.playing) = (odd.into(), true, true);
        assert!(studio.record(2).0.iter().all(|sample| sample.abs() < 0.3));
    }
}

#[test]
fn of_many_emitters_the_loudest_are_heard() {
    let project = jukebox("[limits]\nvoices = 2");
    let torch = |sound: &str, y: u32, more: &str| {
        format!(
            r#"{{ "components": {{ "Position2D": {{ "y": {y} }}, "AudioEmitter": {{ "sound": "{sound}"{more} }} }} }}"#
        )
    };
    let mut torches = vec![torch("high.wav", 300, ""); 500];
    torches.extend([torch("low.wav", 0, ""), torch("mid.wav", 700, r#", "priority": 1"#)]);
    assert_eq!(Studio::new(project.scene("a.json", &torches.join(",")).open()).tones(), [0.2, 0.05, 0.0]);
}
