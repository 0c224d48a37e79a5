// Morphs and skins a vertex, as `Model::deform` does. The world's origin is at the eye.

// As `Vertex`, and then `Instance`.
struct Vertex {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv: vec4f,
    @location(4) color: vec4f,
    @location(5) joints: vec4u,
    @location(6) weights: vec4f,
    // The rows of the copy, of the matrices and of the morph weights, and whether it is skinned.
    @location(7) instance: vec4u,
    @location(8) lamps: vec2u,
}

// As `Span`.
struct Span {
    first_vertex: u32,
    vertices: u32,
    first_delta: u32,
    targets: u32,
}

@group(0) @binding(0) var<storage, read> rows: array<vec4f>;
// Six numbers for each: a position and a normal.
@group(0) @binding(1) var<storage, read> deltas: array<f32>;
@group(1) @binding(0) var<uniform> to_clip: mat4x4f;
@group(1) @binding(1) var<uniform> span: Span;

struct Deformed {
    position: vec3f,
    // Each is zero where the vertex has none.
    normal: vec3f,
    tangent: vec4f,
    tint: vec4f,
}

// Its columns are the rows of the real one, so vectors multiply it from the left.
fn matrix_at(row: u32) -> mat3x4f {
    return mat3x4f(rows[row], rows[row + 1u], rows[row + 2u]);
}

fn delta_at(at: u32) -> vec3f {
    return vec3f(deltas[at], deltas[at + 1u], deltas[at + 2u]);
}

// Dividing by the largest part first keeps the square within a float at any scale.
fn unit_or_zero(vector: vec3f) -> vec3f {
    let largest = max(max(abs(vector.x), abs(vector.y)), abs(vector.z));
    return select(vec3f(0.0), normalize(vector / largest), largest > 0.0);
}

fn deform(in: Vertex) -> Deformed {
    var position = in.position;
    var normal = in.normal;
    for (var index = 0u; index < span.targets; index++) {
        let morph = rows[in.instance.z + index];
        if morph.y == 0.0 {
            break;
        }
        let at = 6u * (span.first_delta + u32(morph.x) * span.vertices + in.index - span.first_vertex);
        position += delta_at(at) * morph.y;
        normal += delta_at(at + 3u) * morph.y;
    }

    var pose: mat3x4f;
    if in.instance.w == 0u {
        pose = matrix_at(in.instance.y);
    } else {
        let at = in.instance.y + 3u * in.joints;
        pose = matrix_at(at.x) * in.weights.x + matrix_at(at.y) * in.weights.y
            + matrix_at(at.z) * in.weights.z + matrix_at(at.w) * in.weights.w;
    }
    let copy = matrix_at(in.instance.x);
    let axes = transpose(mat3x3f(pose[0].xyz, pose[1].xyz, pose[2].xyz) * mat3x3f(copy[0].xyz, copy[1].xyz, copy[2].xyz));
    // The inverse transpose but for its length, which also exists where a scale is 0.
    let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    let handedness = select(1.0, -1.0, dot(axes[0], cofactors[0]) < 0.0);
    return Deformed(
        vec4f(vec4f(position, 1.0) * pose, 1.0) * copy,
        unit_or_zero(cofactors * normal) * handedness,
        vec4f(unit_or_zero(axes * in.tangent.xyz), in.tangent.w * handedness),
        rows[in.instance.x + 3u],
    );
}
