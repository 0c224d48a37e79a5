#include "internal.h"

static HOST(audio_tuple2_voice_asset_t) current_music(void) {
    HOST(audio_tuple2_voice_asset_t) music;
    return HOST(audio_music)(&music) ? music : (HOST(audio_tuple2_voice_asset_t)){};
}

float caf_audio_duration_(CafAsset sound) {
    float seconds;
    return HOST(audio_duration)(sound, &seconds) ? seconds : 0;
}

CafVoice caf_audio_play_(CafAsset sound) {
    return (CafVoice)HOST(audio_play)(sound, 1, 0);
}

void caf_audio_stop_all(float fade) {
    HOST(audio_stop_all)(fade);
}

CafVoice caf_audio_cross_fade_(CafAsset sound, float seconds) {
    return (CafVoice)HOST(audio_play_music)(sound, seconds, 0, seconds);
}

CafVoice caf_audio_fade_music_(float fade_out, CafAsset sound, float fade_in) {
    return (CafVoice)HOST(audio_play_music)(sound, fade_out, caf_audio_music() ? fade_out : 0, fade_in);
}

void caf_audio_stop_music(float fade) {
    HOST(audio_stop_music)(fade);
}

CafVoice caf_audio_music(void) {
    return (CafVoice)current_music().f0;
}

CafAsset caf_audio_music_sound(void) {
    return (CafAsset)current_music().f1;
}

void caf_audio_set_volume(CafBus bus, float volume) {
    HOST(audio_set_bus_volume)(bus, volume);
}

float caf_audio_volume(CafBus bus) {
    return HOST(audio_bus_volume)(bus);
}

void caf_audio_set_paused(bool paused) {
    HOST(audio_set_master_paused)(paused);
}

bool caf_audio_is_paused(void) {
    return HOST(audio_master_paused)();
}

void caf_voice_set_volume(CafVoice voice, float volume) {
    HOST(audio_set_volume)(voice, volume);
}

void caf_voice_set_pan(CafVoice voice, float pan) {
    HOST(audio_set_pan)(voice, pan);
}

void caf_voice_set_pitch(CafVoice voice, float pitch) {
    HOST(audio_set_pitch)(voice, pitch);
}

void caf_voice_set_looped(CafVoice voice, bool looped) {
    HOST(audio_set_looped)(voice, looped);
}

void caf_voice_set_priority(CafVoice voice, int32_t priority) {
    HOST(audio_set_priority)(voice, priority);
}

void caf_voice_set_real_time(CafVoice voice, bool real_time) {
    HOST(audio_set_real_time)(voice, real_time);
}

void caf_voice_set_lingering(CafVoice voice, bool lingering) {
    HOST(audio_set_lingering)(voice, lingering);
}

void caf_voice_set_paused(CafVoice voice, bool paused) {
    HOST(audio_set_paused)(voice, paused);
}

void caf_voice_at_range(CafVoice voice, CafVec2 position, float near, float far) {
    HOST(audio_set_position)(voice, VEC2(position), near, far);
}

void caf_voice_at_most_every(CafVoice voice, float seconds) {
    HOST(audio_set_spacing)(voice, seconds);
}

void caf_voice_fade_in(CafVoice voice, float seconds) {
    HOST(audio_fade_in)(voice, seconds);
}

void caf_voice_seek(CafVoice voice, float seconds) {
    HOST(audio_seek)(voice, seconds);
}

void caf_voice_stop(CafVoice voice, float fade) {
    HOST(audio_stop)(voice, fade);
}

void caf_voice_at(CafVoice voice, CafVec2 position) {
    CafAudioEmitter usual = caf_make(CafAudioEmitter);
    caf_voice_at_range(voice, position, usual.near, usual.far);
}

bool caf_voice_status(CafVoice voice, CafVoiceStatus *out) {
    HOST(audio_progress_t) progress;
    if (!HOST(audio_status)(voice, &progress)) return false;
    *out = (CafVoiceStatus){progress.time, progress.duration, progress.paused};
    return true;
}

bool caf_voice_is_playing(CafVoice voice) {
    CafVoiceStatus status;
    return caf_voice_status(voice, &status) && !status.paused;
}

CafAudioEmitter caf_emitter_(CafAsset sound, bool looped) {
    return caf_make(CafAudioEmitter, .sound = sound, .looped = looped);
}

void caf_emitter_restart(CafAudioEmitter *emitter) {
    emitter->playing = true;
    emitter->time = 0;
}

void caf_emitter_stop(CafAudioEmitter *emitter) {
    emitter->playing = false;
    emitter->time = 0;
}
