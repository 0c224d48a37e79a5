// Sprites without a shader of their own. It follows quad.wgsl and atlas.wgsl. Colours leave with premultiplied alpha.

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) corner_and_size: vec4f,
    @location(2) @interpolate(flat) multiply: vec4f,
    @location(3) @interpolate(flat) add: vec3f,
    @location(4) @interpolate(flat) material: u32,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, sprite: Sprite) -> Varyings {
    let vertex = vertex_of(index, sprite);
    let multiply = vec4f(sprite.tint.rgb * (1.0 - sprite.flash.a), caffeine_cover(sprite.material)) * sprite.tint.a;
    let add = sprite.flash.rgb * sprite.flash.a * sprite.tint.a;
    return Varyings(vertex.clip, vertex.texel, vertex.corner_and_size, multiply, add, sprite.material);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
    let colour = caffeine_read(in.texel, caffeine_tie_break(in.texel), in.corner_and_size, in.material);
    return colour * in.multiply + vec4f(in.add * colour.a, 0.0);
}
