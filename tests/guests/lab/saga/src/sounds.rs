//! Plays, changes and stops voices, emitters and music.

use crate::Digest;
use caffeine_sdk::prelude::*;

const BUSES: [Bus; 3] = [Bus::Master, Bus::Music, Bus::Effects];

#[state]
#[derive(Default)]
pub struct Heard {
    voices: Vec<Voice>,
}

pub fn perform(
    emitters: Query<&AudioEmitter>,
    mut heard: State<Heard>,
    mut digest: ResMut<Digest>,
) {
    let sound = format!("{}.wav", random::int(0..4));
    let voice = random::pick(&heard.voices).copied().unwrap_or_default();
    match random::int(0..19) {
        0..3 => heard
            .voices
            .push(audio::play(&sound).pitch(0.5 + random::float())),
        3 => heard
            .voices
            .push(audio::play(&sound).looped(true).real_time(false)),
        4 => heard
            .voices
            .push(audio::play(&sound).linger().at(random::in_circle(500.0))),
        5 => heard.voices.push(audio::cross_fade(&sound, 0.2)),
        6 => heard.voices.push(audio::fade_music(0.1, &sound, 0.1)),
        7 => _ = voice.pause(),
        8 => _ = voice.resume().seek(0.1),
        9 => voice.fade_out(random::float()),
        10 => _ = spawn((Position2D::default(), AudioEmitter::once(&sound))),
        11 => audio::set_paused(random::chance(0.3)),
        12 => _ = voice.volume(random::float()).pan(-0.5).priority(3),
        13 => audio::stop_music(0.1),
        14 => _ = spawn((Position2D::default(), AudioEmitter::looping(&sound))),
        15 => set_resource(AudioListener {
            position: random::in_circle(300.0),
            follows_camera: false,
            ..AudioListener::default()
        }),
        16 => audio::set_volume(*random::pick(&BUSES).unwrap(), random::float()),
        _ => {}
    }
    digest.add(Vec::from_iter(
        heard.voices.iter().map(|voice| voice.time()),
    ));
    digest.add((audio::music(), audio::is_paused(), BUSES.map(audio::volume)));
    emitters.for_each(|emitter| digest.add(emitter.time));
}
