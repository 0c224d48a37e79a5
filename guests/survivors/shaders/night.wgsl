// params[0] is the lamp's place in the world, then the dawn and the danger, each from 0 to 1.
fn screen(in: Pixel) -> vec4f {
    let dawn = in.params[0].z;
    let danger = in.params[0].w;
    let edge = smoothstep(0.3, 0.75, length(in.uv - 0.5));

    let lamp = 1.0 - smoothstep(20.0, 170.0, distance(in.world_position, in.params[0].xy));
    let moonlight = vec3f(0.76, 0.78, 0.96) * (1.0 - 0.4 * edge);
    let night = mix(moonlight, vec3f(1.14, 1.06, 0.98), lamp);
    let lit = sample(in.uv).rgb * mix(night, vec3f(1.2, 1.15, 0.9), dawn) + vec3f(0.22, 0.17, 0.03) * dawn;

    return vec4f(mix(lit, vec3f(0.53, 0.16, 0.28), edge * danger * 0.8), 1.0);
}
