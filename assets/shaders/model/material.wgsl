// glTF's metallic-roughness material.

// The order of `Material::textures`.
const BASE_COLOR = 0u;
const METALLIC_ROUGHNESS = 1u;
const NORMAL = 2u;
const OCCLUSION = 3u;
const EMISSIVE = 4u;

// From one set of a vertex's coordinates to those of a texture.
struct Mapping {
    axes: vec4f,
    offset: vec2f,
    uv_set: u32,
}

// As `MaterialUniform`.
struct Material {
    base_color: vec4f,
    emissive: vec3f,
    cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    is_blended: u32,
    has_faces: u32,
    mappings: array<Mapping, 5>,
}

@group(2) @binding(0) var base_color_map: texture_2d<f32>;
@group(2) @binding(1) var base_color_sampler: sampler;
@group(3) @binding(0) var<uniform> material: Material;

fn has(map: u32) -> bool {
    return ((MAPS >> map) & 1u) != 0u;
}

fn uv_of(map: u32, sets: vec4f) -> vec2f {
    let mapping = material.mappings[map];
    let uv = select(sets.xy, sets.zw, mapping.uv_set != 0u);
    return mapping.axes.xy * uv.x + mapping.axes.zw * uv.y + mapping.offset;
}

fn base_color(uv: vec4f) -> vec4f {
    if has(BASE_COLOR) {
        return material.base_color * textureSample(base_color_map, base_color_sampler, uv_of(BASE_COLOR, uv));
    }
    return material.base_color;
}
