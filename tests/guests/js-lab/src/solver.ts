// Answers `solve NAME NUMBERS…`, which tests/languages/maths.rs asks and explains.

import { camera, Camera2D, Mat4, Quat, Rect, Vec2, vec2, Vec3, Vec4, type Vec4Like } from "caffeine";

type Answers = Record<string, () => unknown>;
type Numbers = [number, number, number, number, number, number, number, number, number, number, number, ...number[]];

function arithmetic(name: string, Class: typeof Vec2 | typeof Vec3 | typeof Vec4, m: Mat4): Answers {
  const [a, b, t] = [Class.from(m.columns[0]), m.columns[1], m.columns[3].x];
  return {
    [`${name}.sums`]: () => [a.plus(b), a.minus(b), a.negated()],
    [`${name}.products`]: () => [a.times(b), a.times(t), a.dot(b)],
    [`${name}.quotients`]: () => [a.dividedBy(b), a.dividedBy(t)],
    [`${name}.lengths`]: () => [a.length(), a.lengthSquared()],
    [`${name}.normalize`]: () => a.normalized(),
    [`${name}.lerp`]: () => a.lerp(b, t),
    [`${name}.equal`]: () => Number(a.equals(b)),
    [`${name}.constants`]: () => [Class.ZERO, Class.ONE, Class.X, Class.Y],
  };
}

function answers(n: Numbers): Answers {
  const [a, b] = [Mat4.fromArray(n), Mat4.fromArray(n.slice(16))];
  const [u, v, w, t] = [a.columns[0].xyz(), a.columns[1].xyz(), a.columns[2].xyz(), a.columns[3].x];
  const quat = (it: Vec4Like): Quat => new Quat(it.x, it.y, it.z, it.w);
  const [p, q, u2] = [quat(b.columns[0]).normalized(), quat(b.columns[1]).normalized(), Vec2.from(u)];
  const filmed = (matrix: () => Mat4) => (): Mat4 => {
    const [position, shakeOffset, viewport] = [vec2(n[0], n[1]), vec2(n[2], n[3]), new Rect(n[7], n[8], n[9], n[10])];
    Camera2D.set({ position, shakeOffset, rotation: n[4], zoom: n[5], aspect: n[6], viewport });
    return matrix();
  };
  return {
    ...arithmetic("vec2", Vec2, a),
    ...arithmetic("vec3", Vec3, a),
    ...arithmetic("vec4", Vec4, a),
    axes: () => [Vec3.Z, Vec4.Z, Vec4.W],
    cross: () => [u2.cross(v), u.cross(v)],
    distance: () => [u2.distance(v), u.distance(v)],
    swizzles: () => [u2.xx(), u2.xy(), u2.yx(), u2.yy()],
    resized: () => [u.xy(), a.columns[0].xyz(), Vec4.fromVec3(u, t)],

    "quat.identity": () => Quat.IDENTITY,
    "quat.from_axis_angle": () => Quat.fromAxisAngle(u, t),
    "quat.from_euler": () => Quat.fromYawPitchRoll(n[0], n[1], n[2]),
    "quat.facing": () => Quat.facing(u, v),
    "quat.product": () => p.times(q),
    "quat.inverse": () => p.inverse(),
    "quat.slerp": () => p.slerp(q, Math.abs(t) / 2),
    quat_length: () => quat(b.columns[0]).length(),
    to_euler: () => p.toYawPitchRoll(),
    euler_and_back: () => Quat.fromYawPitchRoll(n[0], n[1], n[2]).toYawPitchRoll(),
    to_matrix: () => p.toMat4(),
    rotate: () => p.rotate(u),

    identity: () => Mat4.IDENTITY,
    numbers: () => [a.toArray(), a.at(1, 3), a.at(2, 0)],
    translation: () => Mat4.fromTranslation(u),
    scale: () => Mat4.fromScale(u),
    rotation_x: () => Mat4.fromRotationX(n[0]),
    rotation_y: () => Mat4.fromRotationY(n[0]),
    rotation_z: () => Mat4.fromRotationZ(n[0]),
    look_at: () => Mat4.lookAt(u, v, w),
    orthographic: () => Mat4.orthographic(n[0], n[1], n[2], n[3], n[4], n[5]),
    perspective: () => Mat4.perspective(Math.abs(n[0]), Math.abs(n[1]), Math.abs(n[2]), Math.abs(n[3])),
    product: () => a.times(b),
    transpose: () => a.transposed(),
    determinant: () => a.determinant(),
    inverse: () => a.inverse(),
    times_vec4: () => b.transform(a.columns[0]),
    transform: () => [b.transformPoint(u), b.transformVector(u)],
    project: () => b.projectPoint(u),

    "camera.view": filmed(camera.viewMatrix),
    "camera.projection": filmed(camera.projectionMatrix),
    "camera.view_projection": filmed(camera.viewProjectionMatrix),
  };
}

const flat = (value: unknown): unknown[] => (typeof value === "object" ? Object.values(value!).flatMap(flat) : [value]);

export function solve(cue: string): string {
  const [, name, ...words] = cue.split(" ");
  const numbers = Array.from({ length: 32 }, (_, at) => Number(words[at] ?? 0));
  return flat(answers(numbers as Numbers)[name!]!()).join(" ");
}
