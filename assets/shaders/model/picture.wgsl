// Lays the picture of a scene's models, which is linear, over a target that holds sRGB.

@group(2) @binding(0) var picture: texture_2d<f32>;
@group(2) @binding(1) var reader: sampler;
// Where its top left corner is in the target, and its size.
@group(3) @binding(0) var<uniform> area: vec4f;

@fragment
fn fragment_main(@builtin(position) clip: vec4f) -> @location(0) vec4f {
    let texel = textureSampleLevel(picture, reader, (clip.xy - area.xy) / area.zw, 0.0);
    let color = saturate(texel.rgb / max(texel.a, 1e-4));
    let encoded = select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308));
    return vec4f(encoded * texel.a, texel.a);
}
