// The conveniences that the conformance game leaves out.

#include "lab.h"

static bool is_near(CafVec3 a, float x, float y, float z) {
    return caf_vec3_distance(a, caf_vec3(x, y, z)) < 1e-3f;
}

static void maths(void) {
    assert(caf_smoothstep(2, 4, 2.5f) == 0.15625f && caf_approach(0, -5, 2) == -2);
    assert(caf_vec2_equal(caf_vec2_normalize(caf_vec2(0, 0)), caf_vec2(0, 0)));
    assert(NEAR(caf_vec2_rotate(caf_vec2(2, 0), CAF_PI / 2).y, 2) &&
           caf_vec2_clamp_length(caf_vec2(3, 4), 2.5f).y == 2);
    CafTransform3D place = caf_make(CafTransform3D, .position = caf_vec3(1, 1, 1));
    caf_transform_3d_face(&place, caf_vec3(1, 0, 0));
    assert(is_near(caf_transform_3d_forward(&place), 1, 0, 0) && is_near(caf_transform_3d_right(&place), 0, 0, 1));
    caf_transform_3d_turn_towards(&place, caf_vec3(-1, 0, 0.1f), CAF_PI / 2);
    assert(is_near(caf_transform_3d_forward(&place), 0, 0, 1) && is_near(caf_transform_3d_up(&place), 0, 1, 0));
    caf_transform_3d_look_at(&place, caf_vec3(1, -5, 1));
    assert(is_near(caf_transform_3d_forward(&place), 0, -1, 0));
    CafRay ray = {{0, 5, 0}, {0, -1, 0}};
    CafVec3 point;
    float distance;
    assert(caf_ray_hit_plane(ray, caf_vec3(3, 1, 0), caf_vec3(0, 1, 0), &point) && is_near(point, 0, 1, 0));
    assert(caf_ray_hit_sphere(ray, caf_vec3(0, 0, 0), 2, &distance) && distance == 3);
    assert(!caf_ray_hit_sphere(ray, caf_vec3(3, 0, 0), 2, &distance));
    CafCamera3D camera = caf_make(CafCamera3D);
    caf_camera_3d_orbit(&camera, CAF_PI / 2, 0, 4);
    assert(is_near(caf_camera_3d_eye(&camera), 4, 1, 0) &&
           is_near(caf_camera_3d_on_ground(&camera, caf_vec2(1, 2)), -2, 0, -1));
    assert(caf_tile_turned(5) == (5 | 0xa0000000) && caf_tile_turned(caf_tile_turned(5)) == (5 | 0xc0000000));

    CafTimer timer = caf_timer_repeating(0.1f);
    for (int tick = 1; tick <= 6000; tick++) assert(caf_timer_tick(&timer) == (tick % 6 == 0));
    int order[] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512}, sum = 0, moved = 0;
    caf_random_shuffle(order, 10);
    for (int index = 0; index < 10; index++) sum += order[index], moved += order[index] != 1 << index;
    assert(sum == 1023 && moved && caf_vec2_length(caf_random_in_circle(3)) <= 3);
}

static void values(void) {
    Sample sample = caf_make(Sample, .slots.count = 1, .slots.items[0].count = 7);
    assert(SAME(sample.motto, "none") && SAME(caf_with(sample, .motto = "so").motto, "so") && sample.turn.w == 1);
    caf_list_push(sample.slots, caf_make(Slot));
    caf_list_remove(sample.slots, 0);
    assert(sample.slots.count == 1 && sample.slots.items[0].count == 1);
    char few[5];
    caf_set_text(few, "aé€");
    assert(SAME(few, "aé"));
    // A name that fills its field is still terminated when it comes back.
    const char *full = caf_format("%064d", 1);
    CafEntity child = caf_spawn(
        caf_name(full), caf_position_2d(caf_vec2(1, 0)),
        caf_parent_of(caf_spawn(caf_make(CafRotation2D, .angle = CAF_PI / 2), caf_make(CafScale2D, .x = 2, .y = 2))));
    assert(caf_find_below(caf_parent(child), full) == child && !caf_find_below(child, full));
    CafWorldTransform place = caf_world_transform(child);
    assert(NEAR(caf_to_world(place, caf_vec2(1, 0)).y, 4) && NEAR(caf_to_local(place, caf_vec2(0, 4)).x, 1));
    CAF_UPDATE(child, CafPosition2D, position) {
        position->y = 3;
        break;
    }
    CAF_UPDATE(child, Number, number) abort();
    assert(caf_position(child).y == 3);
    caf_edit_resource(CafCamera2D)->position.x = 100;
    assert(caf_resource(CafCamera2D).position.x == 100 && caf_rect_center(caf_camera_view()).x == 100);
}

