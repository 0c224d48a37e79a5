// What shaded_vertex.wgsl hands to sprite_prelude.wgsl.

struct caffeine_Varyings {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) corner_and_size: vec4f,
    @location(2) @interpolate(flat) tint: vec4f,
    @location(3) @interpolate(flat) flash: vec4f,
    @location(4) @interpolate(flat) material: u32,
    @location(5) @interpolate(flat) first: vec4f,
    @location(6) @interpolate(flat) second: vec4f,
}
