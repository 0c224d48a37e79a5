// One instance is one sprite: a strip of four vertices. Colours leave with premultiplied alpha.

struct View {
    // The rows of the 2×2 matrix from world offsets to clip space.
    to_clip: vec4f,
    // The world point in the middle of the viewport. Subtracting it first keeps precision far from the origin.
    centre: vec4f,
}

@group(1) @binding(0) var<uniform> view: View;
@group(2) @binding(0) var pages: texture_2d_array<f32>;
@group(2) @binding(1) var bilinear: sampler;

// The low byte of `material`, as in `SpriteQuad`. The rest is the atlas page.
const ADDITIVE = 1u;
const LINEAR = 2u;
const SOLID = 4u;
const BACKDROP = 8u;

const TAU = 6.283185307;

struct Sprite {
    @location(0) position: vec2f,
    @location(1) size: vec2f,
    @location(2) origin: vec2f,
    @location(3) rotation: f32,
    @location(4) tint: vec4f,
    @location(5) flash: vec4f,
    // The texel coordinates of the top left and bottom right corners, swapped for a flip.
    @location(6) source: vec4u,
    @location(7) material: u32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // Counted from the source's corner, so that rounding does not depend on the place in the atlas.
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) corner_and_size: vec4f,
    @location(2) @interpolate(flat) multiply: vec4f,
    @location(3) @interpolate(flat) add: vec3f,
    @location(4) @interpolate(flat) material: u32,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, sprite: Sprite) -> Varyings {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    var offset = (corner - sprite.origin) * sprite.size * vec2f(1.0, -1.0);
    if sprite.rotation != 0.0 {
        // GPUs promise an accurate sine only between -π and π.
        let angle = sprite.rotation - TAU * round(sprite.rotation / TAU);
        offset = offset * cos(angle) + vec2f(-offset.y, offset.x) * sin(angle);
    }
    let world = (sprite.position - view.centre.xy) + offset;

    var out: Varyings;
    out.clip = vec4f(dot(view.to_clip.xy, world), dot(view.to_clip.zw, world), 0.0, 1.0);
    if (sprite.material & BACKDROP) != 0u {
        out.clip = vec4f(corner * 2.0 - 1.0, 0.0, 1.0);
    }

    let source = vec4f(sprite.source);
    let low = min(source.xy, source.zw);
    out.texel = mix(source.xy - low, source.zw - low, corner);
    out.corner_and_size = vec4f(low, abs(source.zw - source.xy));

    // Under premultiplied blending, a colour with no alpha is added to what lies behind it.
    let cover = select(1.0, 0.0, (sprite.material & ADDITIVE) != 0u);
    out.multiply = vec4f(sprite.tint.rgb * (1.0 - sprite.flash.a), cover) * sprite.tint.a;
    out.add = sprite.flash.rgb * sprite.flash.a * sprite.tint.a;
    out.material = sprite.material;
    return out;
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
    // Nearest filtering is a bilinear sample in the middle of a texel, so both filters share a batch.
    // A pixel centre exactly between two texels takes the one to its right and below, like the rasteriser.
    let nearest = floor(in.texel + (dpdx(in.texel) + dpdy(in.texel)) / 64.0) + 0.5;
    var colour = vec4f(1.0);
    if (in.material & SOLID) == 0u {
        let wanted = select(nearest, in.texel, (in.material & LINEAR) != 0u);
        // Half a texel inside the source, nothing outside it has any weight: the atlas needs no padding.
        let inside = clamp(wanted, vec2f(0.5), in.corner_and_size.zw - 0.5);
        let uv = (in.corner_and_size.xy + inside) / vec2f(textureDimensions(pages));
        colour = textureSampleLevel(pages, bilinear, uv, in.material >> 8u, 0.0);
    }
    return colour * in.multiply + vec4f(in.add * colour.a, 0.0);
}
