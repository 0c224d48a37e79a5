// Files, sound, models, drawing, widgets, options and mods.

#include "conformance.h"

#include <string.h>

CAF_RECORD(Rules, (uint32_t, lives), (CafPrefab, bonus));
CAF_DATA_FILE(Rules, rules, "data/rules.json");

void try_assets(void) {
    CafAsset coin = caf_assets_load_now("coin.png"), missing = caf_assets_load_now("missing.png");
    CafIVec2 size = caf_assets_image_size(coin);
    note("assets.coin", "bfii", caf_assets_status(coin) == CAF_LOAD_STATUS_LOADED, caf_assets_progress(coin), size.x,
         size.y);
    note("assets.kind", "sb", caf_assets_path(coin),
         strcmp(caf_assets_kind(caf_assets_load("coin.png")), "image") == 0);
    note("assets.missing", "bb", caf_assets_status(missing) == CAF_LOAD_STATUS_FAILED,
         caf_assets_problem(missing) != NULL);
    caf_assets_retain(coin);
    caf_assets_release(coin);
    caf_assets_unload(missing);
    caf_assets_collect();
    note("assets.stats", "u", caf_assets_stat("budget-bytes"));
    CafStrings files = {};
    caf_assets_list("data", &files);
    note("assets.files", "ss", joined(files), caf_assets_read_text("data/motto.txt"));
    // The mod `kinder` changes the lives, and `breaker` is left out.
    note("assets.rules", "is", rules()->lives, rules()->bonus.path);

    caf_store_set(CAF_STORE_SESSION, "a/one", 1);
    caf_store_set(CAF_STORE_SESSION, "a/two", 2);
    caf_store_remove(CAF_STORE_SESSION, "a/one");
    int32_t one, two = 0;
    caf_store_get(CAF_STORE_SESSION, "a/two", &two);
    note("store", "sib", joined(caf_store_keys(CAF_STORE_SESSION, "a/")), two,
         !caf_store_get(CAF_STORE_SESSION, "a/one", &one));
}

void try_sounds(void) {
    CafVoice voice = caf_audio_play("beep.wav");
    caf_voice_set_volume(voice, 0.5f);
    caf_voice_set_pan(voice, -0.5f);
    caf_voice_set_pitch(voice, 2);
    caf_voice_set_looped(voice, true);
    caf_voice_set_priority(voice, 3);
    caf_voice_set_real_time(voice, false);
    caf_voice_set_lingering(voice, true);
    caf_voice_at_range(voice, caf_vec2(10, 0), 50, 400);
    caf_voice_at_most_every(voice, 0.1f);
    caf_voice_fade_in(voice, 0.1f);
    caf_voice_seek(voice, 0.25f);
    caf_voice_set_paused(voice, true);
    CafVoiceStatus status = {};
    caf_voice_status(voice, &status);
    note("audio.voice", "bff", status.paused, status.time, caf_audio_duration("beep.wav"));
    caf_voice_stop(voice, 0);
    caf_audio_stop_all(0);
    CafVoice music = caf_audio_play_music("beep.wav");
    note("audio.music", "b", caf_audio_music() == music);
    caf_audio_stop_music(0);
    caf_audio_set_volume(CAF_BUS_MUSIC, 0.25f);
    caf_audio_set_paused(true);
}

void try_models(void) {
    CafEntity rig = caf_named("Rig");
    CafAsset model = caf_assets_load_now("rig.gltf");
    CafBones bones = caf_models_bones(model);
    int32_t hand = caf_models_find_bone(model, "hand");
    note("models.bones", "isii", bones.count, bones.items[1].name, bones.items[1].parent, hand);
    CafMat4 pose = {};
    caf_models_bone_transform(rig, hand, &pose);
    note("models.hand", "3", caf_mat4_transform_point(pose, caf_vec3(1, 0, 0)));
    CafVec3 least = {}, most = {};
    caf_models_bounds(model, &least, &most);
    note("models.bounds", "33s", least, most, joined(caf_models_morph_targets(model)));
    CafClip clip = caf_animation_clips(model).items[0];
    note("animation.clips", "sf", clip.name, clip.seconds);
    CafMachine *arm = caf_machine_new();
    caf_machine_state(arm, "reach");
    caf_insert(rig, caf_make(CafSkeletalAnimator),
               caf_make(CafAnimationMachine, .machine = caf_machine_define(arm, "arm")));
}

