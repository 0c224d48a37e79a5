// Calls a game's `screen`. It follows prelude.wgsl.

@group(2) @binding(0) var caffeine_picture: texture_2d<f32>;
@group(2) @binding(1) var caffeine_bilinear: sampler;

fn sample(uv: vec2f) -> vec4f {
    // Half a pixel inside the logical screen, the bars around it have no weight.
    let inside = clamp(uv * caffeine_scene.pixels, vec2f(0.5), caffeine_scene.pixels - 0.5);
    let at = (caffeine_scene.source_corner + inside) / vec2f(textureDimensions(caffeine_picture));
    return textureSampleLevel(caffeine_picture, caffeine_bilinear, at, 0.0);
}

@fragment
fn caffeine_main(@builtin(position) clip: vec4f) -> @location(0) vec4f {
    return vec4f(screen(caffeine_pixel(clip.xy)).rgb, 1.0);
}
