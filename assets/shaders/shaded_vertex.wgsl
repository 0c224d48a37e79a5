// The vertex stage of sprites that have a shader. It follows quad.wgsl and shaded_varyings.wgsl.

@vertex
fn vertex_main(
    @builtin(vertex_index) index: u32,
    sprite: Sprite,
    @location(8) first: vec4f,
    @location(9) second: vec4f,
) -> caffeine_Varyings {
    let at = vertex_of(index, sprite);
    return caffeine_Varyings(
        at.clip, at.texel, at.corner_and_size, sprite.tint, sprite.flash, sprite.material, first, second,
    );
}
