fn sprite(in: Pixel) -> vec4f {
    let place = in.screen_position / in.screen_size + in.world_position / in.texture_size;
    return sample(in.uv) * in.tint + in.params[1] * vec4f(place, in.time, 0.0);
}
