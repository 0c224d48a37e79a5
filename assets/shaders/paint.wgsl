// Shapes, images and glyphs. It follows atlas.wgsl. One instance is a `PaintQuad`: a strip of four vertices. Lengths are
// in pixels of the target, so an edge is smoothed over exactly one. Colours leave with premultiplied alpha.

// The corner and the size of the viewport.
@group(1) @binding(0) var<uniform> viewport: vec4f;
@group(2) @binding(2) var glyphs: texture_2d<f32>;
@group(2) @binding(3) var glyph_sampler: sampler;

const BOX = 0u;
const SHADOW = 1u;
const TRIANGLE = 2u;
const IMAGE = 3u;

struct Quad {
    @location(0) middle: vec2f,
    @location(1) across: vec2f,
    @location(2) down: vec2f,
    @location(3) numbers: vec2f,
    @location(4) more: vec4f,
    @location(5) clip: vec4u,
    @location(6) fill: vec4f,
    @location(7) border: vec4f,
    @location(8) kind: u32,
    @location(9) material: u32,
}

struct Varyings {
    @builtin(position) pixel: vec4f,
    // Of a box, from its middle. Of an image or a glyph, in texels from its corner.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) numbers: vec2f,
    @location(2) @interpolate(flat) more: vec4f,
    @location(3) @interpolate(flat) clip: vec4f,
    @location(4) @interpolate(flat) fill: vec4f,
    @location(5) @interpolate(flat) border: vec4f,
    @location(6) @interpolate(flat) kind_and_material: vec2u,
}

fn premultiplied(colour: vec4f) -> vec4f {
    return vec4f(colour.rgb * colour.a, colour.a);
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, quad: Quad) -> Varyings {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    let side = corner * 2.0 - 1.0;
    let pixel = quad.middle + quad.across * side.x + quad.down * side.y;
    let position = ((pixel - viewport.xy) / viewport.zw * 2.0 - 1.0) * vec2f(1.0, -1.0);

    let fill = premultiplied(quad.fill);
    let border = premultiplied(quad.border);
    return Varyings(
        vec4f(position, 0.0, 1.0),
        select(corner, side, quad.kind <= SHADOW) * quad.more.zw,
        quad.numbers,
        quad.more,
        vec4f(quad.clip),
        fill,
        border + fill * (1.0 - border.a),
        vec2u(quad.kind, quad.material),
    );
}

// How far a point is outside a rounded box. Inside, it is negative.
fn outside_box(point: vec2f, half_size: vec2f, radius: f32) -> f32 {
    let past = abs(point) - half_size + radius;
    return length(max(past, vec2f(0.0))) + min(max(past.x, past.y), 0.0) - radius;
}

// How much of the pixel at `point` lies to the right of the way from `a` to `b`.
fn right_of(point: vec2f, a: vec2f, b: vec2f) -> f32 {
    let along = normalize(b - a);
    return saturate(dot(point - a, vec2f(-along.y, along.x)) + 0.5);
}

fn glyph_coverage(in: Varyings) -> f32 {
    let texel = in.more.xy + clamp(in.local, vec2f(0.5), in.more.zw - 0.5);
    let sampled = textureSampleLevel(glyphs, glyph_sampler, texel / vec2f(textureDimensions(glyphs)), 0.0).r;
    // Magnified, an edge is a ramp of several pixels. This makes it one again.
    let coverage = saturate((sampled - 0.5) * in.numbers.x + 0.5);
    // Colours are blended as sRGB, which makes light text on a dark ground too thin.
    let lightness = dot(in.fill.rgb, vec3f(0.3, 0.6, 0.1)) / max(in.fill.a, 0.001);
    return coverage + coverage * (1.0 - coverage) * lightness * 0.5;
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
    let tie_break = caffeine_tie_break(in.local);
    let pixel = in.pixel.xy;
    if any(pixel < in.clip.xy) || any(pixel > in.clip.zw) {
        return vec4f(0.0);
    }
    switch in.kind_and_material.x {
        case BOX: {
            let distance = outside_box(in.local, in.more.xy, in.numbers.x);
            let within_border = saturate(0.5 - distance - in.numbers.y);
            return in.fill * within_border + in.border * (saturate(0.5 - distance) - within_border);
        }
        case SHADOW: {
            let blur = in.numbers.y;
            // Blurring rounds the corners further.
            let radius = min(length(vec2f(in.numbers.x, blur)), min(in.more.x, in.more.y));
            return in.fill * (1.0 - smoothstep(-blur, blur, outside_box(in.local, in.more.xy, radius)));
        }
        case TRIANGLE: {
            let first = right_of(pixel, in.numbers, in.more.xy);
            return in.fill * first * right_of(pixel, in.more.xy, in.more.zw) * right_of(pixel, in.more.zw, in.numbers);
        }
        case IMAGE: {
            return in.fill * caffeine_read(in.local, tie_break, in.more, in.kind_and_material.y);
        }
        default: {
            return in.fill * glyph_coverage(in);
        }
    }
}
