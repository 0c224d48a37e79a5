// What the two vertex stages of sprites share. One instance is one sprite: a strip of four vertices.

struct View {
    // The rows of the 2×2 matrix from world offsets to clip space.
    to_clip: vec4f,
    // A world point in view, and where it lies in clip space. Subtracting it first keeps precision far from the origin.
    centre: vec4f,
}

@group(1) @binding(0) var<uniform> view: View;

// Flags of `material`, as in `SpriteQuad`.
const BACKDROP = 8u;
const SKEWED = 16u;
const TRANSPOSED = 32u;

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

struct Vertex {
    clip: vec4f,
    // Counted from the source's corner, so that rounding does not depend on the place in the atlas.
    texel: vec2f,
    corner_and_size: vec4f,
}

fn vertex_of(index: u32, sprite: Sprite) -> Vertex {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    var offset = (corner - sprite.origin) * sprite.size * vec2f(1.0, -1.0);
    if (sprite.material & SKEWED) != 0u {
        offset = sprite.size * (corner.x - 0.5) + sprite.origin * (corner.y - 0.5);
    } else if sprite.rotation != 0.0 {
        // GPUs promise an accurate sine only between -π and π.
        let angle = sprite.rotation - TAU * round(sprite.rotation / TAU);
        offset = offset * cos(angle) + vec2f(-offset.y, offset.x) * sin(angle);
    }
    let world = (sprite.position - view.centre.xy) + offset;

    var out: Vertex;
    out.clip = vec4f(vec2f(dot(view.to_clip.xy, world), dot(view.to_clip.zw, world)) + view.centre.zw, 0.0, 1.0);
    if (sprite.material & BACKDROP) != 0u {
        out.clip = vec4f(corner * 2.0 - 1.0, 0.0, 1.0);
    }

    let source = vec4f(sprite.source);
    let low = min(source.xy, source.zw);
    out.texel = mix(source.xy - low, source.zw - low, select(corner, corner.yx, (sprite.material & TRANSPOSED) != 0u));
    out.corner_and_size = vec4f(low, abs(source.zw - source.xy));
    return out;
}
