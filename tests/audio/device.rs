//! The way through SDL, with its driver that writes to a file.

use crate::support::{Mix, Outcome, Running, caffeine, small_game, tone, wait_until};
use crate::window::Desktop;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process::Command;

/// A game whose one sound is long enough to be streamed.
fn humming() -> tempfile::TempDir {
    let hum = r#"{ "components": { "AudioEmitter": { "sound": "hum.wav", "looped": true, "time": 11.5 } } }"#;
    let folder = small_game("[window]\nsize = [64, 64]\nframe_cap = 60", hum);
    fs::write(folder.path().join("hum.wav"), tone(100.0, 0.5, 12.0)).unwrap();
    folder
}

fn run(desktop: &Desktop, game: &Path, driver: &str, file: &str) -> Command {
    let mut command = caffeine();
    command.env("DISPLAY", &desktop.display).current_dir(game).args(["run", "--data", "data"]);
    command.env("SDL_AUDIO_DRIVER", driver).env("SDL_AUDIO_DISK_OUTPUT_FILE", file);
    command
}

#[test]
fn sound_reaches_the_device_pauses_with_the_key_and_outlives_the_device() {
    let (desktop, game) = (Desktop::new(), humming());
    Outcome::of(Command::new("mkfifo").arg(game.path().join("wire"))).succeeded();
    let mut running = Running::start(&mut run(&desktop, game.path(), "disk", "wire"));
    let (mut wire, mut heard) = (File::open(game.path().join("wire")).unwrap(), Vec::new());
    let mut listen_until = |what, is_so: fn(&Mix) -> bool| {
        wait_until(what, || {
            let mut tenth = [0; 4800 * size_of::<[f32; 2]>()];
            wire.read_exact(&mut tenth).unwrap();
            let mix = Mix(tenth.as_chunks().0.iter().map(|&sample| f32::from_ne_bytes(sample)).collect());
            heard.extend(&mix.0);
            is_so(&mix).then_some(())
        });
    };
    (0..10).for_each(|_| listen_until("it hums", |mix| mix.levels(100.0) == [0.5; 2]));
    wait_until("the window has the focus", || {
        (desktop.xdotool("getactivewindow getwindowname") == "Small").then_some(())
    });
    desktop.xdotool("key Pause");
    listen_until("it is silent", |mix| mix.peak() == 0.0);
    desktop.xdotool("key Pause");
    listen_until("it hums again", |mix| mix.levels(100.0) == [0.5; 2]);
    assert!(Mix(heard).jump() < 0.01);

    // SDL takes a write that fails for an unplugged device.
    drop(wire);
    running.expect("a device has gone");
    desktop.xdotool("key Pause");
    running.expect("paused on tick");
    desktop.xdotool("key alt+F4");
    running.finish().succeeded();
}

#[test]
fn the_game_is_the_same_with_any_device_or_none() {
    let (desktop, game) = (Desktop::new(), humming());
    let play = |driver, file| {
        let mut command = run(&desktop, game.path(), driver, file);
        let log = Outcome::of(command.args(["--ticks", "20", "--audio-out", "out.wav"])).succeeded();
        (log.contains("runs without sound"), fs::read(game.path().join("out.wav")).unwrap())
    };
    let (is_silent, expected) = play("dummy", "");
    assert!(!is_silent && Mix::of_pcm(&expected[44..]).levels(100.0) == [0.5; 2]);
    assert!(play("none-such", "") == (true, expected.clone()) && play("disk", "no/such/file") == (true, expected));
}

#[test]
fn alsa_keeps_its_complaints_off_the_terminal() {
    let (desktop, game) = (Desktop::new(), humming());
    fs::write(game.path().join("alsa.conf"), "").unwrap();
    let mut command = run(&desktop, game.path(), "alsa", "");
    command.env("ALSA_CONFIG_PATH", game.path().join("alsa.conf")).args(["--ticks", "2"]);
    let log = Outcome::of(&mut command).succeeded();
    assert!(log.contains("runs without sound") && !log.contains("ALSA lib"), "{log}");
}