void try_drawing(void) {
    caf_profiler_begin("drawing");
    caf_info("drawing %d things", 3);
    caf_warn_in("art", "%d crooked", 1);
    caf_draw_line(caf_vec2(0, 0), caf_vec2(50, 50), CAF_WHITE);
    caf_draw_text(caf_vec2(0, -40), "Ça va", CAF_WHITE);
    caf_draw_colliders();
    note("text", "2", caf_text_measure("Ça va", caf_text_style(20)));
    note("camera.flat", "22", caf_camera_world_to_screen(caf_vec2(10, 20)), caf_camera_screen_to_world(caf_vec2(0, 0)));
    CafRay ray = caf_camera_ray(caf_vec2(320, 180));
    CafVec2 place = {};
    caf_camera_project(caf_ray_at(ray, 4), &place);
    note("camera.deep", "332", ray.origin, ray.direction, place);
    caf_profiler_end();
}

void try_widgets(void) {
    CafEntity button = caf_ui_button(CAF_NO_ENTITY, "Go");
    caf_ui_focus(button);
    caf_ui_reveal(button);
}

void try_controls(void) {
    const char *wave[] = {"Q", "PadNorth"}, *lean[] = {"-J", "+L"}, *wrong[] = {"NoSuchKey"};
    if (!caf_input_bind_action("Wave", wave, 2) || !caf_input_bind_axis("Lean", lean, 2))
        caf_fail("%s", caf_last_error());
    note("input.refused", "b", !caf_input_bind_action("Wave", wrong, 1));
    caf_input_set_relative_mouse(false);
    caf_game_set_fullscreen(true);
}

void try_sheet(void) {
    const CafFrame frames[] = {{0, 0, 8, 8}, {4, 6, 10, 12}};
    CafAsset sheet = caf_animation_define_sheet("spin", "coin.png", frames, 2);
    caf_spawn(caf_name("Spinner"), caf_make(CafAnimator, .sheet = sheet, .clip = "1"));
}

// What the calls of two ticks ago have led to.
void try_later(void) {
    CafEntity button = caf_named("Go");
    CafRect box = {};
    caf_ui_rect(button, &box);
    note("ui", "bbff", caf_ui_focused() == button, !caf_ui_hovered(), box.width, box.height);
    note("audio.later", "fbb", caf_audio_volume(CAF_BUS_MUSIC), caf_audio_is_paused(), !caf_audio_music());
    CafSprite sprite = {};
    caf_get(caf_named("Spinner"), &sprite);
    note("animation.sheet", "bffff", sprite.texture == caf_assets_load("coin.png"), sprite.source.x, sprite.source.y,
         sprite.source.width, sprite.source.height);
    CafStrings actions = caf_input_actions(), axes = caf_input_axes();
    note("input.names", "ssss", actions.items[0], joined((CafStrings){actions.items + actions.count - 2, 2}),
         axes.items[0], axes.items[axes.count - 1]);
    note("input.bound", "si", joined(caf_input_action_bindings("Wave")), caf_input_axis_bindings("Lean").count);
    note("game.fullscreen", "b", caf_game_is_fullscreen());
    caf_game_save_options();
    caf_input_reset_bindings();
}

void try_mods(void) {
    CafMods all = caf_mods_list();
    CafMod first = all.items[0];
    note("mods", "isssb", all.count, first.name, first.version, first.description, first.status == CAF_MOD_STATUS_ON);
    caf_mods_set_enabled_here("kinder", true);
    caf_mods_set_enabled("breaker", false);
    caf_mods_refresh();
}
