/// Sounds and music. Nothing is heard until the system returns, so all that is set on a new voice holds from its first
/// sample. Changing a voice that has ended does nothing.
///
/// A `sound` is a path or a `CafAsset`. One that is not in memory is loaded at once.
#pragma once

#include "assets.h"
#include "engine.h"

/// A volume that a player sets.
typedef enum CafBus : uint8_t { CAF_BUS_MASTER, CAF_BUS_MUSIC, CAF_BUS_EFFECTS } CafBus;

/// How far a voice has come.
typedef struct CafVoiceStatus {
    /// Seconds into the sound, and of all of it.
    float time, duration;
    bool paused;
} CafVoiceStatus;

/// Plays a sound once. It stands still while the scene is paused below another, and ends with the scene.
#define caf_audio_play(sound) caf_audio_play_(caf_sound_(sound))
/// The seconds of a sound, or 0 if it is broken.
#define caf_audio_duration(sound) caf_audio_duration_(caf_sound_(sound))
/// Ends all of this package's voices in the scene, after a fade of so many seconds. The music plays on.
CAF_API_ void caf_audio_stop_all(float fade);

/// Changes the music at once. It loops, and goes on through every change of scene. If it is the music already, it plays
/// on.
#define caf_audio_play_music(sound) caf_audio_cross_fade(sound, 0)
/// The same, with the new piece fading in while the old one fades out.
#define caf_audio_cross_fade(sound, seconds) caf_audio_cross_fade_(caf_sound_(sound), seconds)
/// The same, with the new piece fading in once the old one has faded out.
#define caf_audio_fade_music(fade_out, sound, fade_in) caf_audio_fade_music_(fade_out, caf_sound_(sound), fade_in)
/// Ends the music after a fade of so many seconds.
CAF_API_ void caf_audio_stop_music(float fade);
/// The voice of the music. It is none if there is none, or it is fading out.
CAF_API_ CafVoice caf_audio_music(void);
/// The sound that it plays.
CAF_API_ CafAsset caf_audio_music_sound(void);

/// Sets a volume, from 0 to 1, for all scenes. `caf_game_save_options` keeps it for the next run.
CAF_API_ void caf_audio_set_volume(CafBus bus, float volume);
/// What that has set. It is 1 at first.
CAF_API_ float caf_audio_volume(CafBus bus);
/// Holds every voice, emitter and the music where they are, or has them go on.
CAF_API_ void caf_audio_set_paused(bool paused);
/// What that has set.
CAF_API_ bool caf_audio_is_paused(void);

/// From 0 to 1.
CAF_API_ void caf_voice_set_volume(CafVoice voice, float volume);
/// From -1 (left) to 1 (right).
CAF_API_ void caf_voice_set_pan(CafVoice voice, float pan);
/// How fast and how high it plays, from 0.25 to 4. 2 is an octave up.
CAF_API_ void caf_voice_set_pitch(CafVoice voice, float pitch);
/// Whether it starts again at its end, without a gap.
CAF_API_ void caf_voice_set_looped(CafVoice voice, bool looped);
/// When there are too many voices, those of the lowest priority end first. It starts as 0.
CAF_API_ void caf_voice_set_priority(CafVoice voice, int32_t priority);
/// With `false`, the scene's time scale multiplies its pitch, and a scale of 0 holds it.
CAF_API_ void caf_voice_set_real_time(CafVoice voice, bool real_time);
/// Whether it plays to its end though the scene is paused or ends, as the click that leaves a menu should.
CAF_API_ void caf_voice_set_lingering(CafVoice voice, bool lingering);
/// Holds it where it is, or has it go on.
CAF_API_ void caf_voice_set_paused(CafVoice voice, bool paused);
/// Has it come from a point of the world, and carry as far as a `CafAudioEmitter` does by default.
CAF_API_ void caf_voice_at(CafVoice voice, CafVec2 position);
/// The same, at its full volume up to `near` pixels from the listener and silent from `far` on.
CAF_API_ void caf_voice_at_range(CafVoice voice, CafVec2 position, float near, float far);
/// Thins out a sound that is played very often: of the new voices that ask for this, one plays in so many seconds.
CAF_API_ void caf_voice_at_most_every(CafVoice voice, float seconds);
/// Takes it from silence to its volume over so many seconds.
CAF_API_ void caf_voice_fade_in(CafVoice voice, float seconds);
/// Jumps to so many seconds into the sound.
CAF_API_ void caf_voice_seek(CafVoice voice, float seconds);
/// Ends it after a fade of so many seconds, which may be 0.
CAF_API_ void caf_voice_stop(CafVoice voice, float fade);
/// Whether it has neither ended nor been paused.
CAF_API_ bool caf_voice_is_playing(CafVoice voice);
/// How far it has come. It gives `false` once the voice has ended.
CAF_API_ bool caf_voice_status(CafVoice voice, CafVoiceStatus *out);

/// A `CafAudioEmitter` that plays a sound once, as soon as it is on an entity.
#define caf_emitter_once(sound) caf_emitter_(caf_sound_(sound), false)
/// The same, round and round.
#define caf_emitter_looping(sound) caf_emitter_(caf_sound_(sound), true)
/// Has it play from the start.
CAF_API_ void caf_emitter_restart(CafAudioEmitter *emitter);
/// Has it fall silent, and go back to the start.
CAF_API_ void caf_emitter_stop(CafAudioEmitter *emitter);

CAF_OVERLOAD_ CafAsset caf_sound_(CafAsset sound) {
    return sound;
}
CAF_OVERLOAD_ CafAsset caf_sound_(const char *path) {
    return caf_assets_load(path);
}
CAF_API_ CafVoice caf_audio_play_(CafAsset sound);
CAF_API_ float caf_audio_duration_(CafAsset sound);
CAF_API_ CafVoice caf_audio_cross_fade_(CafAsset sound, float seconds);
CAF_API_ CafVoice caf_audio_fade_music_(float fade_out, CafAsset sound, float fade_in);
CAF_API_ CafAudioEmitter caf_emitter_(CafAsset sound, bool looped);
