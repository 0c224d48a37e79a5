//! Fireflies that hatch one by one, wander and blink. It uses no SDK: see docs/other-languages.md.

const std = @import("std");
const engine = @import("engine.zig");

pub const panic = std.debug.FullPanic(engine.fail);

const most = 200;
const speed = 30;

// These have the order and the layouts of declaration.json.
const Firefly = extern struct { phase: f32, heading: f32 };
const Position = extern struct { x: f32, y: f32 };
const Sprite = extern struct { tint: [4]f32, scale: [2]f32 };
const Time = extern struct { dt: f32 };

/// The private state.
var hatched: u32 = 0;

fn fly() void {
    const dt = engine.resource(Time, 3).dt;
    for (0..engine.batchCount(0)) |batch| {
        const flies = engine.takeColumn(Firefly, 0, batch, 0);
        const places = engine.takeColumn(Position, 0, batch, 1);
        const sprites = engine.takeColumn(Sprite, 0, batch, 2);
        for (flies, places, sprites) |*firefly, *place, *sprite| {
            firefly.phase += 2 * dt;
            firefly.heading += dt * @sin(firefly.phase / 3);
            place.x = @mod(place.x + 320 + speed * dt * @cos(firefly.heading), 640) - 320;
            place.y = @mod(place.y + 180 + speed * dt * @sin(firefly.heading), 360) - 180;
            sprite.tint[3] = 0.55 + 0.45 * @sin(firefly.phase);
        }
        inline for (.{ flies, places, sprites }, 0..) |column, term| engine.giveColumn(0, batch, term, column);
        engine.forget();
    }
}

fn hatch() void {
    if (hatched == most) return;
    hatched += 1;
    const Values = extern struct { firefly: Firefly, place: Position, sprite: Sprite };
    _ = engine.spawn(&.{ 0, 1, 2 }, &Values{
        .firefly = .{ .phase = 20 * engine.random(), .heading = std.math.tau * engine.random() },
        .place = .{ .x = 640 * engine.random() - 320, .y = 360 * engine.random() - 180 },
        .sprite = .{ .tint = .{ 0.85, 1, 0.35, 0 }, .scale = .{ 3, 3 } },
    });
}

export fn @"caffeine:engine/lifecycle@1.0.0#declare"() *const engine.List(u8) {
    const text = @embedFile("declaration.json");
    return &.{ .items = @constCast(text), .len = text.len };
}

export fn @"caffeine:engine/lifecycle@1.0.0#start"(_: u32) void {}

export fn @"caffeine:engine/lifecycle@1.0.0#run"(system: u32) void {
    defer engine.forget();
    if (system == 0) fly() else hatch();
}

export fn @"caffeine:engine/lifecycle@1.0.0#save"() *const engine.List(u8) {
    return &.{ .items = @ptrCast(&hatched), .len = @sizeOf(u32) };
}

const Outcome = extern struct { is_error: bool, cause: engine.List(u8) };

export fn @"caffeine:engine/lifecycle@1.0.0#restore"(state: [*]const u8, len: u32) *const Outcome {
    defer engine.forget();
    const cause = "the private state is not a count of fireflies";
    if (len != @sizeOf(u32)) return &.{ .is_error = true, .cause = .{ .items = @constCast(cause), .len = cause.len } };
    hatched = std.mem.readInt(u32, state[0..4], .little);
    return &.{ .is_error = false, .cause = undefined };
}

export fn @"caffeine:engine/lifecycle@1.0.0#stop"() void {}
