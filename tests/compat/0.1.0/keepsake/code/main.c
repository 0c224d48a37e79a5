// Puts something into every part of a saved game, and tells on each tick what it finds there.

#include <caffeine.h>

CAF_RESOURCE(Found,
    (uint32_t, ticks),
    (uint32_t, echoes),
    (uint32_t, collisions),
    (uint32_t, tile),
    (float, voice_time),
    (bool, has_music),
    (float, music_volume),
    (float, hand_x),
    (bool, field_has_focus),
    (int32_t, session),
    (CAF_TEXT(32), binding),
    (CAF_TEXT(32), motto),
    (uint32_t, rent),
    (uint32_t, fee));

CAF_RESOURCE(Heard, (uint32_t, jumps), (uint32_t, waves), (float, zoom), (CafVec2, wheel), (CafVec2, motion), (CafVec2, mouse));

CAF_RESOURCE(Welcome,
    (int32_t, visits),
    (int32_t, argument),
    (float, effects_volume),
    (CAF_TEXT(32), binding),
    (CAF_TEXT(32), summary));

CAF_COMPONENT(Lamp, (float, oil, 1), (CafEntity, shade));
CAF_EVENT(Echo, (uint32_t, loudness, 1));
CAF_STATE(Diary, (uint32_t, ticks), (uint32_t, echoes), (uint32_t, collisions), (CafVoice, hum));

CAF_RECORD(Prices, (uint32_t, rent), (uint32_t, fee));
CAF_DATA_FILE(Prices, prices, "data/prices.json");

static CafLayer ground(void) {
    return caf_tiles_layer(caf_named("Level"), "Ground");
}

static const char *first_binding(const char *action) {
    return caf_input_action_bindings(action).items[0];
}

// What an earlier run has left.
static void welcome(void) {
    Welcome *welcome = caf_edit_resource(Welcome);
    caf_store_get(CAF_STORE_PERSISTENT, "visits", &welcome->visits);
    caf_scenes_argument(&welcome->argument);
    welcome->effects_volume = caf_audio_volume(CAF_BUS_EFFECTS);
    caf_set_text(welcome->binding, first_binding("Interact"));
    const char *summary = "";
    caf_saves_summary("hall", &summary);
    caf_set_text(welcome->summary, summary);
}

static void furnish(void) {
    caf_store_set(CAF_STORE_PERSISTENT, "visits", caf_edit_resource(Welcome)->visits + 1);
    caf_store_set(CAF_STORE_SESSION, "coins", 12);
    const char *keys[] = {"K"};
    caf_input_bind_action("Interact", keys, 1);
    caf_audio_set_volume(CAF_BUS_EFFECTS, 0.75f);
    caf_game_save_options();

    CafVoice hum = caf_state(Diary)->hum = caf_audio_play("art/beep.wav");
    caf_voice_set_looped(hum, true);
    caf_voice_at(hum, caf_vec2(10, 0));
    caf_audio_play_music("art/beep.wav");
    caf_tiles_set(ground(), (CafIVec2){0, 0}, 3);
    caf_assets_retain(caf_assets_load("art/coin.png"));
    caf_scenes_preload("scenes/pause.json");

    const CafFrame frames[] = {{0, 0, 8, 8}, {8, 4, 6, 2}};
    CafAsset halves = caf_animation_define_sheet("halves", "art/coin.png", frames, 2);
    caf_insert(caf_named("Bell"), caf_make(CafAnimator, .sheet = halves, .clip = "1"));

    CafMachine *arm = caf_machine_new();
    caf_machine_state(arm, "reach");
    caf_insert(caf_named("Statue"), caf_make(CafAnimationMachine, .machine = caf_machine_define(arm, "arm")));
}

static void listen(void) {
    Heard *heard = caf_edit_resource(Heard);
    heard->jumps += caf_input_action("Jump").just_pressed;
    heard->waves += caf_input_action("Wave").just_pressed;
    heard->zoom += caf_input_axis("Zoom");
    heard->wheel = caf_vec2_add(heard->wheel, caf_input_mouse_wheel());
    if (caf_state(Diary)->ticks == 7) heard->motion = caf_input_mouse_delta();
    if (caf_state(Diary)->ticks == 6) heard->mouse = caf_input_mouse_position();
}

static void look(void) {
    Diary *diary = caf_state(Diary);
    diary->ticks++;
    CAF_EACH_EVENT(Echo, echo) diary->echoes += echo->loudness;
    caf_publish(caf_make(Echo));
    diary->collisions += caf_event_count(CafOnCollision2D);

    Found *found = caf_edit_resource(Found);
    found->ticks = diary->ticks;
    found->echoes = diary->echoes;
    found->collisions = diary->collisions;
    found->tile = caf_tiles_get(ground(), (CafIVec2){0, 0});
    CafVoiceStatus status = {};
    caf_voice_status(diary->hum, &status);
    found->voice_time = status.time;
    found->has_music = caf_audio_music();
    found->music_volume = caf_audio_volume(CAF_BUS_MUSIC);
    CafMat4 pose = {};
    caf_models_bone_transform(caf_named("Statue"), 1, &pose);
    found->hand_x = caf_mat4_transform_point(pose, caf_vec3(0, 0, 0)).x;
    found->field_has_focus = caf_ui_focused() == caf_named("Guest book");
    caf_store_get(CAF_STORE_SESSION, "coins", &found->session);
    caf_set_text(found->binding, first_binding("Attack"));
    caf_set_text(found->motto, caf_assets_read_text("data/motto.txt"));
    found->rent = prices()->rent;
    found->fee = prices()->fee;

    const char *keys[] = {"PadEast"};
    switch (diary->ticks) {
    case 30:
        // The options were kept before these, so only a saved game brings them back.
        caf_input_bind_action("Attack", keys, 1);
        caf_audio_set_volume(CAF_BUS_MUSIC, 0.25f);
        break;
    case 40: caf_saves_save_with("hall", "In the hall"); break;
    case 70:
        caf_scenes_push_over_with("scenes/pause.json", 7);
        caf_scenes_fade(0.4f, CAF_WHITE);
        break;
    case 72: caf_saves_save("On the way"); break;
    }
}

void caf_setup(void) {
    caf_on_start(welcome);
    CAF_IN_SCENES("scenes/hall.*") {
        caf_on_start(furnish);
        caf_system(listen);
        caf_system(look, CAF_USES(Echo, CafOnCollision2D));
    }
}
