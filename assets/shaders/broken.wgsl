// Stands in for a sprite shader that is missing or broken. A texture's stand-in has magenta and black instead.

fn sprite(in: Pixel) -> vec4f {
    let cell = vec2u(in.uv * 4.0);
    return select(vec4f(1.0, 0.0, 1.0, 1.0), vec4f(1.0, 1.0, 0.0, 1.0), (cell.x + cell.y) % 2u == 1u);
}
