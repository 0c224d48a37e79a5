// How a sprite reads its image. Games' shaders are compiled with this, so its names keep out of their way.

@group(2) @binding(0) var caffeine_pages: texture_2d_array<f32>;
@group(2) @binding(1) var caffeine_bilinear: sampler;

// Flags in the low byte of `material`, as in `SpriteQuad`. The rest is the atlas page.
const caffeine_additive = 1u;
const caffeine_linear = 2u;
const caffeine_solid = 4u;
const caffeine_transposed = 32u;

// A pixel centre exactly between two texels takes the one to its right and below, like the rasteriser.
fn caffeine_tie_break(texel: vec2f) -> vec2f {
    return (dpdx(texel) + dpdy(texel)) / 64.0;
}

// The colour at `texel` from the source's corner, with premultiplied alpha.
fn caffeine_read(texel: vec2f, tie_break: vec2f, corner_and_size: vec4f, material: u32) -> vec4f {
    if (material & caffeine_solid) != 0u {
        return vec4f(1.0);
    }
    // Nearest filtering is a bilinear sample in the middle of a texel, so both filters share a batch.
    let wanted = select(floor(texel + tie_break) + 0.5, texel, (material & caffeine_linear) != 0u);
    // Half a texel inside the source, nothing outside it has any weight: the atlas needs no padding.
    let inside = clamp(wanted, vec2f(0.5), corner_and_size.zw - 0.5);
    let uv = (corner_and_size.xy + inside) / vec2f(textureDimensions(caffeine_pages));
    return textureSampleLevel(caffeine_pages, caffeine_bilinear, uv, material >> 8u, 0.0);
}

// Under premultiplied blending, a colour with no alpha is added to what lies behind it.
fn caffeine_cover(material: u32) -> f32 {
    return select(1.0, 0.0, (material & caffeine_additive) != 0u);
}
