// The screen shader that moves a picture from one texture to another.

fn screen(in: Pixel) -> vec4f {
    return sample((floor(in.uv * in.texture_size) + 0.5) / in.texture_size);
}
