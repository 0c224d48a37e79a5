fn screen(in: Pixel) -> vec4f {
    return sample(in.uv) * in.params[0];
}
