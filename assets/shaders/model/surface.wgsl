// Draws a model as the camera sees it, in linear light with premultiplied alpha.

// A mirror would show a light as a point of no size.
const LEAST_ROUGHNESS = 0.05;

@group(2) @binding(2) var metallic_roughness_map: texture_2d<f32>;
@group(2) @binding(3) var metallic_roughness_sampler: sampler;
@group(2) @binding(4) var normal_map: texture_2d<f32>;
@group(2) @binding(5) var normal_sampler: sampler;
@group(2) @binding(6) var occlusion_map: texture_2d<f32>;
@group(2) @binding(7) var occlusion_sampler: sampler;
@group(2) @binding(8) var emissive_map: texture_2d<f32>;
@group(2) @binding(9) var emissive_sampler: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // With MSAA, the middle of a pixel may lie far outside a thin triangle, where these would be wild.
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) @interpolate(perspective, centroid) color: vec4f,
    @location(3) tangent: vec4f,
    @location(4) uv: vec4f,
    @location(5) @interpolate(flat) opacity: f32,
    @location(6) @interpolate(flat) lamps: vec2u,
}

@vertex
fn vertex_main(in: Vertex) -> Varyings {
    let it = deform(in);
    let color = in.color * vec4f(it.tint.rgb, 1.0);
    return Varyings(to_clip * vec4f(it.position, 1.0), it.position, it.normal, color, it.tangent, in.uv, it.tint.a, in.lamps);
}

// `normal` is that of the front, and `dx` and `dy` are the steps on the surface from one pixel to the next.
fn mapped_normal(in: Varyings, normal: vec3f, dx: vec3f, dy: vec3f) -> vec3f {
    let uv = uv_of(NORMAL, in.uv);
    let texel = textureSample(normal_map, normal_sampler, uv).xyz * 2.0 - 1.0;
    let uv_dx = dpdx(uv);
    let uv_dy = dpdy(uv);
    var along = in.tangent.xyz;
    var handedness = in.tangent.w;
    if dot(along, along) < 1e-8 {
        // The tangent is the way in which u grows, and the bitangent that in which v falls: up in the image.
        let side = sign(uv_dx.x * uv_dy.y - uv_dx.y * uv_dy.x);
        along = unit_or_zero(dx * uv_dy.y - dy * uv_dx.y) * side;
        handedness = dot(cross(normal, along), dx * uv_dy.x - dy * uv_dx.x) * side;
    }
    let tangent = unit_or_zero(along - normal * dot(normal, along));
    let bitangent = cross(normal, tangent) * select(1.0, -1.0, handedness < 0.0);
    return unit_or_zero((tangent * texel.x + bitangent * texel.y) * material.normal_scale + normal * texel.z);
}

fn shade(in: Varyings, is_front: bool, color: vec3f) -> vec3f {
    let to_eye = unit_or_zero(select(-in.position, lights.back, any(lights.back != vec3f(0.0))));
    let dx = dpdx(in.position);
    let dy = dpdy(in.position);
    let side = select(-1.0, 1.0, is_front);
    let has_normal = dot(in.normal, in.normal) > 1e-12;
    let face = unit_or_zero(cross(dx, dy));
    let front = select(face * side * select(1.0, -1.0, dot(face, to_eye) < 0.0), unit_or_zero(in.normal), has_normal);

    var surface = Surface(color, material.metallic, front * side, material.roughness, to_eye);
    if has(NORMAL) {
        surface.normal = mapped_normal(in, front, dx, dy) * side;
    }
    if has(METALLIC_ROUGHNESS) {
        let texel = textureSample(metallic_roughness_map, metallic_roughness_sampler, uv_of(METALLIC_ROUGHNESS, in.uv));
        surface.roughness *= texel.g;
        surface.metallic *= texel.b;
    }
    surface.roughness = clamp(surface.roughness, LEAST_ROUGHNESS, 1.0);
    surface.metallic = saturate(surface.metallic);
    var open = 1.0;
    if has(OCCLUSION) {
        let texel = textureSample(occlusion_map, occlusion_sampler, uv_of(OCCLUSION, in.uv));
        open = mix(1.0, texel.r, material.occlusion_strength);
    }
    var emitted = material.emissive;
    if has(EMISSIVE) {
        emitted *= textureSample(emissive_map, emissive_sampler, uv_of(EMISSIVE, in.uv)).rgb;
    }
    if material.has_faces == 0u && !has_normal {
        return color + emitted;
    }
    let lit = ambient(surface) * open + from_suns(surface, in.position, front * side) + from_lamps(surface, in.position, in.lamps);
    return tone_map((lit + emitted) * lights.exposure);
}

@fragment
fn fragment_main(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let base = base_color(in.uv) * in.color;
    var color = base.rgb;
    if IS_LIT {
        color = shade(in, is_front, color);
    }
    // Not earlier: the neighbours need this pixel for their derivatives.
    if CUTS && base.a < material.cutoff {
        discard;
    }
    let alpha = in.opacity * select(1.0, saturate(base.a), material.is_blended != 0u);
    return vec4f(saturate(color) * alpha, alpha);
}