static void widgets(void) {
    CafEntity panel = caf_ui_panel(caf_ui_canvas(CAF_NO_ENTITY), .flags.modal = true, .in_row = true);
    CafEntity title = caf_ui_title(panel, "Paused"), row = caf_ui_row(panel, .row.gap = 4);
    CafEntity button = caf_ui_button(row, "Go", .button.kind = CAF_BUTTON_KIND_PRIMARY, .place.size.x = 200);
    CafEntity slider = caf_ui_slider(row, 2, 8, .name = "Volume", .binding.field = "Score.points");
    CafEntity others[] = {caf_ui_spacer(row),
                          caf_ui_list(row),
                          caf_ui_image(row, CAF_NO_ASSET),
                          caf_ui_progress_bar(row, 1, 2),
                          caf_ui_checkbox(row, "Loud", true),
                          caf_ui_text_field(row, "Name"),
                          caf_ui_caption(row, "small")};
    assert(caf_children(row).count == 2 + sizeof others / sizeof *others && caf_find_below(panel, "Loud") == others[4]);
    assert(caf_has(panel, CafRow) && caf_has(panel, CafUIWidget) && !caf_has(panel, CafUIStyle) &&
           !caf_has(title, CafRow));
    assert(caf_is_named(button, "Go") && caf_has(button, CafRectTransform) && caf_has(slider, CafUIBinding));
    caf_ui_set_text(button, "Stop");
    caf_ui_set_value(slider, 5);
    caf_ui_set_visible(panel, false);
    CafButton own;
    CafSlider knob;
    CafUIWidget flags;
    assert(caf_get(button, &own) && SAME(own.text, "Stop") && own.kind == CAF_BUTTON_KIND_PRIMARY);
    assert(caf_get(slider, &knob) && knob.value == 5 && knob.min == 2 && caf_get(panel, &flags) && flags.modal &&
           !flags.visible);
    caf_draw_filled_circle(caf_vec2(0, 0), 3, caf_hex(0xff8000), .on_screen = true, .layer = 2);
}

static void machines(void) {
    CafMachine *hero = caf_machine_new();
    caf_machine_number(hero, "speed", 0.5f);
    caf_machine_flag(hero, "near", true);
    caf_machine_trigger(hero, "hit");
    caf_machine_fade(hero, 0.1f);
    caf_machine_blend(hero, "gait", "speed", NULL);
    caf_machine_point(hero, "gait", .clip = "idle", .out_of_sync = true);
    caf_machine_point(hero, "gait", .x = 2, .clip = "walk", .speed = 2, .offset = 0.5f);
    caf_machine_blend(hero, "lean", "speed", "near");
    caf_machine_point(hero, "lean", .blend = "gait");
    caf_machine_point(hero, "lean", .x = 1, .clip = "left");
    caf_machine_point(hero, "lean", .y = 1, .clip = "right");
    caf_machine_state(hero, "move", .blend = "lean", .speed_by = "speed");
    caf_machine_state(hero, "hurt", .clip = "\"ow\"", .playback = CAF_PLAYBACK_PING_PONG, .speed = 2);
    caf_machine_event(hero, "hurt", 1, "cry");
    caf_machine_event_at(hero, "move", 0.5, "step");
    caf_machine_transition(hero, NULL, "hurt", .when = "hit", .restart = true);
    caf_machine_transition(hero, "hurt", "move", .exit_time = 1, .fade = 0);
    CafAnimationMachine machine = caf_make(CafAnimationMachine, .machine = caf_machine_define(hero, "hero"));
    float speed;
    caf_animation_set(&machine, "speed", 1);
    caf_animation_set(&machine, "speed", 2);
    assert(machine.parameters.count == 1 && caf_animation_get(&machine, "speed", &speed) && speed == 2);
    assert(!caf_animation_define("broken", "{") && *caf_last_error());
    CafSkeletalAnimator animator = caf_make(CafSkeletalAnimator, .finished = true);
    caf_animator_play_then(&animator, "wave", "idle");
    assert(SAME(animator.next, "idle") && !caf_animator_is_done(&animator));
    assert(
        caf_animation_is_end_of(&((CafOnAnimation){.name = "wave", .kind = CAF_ANIMATION_EVENT_KIND_ENDED}), "wave"));
}

