//! The few imports that this game uses, as the canonical ABI lowers them, and the memory that their results land in.

const std = @import("std");

/// How a list or a string lies in memory.
pub fn List(comptime T: type) type {
    return extern struct { items: [*]T, len: u32 };
}

const host = struct {
    extern "caffeine:engine/batches@1.0.0" fn rows(query: u32, result: *List(u32)) void;
    extern "caffeine:engine/batches@1.0.0" fn read(query: u32, batch: u32, term: u32, result: *List(u8)) void;
    extern "caffeine:engine/batches@1.0.0" fn write(query: u32, batch: u32, term: u32, column: [*]const u8, len: u32) void;
    extern "caffeine:engine/entities@1.0.0" fn spawn(types: [*]const u32, count: u32, values: [*]const u8, len: u32) u64;
    extern "caffeine:engine/resources@1.0.0" fn get(resource: u32, result: *List(u8)) void;
    extern "caffeine:engine/random@1.0.0" fn next() u64;
    extern "caffeine:engine/log@1.0.0" fn fail(message: [*]const u8, len: u32) void;
};

var scratch: [1 << 20]u8 align(64) = undefined;
var used: usize = 0;

/// The engine asks for room for each list that it hands over. It is kept until `forget`.
export fn cabi_realloc(_: ?[*]u8, _: usize, _: usize, size: usize) [*]u8 {
    const start = std.mem.alignForward(usize, used, 64);
    used = start + size;
    return scratch[start..used].ptr;
}

pub fn forget() void {
    used = 0;
}

pub fn batchCount(query: u32) u32 {
    var sizes: List(u32) = undefined;
    host.rows(query, &sizes);
    return sizes.len;
}

pub fn takeColumn(comptime T: type, query: u32, batch: u32, term: u32) []T {
    var column: List(u8) = undefined;
    host.read(query, batch, term, &column);
    return @alignCast(std.mem.bytesAsSlice(T, column.items[0..column.len]));
}

pub fn giveColumn(query: u32, batch: u32, term: u32, column: anytype) void {
    const bytes = std.mem.sliceAsBytes(column);
    host.write(query, batch, term, bytes.ptr, bytes.len);
}

/// `values` has one value for each of `types`, with no padding in between.
pub fn spawn(types: []const u32, values: anytype) u64 {
    const bytes = std.mem.asBytes(values);
    return host.spawn(types.ptr, types.len, bytes, bytes.len);
}

pub fn resource(comptime T: type, index: u32) T {
    var value: List(u8) = undefined;
    host.get(index, &value);
    return std.mem.bytesToValue(T, value.items[0..value.len]);
}

/// From 0 up to 1.
pub fn random() f32 {
    return @as(f32, @floatFromInt(host.next() >> 40)) / (1 << 24);
}

pub fn fail(message: []const u8, _: ?usize) noreturn {
    host.fail(message.ptr, message.len);
    @trap();
}
