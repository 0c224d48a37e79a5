// What comes before every shader of a game. docs/shaders.md describes `Pixel`: it may gain fields, and never loses one.

struct Pixel {
    uv: vec2f,
    texture_size: vec2f,
    tint: vec4f,
    screen_position: vec2f,
    screen_size: vec2f,
    world_position: vec2f,
    time: f32,
    params: array<vec4f, 2>,
}

// As `SceneUniform`.
struct caffeine_Scene {
    to_world: vec4f,
    world_corner: vec2f,
    screen_size: vec2f,
    corner: vec2f,
    pixels: vec2f,
    source_corner: vec2f,
    time: f32,
    params: array<vec4f, 2>,
}

@group(3) @binding(0) var<uniform> caffeine_scene: caffeine_Scene;

// What a screen shader is told about a pixel of the target.
fn caffeine_pixel(at: vec2f) -> Pixel {
    let scene = caffeine_scene;
    let uv = (at - scene.corner) / scene.pixels;
    let world = scene.world_corner + scene.to_world.xy * uv.x + scene.to_world.zw * uv.y;
    let size = scene.screen_size;
    return Pixel(uv, scene.pixels, vec4f(1.0), uv * size, size, world, scene.time, scene.params);
}