static void components(void) {
    CafAnimator animator = caf_make(CafAnimator);
    caf_animator_pause(&animator);
    assert(animator.paused);
    caf_animator_resume(&animator);
    assert(!animator.paused);
    CafAudioEmitter once = caf_emitter_once("a.wav"), hum = caf_with(caf_emitter_looping(once.sound), .time = 1);
    assert(once.playing && !once.looped && once.volume == 1 && hum.looped && hum.sound == caf_assets_load("a.wav"));
    caf_emitter_stop(&hum);
    assert(!hum.playing && hum.time == 0);
    hum.time = 1;
    caf_emitter_restart(&hum);
    assert(hum.playing && hum.time == 0);
    CafRigidBody2D body = caf_body_kinematic(), left = {.on_left_wall = true}, right = {.on_right_wall = true};
    assert(body.is_kinematic && !caf_body_on_wall(&body) && caf_body_on_wall(&left) && caf_body_on_wall(&right));
    CafLifetime timed = caf_lifetime_seconds(2), clipped = caf_lifetime_of_clip();
    assert(timed.seconds == 2 && !timed.ends_with_clip && clipped.ends_with_clip && isinf(clipped.seconds));
    CafVec2 ahead = caf_rotation_2d_direction(caf_rotation_2d_towards(caf_vec2(-3, 4)));
    assert(NEAR(ahead.x, -0.6f) && NEAR(ahead.y, 0.8f));
}

// More than the engine takes at once.
#define PROBES 300

static void colliders(void) {
    for (int index = 0; index < PROBES; index++) {
        caf_spawn(caf_position_2d(caf_vec2(10.0f * (float)index, 0)),
                  caf_with(caf_collider_circle(1), .is_trigger = index == 1));
    }
}

static void neighbours(void) {
    CafProbe probes[PROBES];
    for (int index = 0; index < PROBES; index++)
        probes[index] = (CafProbe){.center = {10.0f * (float)index + 1, 0}, .radius = 15};
    const CafFoundList *near = caf_physics_nearest_each(probes, PROBES, 2, .triggers = true);
    for (int index = 0; index < PROBES; index++)
        assert(near[index].count == 2 && near[index].items[0].position.x == 10.0f * (float)index);
    assert(caf_physics_within_each(probes, 1, 9)->count == 1 &&
           !caf_physics_within_each(probes, 1, 9, .mask = 2)->count);
    CafEntity ball = near[0].items[0].entity, marked = caf_spawn(caf_make(Mark)), first, second;
    CafOnCollision2D touch = {.a = ball, .b = marked};
    assert(caf_collision_between(&touch, Mark, &first, CafCollider2D, &second) && first == marked && second == ball);
    assert(caf_collision_other(&touch, ball) == marked &&
           !caf_physics_overlap_circle(caf_vec2(0, 0), 1, .except = ball).count);
}

bool run_helpers(const char *cue) {
    if (SAME(cue, "maths")) maths();
    else if (SAME(cue, "values")) values();
    else if (SAME(cue, "widgets")) widgets();
    else if (SAME(cue, "machines")) machines();
    else if (SAME(cue, "components")) components();
    else if (SAME(cue, "colliders")) colliders();
    else if (SAME(cue, "neighbours")) neighbours();
    else return false;
    return true;
}
