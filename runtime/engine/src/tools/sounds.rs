//! `inspect` and `view` for sounds.

use super::Named;
use super::view::{IMAGE_WINDOW, showcase};
use crate::game::Game;
use crate::systems::Tick;
use caffeine_assets::Loader;
use caffeine_audio::{AudioEmitter, Facts, Sound, SoundLoader};
use caffeine_diagnostics::Problem;
use caffeine_ecs::Name;
use caffeine_graphics::{Camera2D, Screen};
use caffeine_package::Package;
use caffeine_scene::{Draft, Position2D};
use serde_json::{Value, json};
use std::path::Path;

/// The pixels of the waveform, which has a bar in each column.
const WIDTH: f32 = IMAGE_WINDOW.x - 64.0;
const HEIGHT: f32 = IMAGE_WINDOW.y / 2.0;
const PLAYHEAD: &str = "Playhead";

pub(super) fn is_sound(path: &Path, bytes: &[u8]) -> bool {
    let is_wav = bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE");
    is_wav || bytes.starts_with(b"OggS") || bytes.starts_with(b"fLaC") || has_extension(path)
}

fn has_extension(path: &Path) -> bool {
    SoundLoader::EXTENSIONS.contains(&&*super::extension(path))
}

fn read(file: &Named<'_>) -> Result<Facts, Problem> {
    Facts::of(&file.bytes, WIDTH as usize).map_err(|cause| Problem::new(&file.name, cause))
}

pub(super) fn facts(file: &Named<'_>) -> Result<Value, Problem> {
    let Facts { codec, sample_rate, channels, seconds, rms, peak, is_streamed, .. } = read(file)?;
    Ok(json!({
        "codec": codec, "sample_rate": sample_rate, "channels": channels, "seconds": seconds, "rms": rms, "peak": peak,
        "streamed": is_streamed,
    }))
}

/// The waveform, a line that runs over it, and an emitter.
pub(super) fn scene(file: &Named<'_>) -> Result<(Package, Draft), Problem> {
    if !has_extension(file.path) {
        return Err(Problem::new(&file.name, "a game plays it only if its name ends in .wav, .ogg, .flac or .mp3"));
    }
    let bar = |x: f32, [low, high]: [f32; 2], tint: [f32; 4]| {
        let (middle, height) = ((low + high) * HEIGHT / 4.0, ((high - low) * HEIGHT / 2.0).max(1.0));
        json!({ "Position2D": { "x": x + 0.5, "y": middle }, "Sprite": { "scale": [1, height], "tint": tint } })
    };
    let column = |(index, span): (usize, [f32; 2])| json!({ "components": bar(index as f32 - WIDTH / 2.0, span, [0.4, 0.75, 1.0, 1.0]) });
    let mut entities: Vec<_> = read(file)?.outline.into_iter().enumerate().map(column).collect();
    let whole = file.path.canonicalize().map_err(|error| Problem::new(&file.name, error.to_string()))?;
    let name = whole.file_name().unwrap_or_default().to_string_lossy();
    entities.push(json!({ "name": PLAYHEAD, "components": bar(-WIDTH / 2.0, [-1.0, 1.0], [1.0; 4]) }));
    entities.push(json!({ "components": { "AudioEmitter": { "sound": name } } }));
    let package = showcase(whole.parent().unwrap_or(&whole), &name)?;
    let scene = json!({ "version": 1, "entities": entities }).to_string();
    let draft = Draft::parse(&package.clone().into(), &file.name, scene.as_bytes())?;
    Ok((package, draft))
}

/// Space plays and pauses, and the right button jumps to the pointer.
pub(super) fn transport(tick: &mut Tick<'_>) {
    let is_pressed = |name| tick.input.button(name).is_ok_and(|button| button.just_pressed);
    let pointer =
        tick.world.resource::<Camera2D>().screen_to_world(tick.world.resource::<Screen>(), tick.input.mouse_position());
    let mut share = 0.0;
    tick.world.query::<&mut AudioEmitter>().for_each(|emitter| {
        let Some(sound) = Sound::if_loaded(tick.assets, emitter.sound) else { return };
        emitter.playing ^= is_pressed("Space");
        if is_pressed("MouseRight") {
            (emitter.playing, emitter.time) = (true, f64::from((pointer.x / WIDTH + 0.5).max(0.0)) * sound.seconds());
        }
        share = (emitter.time / sound.seconds()) as f32;
    });
    tick.world.query::<&mut Position2D>().with::<Name>().for_each(|playhead| playhead.x = (share - 0.5) * WIDTH);
}

/// How many ticks it takes to hear each emitter of a viewed file once, and at least 1.
pub fn ticks_to_hear(game: &Game) -> u64 {
    let mut longest = 0.0_f64;
    game.world().read::<&AudioEmitter>().for_each(|emitter| {
        longest = Sound::if_loaded(game.assets(), emitter.sound).map_or(longest, |sound| longest.max(sound.seconds()));
    });
    (longest * f64::from(game.manifest().game_loop.tick_rate)).ceil() as u64 + 1
}
