// How much of the first sun reaches a point. The maps of the cascades lie side by side in one texture.

const CASCADES = 3u;
// Texels at a map's edge that the filter would read past.
const SHADOW_BORDER = 4.0;
// The share of a map, from its edge inwards, over which it gives way to the next.
const SHADOW_SEAM = 0.06;

// As `ShadowUniform`.
struct Shadow {
    to_clip: array<mat4x4f, CASCADES>,
    // In metres, for each cascade.
    texels: vec3f,
    // The side of one map. It is 0 without a shadow.
    size: f32,
    forward: vec3f,
    reach: f32,
}

@group(2) @binding(10) var shadow_map: texture_depth_2d;
@group(2) @binding(11) var shadow_sampler: sampler_comparison;
@group(3) @binding(2) var<uniform> shadow: Shadow;

// A tent of 4 by 4 texels that slides smoothly over them. Each of its four reads mixes four texels.
fn filtered(cascade: u32, clip: vec3f) -> f32 {
    let at = (clip.xy * vec2f(0.5, -0.5) + 0.5 + vec2f(f32(cascade), 0.0)) * shadow.size + 0.5;
    let corner = floor(at);
    let part = at - corner;
    let low_weight = 3.0 - 2.0 * part;
    let high_weight = 1.0 + 2.0 * part;
    let size = vec2f(f32(CASCADES), 1.0) * shadow.size;
    let low = (corner - 1.5 + (2.0 - part) / low_weight) / size;
    let high = (corner + 0.5 + part / high_weight) / size;
    let weights = vec4f(low_weight.x, high_weight.x, low_weight.x, high_weight.x)
        * vec4f(low_weight.yy, high_weight.yy);
    let lit = vec4f(
        textureSampleCompareLevel(shadow_map, shadow_sampler, low, clip.z),
        textureSampleCompareLevel(shadow_map, shadow_sampler, vec2f(high.x, low.y), clip.z),
        textureSampleCompareLevel(shadow_map, shadow_sampler, vec2f(low.x, high.y), clip.z),
        textureSampleCompareLevel(shadow_map, shadow_sampler, high, clip.z),
    );
    return dot(weights, lit) / 16.0;
}

// `normal` is that of the surface before its normal map.
fn sunlight(position: vec3f, normal: vec3f, towards: vec3f) -> f32 {
    // The share of the result that no map has decided yet.
    var open = saturate((shadow.reach - dot(position, shadow.forward)) / (0.15 * shadow.reach));
    var lit = 1.0 - open;
    // The more a surface slants, the further the filter's outer texels lie in front of this point.
    let facing = saturate(dot(normal, towards));
    let lift = normal * (0.5 + 1.5 * sqrt(1.0 - facing * facing));
    for (var cascade = 0u; cascade < CASCADES && open > 0.0; cascade++) {
        let clip = (shadow.to_clip[cascade] * vec4f(position + lift * shadow.texels[cascade], 1.0)).xyz;
        let from_middle = abs(vec3f(clip.xy, clip.z * 2.0 - 1.0));
        let inside = 1.0 - 2.0 * SHADOW_BORDER / shadow.size - max(max(from_middle.x, from_middle.y), from_middle.z);
        let share = saturate(inside / (2.0 * SHADOW_SEAM));
        if share > 0.0 {
            lit += open * share * filtered(cascade, clip);
            open *= 1.0 - share;
        }
    }
    return lit + open;
}
