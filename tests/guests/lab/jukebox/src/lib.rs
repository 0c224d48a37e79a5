//! Plays sounds and opens scopes as its cue says. As a mod, which has a `mod.txt`, it takes the cues that start with `mod`.

#[path = "../../script.rs"]
mod script;

use caffeine_sdk::prelude::*;
use script::Script;

#[derive(Component, Clone, Copy, Default)]
struct Singer {
    sound: Asset,
}

#[state]
#[derive(Default)]
struct Memory {
    /// The voice that orders are about.
    last: Voice,
    /// A file for the next system to load.
    wanted: Option<String>,
}

guest!(|app| {
    app.system(obey).always();
    app.system(|mut memory: State<Memory>| {
        _ = memory.wanted.take().map(|path| assets::load(&path))
    })
    .name("fetch");
    app.system(|singers: Query<&mut Singer>| {
        let _scope = profiler::scope("singers");
        singers.for_each(|singer| {
            if !singer.sound.is_none() {
                audio::play(std::mem::take(&mut singer.sound)).volume(0.01);
            }
        });
    })
    .name("sing")
    .parallel();
});

fn obey(mut memory: State<Memory>) {
    let mut script = resource::<Script>();
    let cue = match (
        script.cue.strip_prefix("mod "),
        assets::read("mod.txt").is_ok(),
    ) {
        (Some(cue), true) => cue,
        (None, false) => &script.cue,
        _ => return,
    };
    let orders = cue.split("; ").filter(|order| !order.is_empty());
    let answers =
        orders.filter_map(|order| carry_out(&Vec::from_iter(order.split(' ')), &mut memory));
    script.answer = Vec::from_iter(answers).join("; ").as_str().into();
    set_resource(script);
}

fn carry_out(words: &[&str], memory: &mut Memory) -> Option<String> {
    let voice = &mut memory.last;
    let number = |at: usize| words[at].parse::<f32>().unwrap();
    let count = |at: usize| 0..number(at) as u32;
    let bus = || [Bus::Master, Bus::Music, Bus::Effects][number(1) as usize];
    match words[0] {
        "time" => {
            return Some(
                voice
                    .time()
                    .map_or("over".into(), |time| format!("{time:.3}")),
            );
        }
        "state" => {
            return Some(format!(
                "{} {} {:?}",
                voice.is_playing(),
                voice.is_paused(),
                voice.duration()
            ));
        }
        "id" => return Some(voice.to_bits().to_string()),
        "bus?" => return Some(audio::volume(bus()).to_string()),
        "music?" => {
            return Some(
                audio::music_sound()
                    .and_then(assets::path)
                    .unwrap_or("none".into()),
            );
        }
        "take" => *voice = Voice::from_bits(words[1].parse().unwrap()),
        "take-music" => *voice = audio::music().unwrap(),
        "play" => *voice = audio::play(words[1]),
        "forge" => *voice = audio::play(Asset::from_bits(words[1].parse().unwrap())),
        "fetch" => memory.wanted = Some(words[1].into()),
        "retune" => {
            let torch = find("Torch").unwrap();
            torch.update(|emitter: &mut AudioEmitter| emitter.sound = assets::load(words[1]));
        }
        "many" => count(2).for_each(|_| _ = audio::play(words[1])),
        "music" => *voice = audio::cross_fade(words[1], number(2)),
        "then" => *voice = audio::fade_music(number(1), words[2], number(3)),
        "volume" => _ = voice.volume(number(1)),
        "pan" => _ = voice.pan(number(1)),
        "pitch" => _ = voice.pitch(number(1)),
        "priority" => _ = voice.priority(number(1) as i32),
        "seek" => _ = voice.seek(number(1)),
        "at" => _ = voice.at(vec2(number(1), number(2))),
        "fade-in" => _ = voice.fade_in(number(1)),
        "loop" => _ = voice.looped(true),
        "scaled" => _ = voice.real_time(false),
        "linger" => _ = voice.linger(),
        "pause" => _ = voice.pause(),
        "resume" => _ = voice.resume(),
        "stop" => voice.fade_out(number(1)),
        "stop-all" => audio::stop_all(0.0),
        "stop-music" => audio::stop_music(number(1)),
        "bus" => audio::set_volume(bus(), number(2)),
        "hush" => audio::set_paused(words[1] == "on"),
        "emit" => count(2)
            .for_each(|_| _ = spawn((Position2D::default(), AudioEmitter::looping(words[1])))),
        "singers" => {
            let sound = assets::load(words[1]);
            count(2).for_each(|_| _ = spawn(Singer { sound }));
        }
        "scope" => drop(profiler::scope(words[1])),
        "open" => count(2).for_each(|_| std::mem::forget(profiler::scope(words[1]))),
        "names" => count(1).for_each(|index| drop(profiler::scope(&format!("n{index}")))),
        "panic" => panic!("as told"),
        other => panic!("no order {other}"),
    }
    None
}
