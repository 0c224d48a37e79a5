// Draws the depth of a model into a shadow's map.

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec4f,
    @location(1) alpha: f32,
}

@vertex
fn vertex_main(in: Vertex) -> Varyings {
    return Varyings(to_clip * vec4f(deform(in).position, 1.0), in.uv, in.color.a);
}

@fragment
fn fragment_main(in: Varyings) {
    if CUTS && base_color(in.uv).a * in.alpha < material.cutoff {
        discard;
    }
}
