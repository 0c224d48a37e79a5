// The light that leaves a surface, by appendix B of the glTF specification. Lights are divided by π there, and not here.

// What a surface that is no metal mirrors head-on.
const DIELECTRIC = 0.04;

struct Light {
    // For a sun, the direction towards it. For a lamp, its position and its range.
    place: vec4f,
    color: vec4f,
}

// As `LightsUniform`.
struct Lights {
    sky: vec3f,
    exposure: f32,
    ground: vec3f,
    sun_count: u32,
    // Towards the eye, where that is the same for all points. Otherwise it is zero.
    back: vec3f,
    suns: array<Light, 4>,
    lamps: array<Light, 64>,
}

@group(3) @binding(1) var<uniform> lights: Lights;

struct Surface {
    color: vec3f,
    metallic: f32,
    normal: vec3f,
    roughness: f32,
    to_eye: vec3f,
}

fn direct(surface: Surface, towards: vec3f) -> vec3f {
    let halfway = unit_or_zero(towards + surface.to_eye);
    let n_l = saturate(dot(surface.normal, towards));
    let n_v = max(dot(surface.normal, surface.to_eye), 1e-4);
    let n_h = saturate(dot(surface.normal, halfway));
    let alpha = surface.roughness * surface.roughness;
    let a2 = alpha * alpha;

    let spread = (1.0 - n_h * n_h) + n_h * n_h * a2;
    let masking = n_l * sqrt(a2 + (1.0 - a2) * n_v * n_v) + n_v * sqrt(a2 + (1.0 - a2) * n_l * n_l);
    let specular = a2 / (spread * spread) * 0.5 / masking;
    let slant = 1.0 - saturate(dot(surface.to_eye, halfway));
    let grazing = slant * slant * slant * slant * slant;

    let dielectric = mix(surface.color, vec3f(specular), mix(DIELECTRIC, 1.0, grazing));
    let metal = specular * mix(surface.color, vec3f(1.0), grazing);
    return mix(dielectric, metal, surface.metallic) * n_l;
}

// Under an even sky over an even ground.
fn ambient(surface: Surface) -> vec3f {
    // Karis's fit of the specular term's integral: it comes to `f0 * split.x + split.y`.
    let n_v = saturate(dot(surface.normal, surface.to_eye));
    let fit = surface.roughness * vec4f(-1.0, -0.0275, -0.572, 0.022) + vec4f(1.0, 0.0425, 1.04, -0.04);
    let split = vec2f(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * n_v)) * fit.x + fit.y) + fit.zw;
    // Light that bounces more than once in a rough surface is put back, or rough metal would be dark.
    let f0 = mix(vec3f(DIELECTRIC), surface.color, surface.metallic);
    let mirrored = saturate((f0 * split.x + split.y) * (1.0 + f0 * (1.0 / (split.x + split.y) - 1.0)));

    let alpha = surface.roughness * surface.roughness;
    let seen = mix(reflect(-surface.to_eye, surface.normal), surface.normal, alpha);
    let horizon = saturate(0.5 + 0.5 * seen.y / (0.05 + 0.95 * surface.roughness));
    let diffuse = surface.color * (1.0 - surface.metallic) * (1.0 - mirrored);
    return mirrored * mix(lights.ground, lights.sky, horizon)
        + diffuse * mix(lights.ground, lights.sky, 0.5 + 0.5 * surface.normal.y);
}

// `smooth_normal` is the one before the normal map.
fn from_suns(surface: Surface, position: vec3f, smooth_normal: vec3f) -> vec3f {
    var sum = vec3f(0.0);
    for (var index = 0u; index < lights.sun_count; index++) {
        let sun = lights.suns[index];
        var arrives = 1.0;
        if index == 0u && shadow.size > 0.0 && dot(surface.normal, sun.place.xyz) > 0.0 {
            arrives = sunlight(position, smooth_normal, sun.place.xyz);
        }
        sum += direct(surface, sun.place.xyz) * sun.color.rgb * arrives;
    }
    return sum;
}

// `near` has a bit for each lamp that counts.
fn from_lamps(surface: Surface, position: vec3f, near: vec2u) -> vec3f {
    var sum = vec3f(0.0);
    for (var word = 0u; word < 2u; word++) {
        for (var bits = near[word]; bits != 0u; bits &= bits - 1u) {
            let lamp = lights.lamps[32u * word + firstTrailingBit(bits)];
            let offset = lamp.place.xyz - position;
            let squared = max(dot(offset, offset), 1e-4);
            let share = squared / (lamp.place.w * lamp.place.w);
            let falloff = saturate(1.0 - share * share) / squared;
            sum += direct(surface, offset * inverseSqrt(squared)) * lamp.color.rgb * falloff;
        }
    }
    return sum;
}

// Leaves a colour as it is up to `KNEE`. A brighter one keeps its hue and pales towards white, as in Khronos's neutral
// tone mapper, and does not clip.
fn tone_map(color: vec3f) -> vec3f {
    const KNEE = 0.8;
    let peak = max(max(color.r, color.g), color.b);
    if peak <= KNEE {
        return color;
    }
    let mapped = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3f(mapped), color * (mapped / peak), 1.0 / (0.15 * (peak - mapped) + 1.0));
}
