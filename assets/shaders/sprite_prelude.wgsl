// Calls a game's `sprite`. It follows prelude.wgsl, atlas.wgsl and shaded_varyings.wgsl.

var<private> caffeine_source: vec4f;
var<private> caffeine_material: u32;
var<private> caffeine_tie: vec2f;

// A game's shader sees a frame upright, also if its sheet has it turned a quarter clockwise.
fn caffeine_is_turned() -> bool {
    return (caffeine_material & caffeine_transposed) != 0u;
}

fn sample(uv: vec2f) -> vec4f {
    let stored = select(uv, vec2f(1.0 - uv.y, uv.x), caffeine_is_turned());
    let colour = caffeine_read(stored * caffeine_source.zw, caffeine_tie, caffeine_source, caffeine_material);
    return vec4f(colour.rgb / max(colour.a, 1e-6), colour.a);
}

@fragment
fn caffeine_main(in: caffeine_Varyings) -> @location(0) vec4f {
    caffeine_source = in.corner_and_size;
    caffeine_material = in.material;
    caffeine_tie = caffeine_tie_break(in.texel);

    var pixel = caffeine_pixel(in.clip.xy);
    pixel.texture_size = in.corner_and_size.zw;
    pixel.uv = in.texel / pixel.texture_size;
    if caffeine_is_turned() {
        pixel.texture_size = pixel.texture_size.yx;
        pixel.uv = vec2f(pixel.uv.y, 1.0 - pixel.uv.x);
    }
    pixel.tint = in.tint;
    pixel.params[0] = in.first;
    pixel.params[1] = in.second;

    let colour = clamp(sprite(pixel), vec4f(0.0), vec4f(1.0));
    let flashed = colour.rgb + (in.flash.rgb - colour.rgb) * in.flash.a;
    return vec4f(flashed, caffeine_cover(in.material)) * colour.a;
}
