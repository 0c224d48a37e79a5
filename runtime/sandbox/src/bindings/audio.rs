//! `caffeine:engine/audio`.

use super::{Interface, Vec2};
use caffeine_audio::{Bus, Edit, Place};
use caffeine_schema::Asset;
use wasmtime::component::{ComponentType, Lift, Lower};
use wasmtime::{Result, format_err};

#[derive(ComponentType, Lower)]
#[component(record)]
struct Progress {
    time: f32,
    duration: f32,
    paused: bool,
}

fn bus(number: u32) -> Result<Bus> {
    let bus = [Bus::Master, Bus::Music, Bus::Effects].get(number as usize).copied();
    bus.ok_or_else(|| format_err!("there is no bus {number}; this engine has 0 to 2"))
}

pub(super) fn define(audio: &mut Interface<'_>) -> Result<()> {
    define_voices(audio)?;
    define_console(audio)
}

fn define_edit<T: Lift + 'static>(audio: &mut Interface<'_>, name: &str, edit: fn(T) -> Edit) -> Result<()> {
    audio.procedure(name, move |call, _, (voice, value): (u64, T)| call.edit_voice(voice, edit(value)))
}

fn define_voices(audio: &mut Interface<'_>) -> Result<()> {
    audio.function("play", |call, _, (sound, volume, pan)| call.play(Asset::from_bits(sound), volume, pan))?;
    audio.procedure("stop-all", |call, _, (fade,)| call.stop_voices(fade))?;
    define_edit(audio, "stop", Edit::Stop)?;
    define_edit(audio, "fade-in", Edit::FadeIn)?;
    define_edit(audio, "seek", Edit::Seek)?;
    define_edit(audio, "set-paused", Edit::Paused)?;
    define_edit(audio, "set-volume", Edit::Volume)?;
    define_edit(audio, "set-pan", Edit::Pan)?;
    define_edit(audio, "set-pitch", Edit::Pitch)?;
    define_edit(audio, "set-looped", Edit::Looped)?;
    define_edit(audio, "set-priority", Edit::Priority)?;
    define_edit(audio, "set-real-time", Edit::RealTime)?;
    define_edit(audio, "set-lingering", Edit::Lingers)?;
    audio.procedure("set-spacing", |call, _, (voice, seconds)| call.space_voice(voice, seconds))?;
    audio.procedure("set-position", |call, _, (voice, position, near, far): (u64, Vec2, f32, f32)| {
        call.edit_voice(voice, Edit::Place(Place { position: position.into(), near, far }))
    })?;
    audio.function("status", |call, _, (voice,)| {
        let Some(voice) = call.voice(voice)? else { return Ok(None) };
        let duration = call.sound_seconds(voice.sound())?.unwrap_or_default();
        Ok(Some(Progress { time: voice.time() as f32, duration, paused: voice.is_paused() }))
    })?;
    audio.function("duration", |call, _, (sound,)| call.sound_seconds(Asset::from_bits(sound)))
}

fn define_console(audio: &mut Interface<'_>) -> Result<()> {
    audio.function("play-music", |call, _, (sound, fade_out, wait, fade_in)| {
        call.play_music(Asset::from_bits(sound), fade_out, wait, fade_in)
    })?;
    audio.procedure("stop-music", |call, _, (fade,)| call.stop_music(fade))?;
    audio.function("music", |call, _, ()| {
        Ok(call.console()?.music().map(|music| (music.id(), music.sound().to_bits())))
    })?;
    audio.procedure("set-bus-volume", |call, _, (number, volume)| call.set_bus_volume(bus(number)?, volume))?;
    audio.function("bus-volume", |call, _, (number,)| Ok(call.console()?.volume(bus(number)?)))?;
    audio.procedure("set-master-paused", |call, _, (paused,)| call.set_master_paused(paused))?;
    audio.function("master-paused", |call, _, ()| Ok(call.console()?.is_paused()))
}
