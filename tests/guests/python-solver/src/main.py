"""Answers `solve NAME NUMBERS…`, which tests/languages/maths.rs asks and explains."""

from collections.abc import Callable
from typing import Annotated, Any

import caffeine as cf
from caffeine import Mat4, Quat, Vec2, Vec3, Vec4

type Answers = dict[str, Callable[[], object]]


@cf.resource(view="Script")
class Script:
    cue: Annotated[str, cf.Capacity(256)] = ""
    answer: Annotated[str, cf.Capacity(1024)] = ""


def arithmetic(name: str, a: Any, b: Any, t: float) -> Answers:
    return {
        f"{name}.sums": lambda: [a + b, a - b, -a],
        f"{name}.products": lambda: [a * b, a * t, a.dot(b)],
        f"{name}.quotients": lambda: [a / b, a / t],
        f"{name}.lengths": lambda: [a.length(), a.length_squared()],
        f"{name}.normalize": a.normalize,
        f"{name}.lerp": lambda: a.lerp(b, t),
        f"{name}.equal": lambda: float(a == b),
        f"{name}.constants": lambda: [a.ZERO, a.ONE, a.X, a.Y],
    }


def answers(n: list[float]) -> Answers:
    a, b, t = Mat4.from_cols_array(n), Mat4.from_cols_array(n[16:]), n[12]
    u, v, w = Vec3(*n[:3]), Vec3(*n[4:7]), Vec3(*n[8:11])
    u2, v2 = Vec2(*n[:2]), Vec2(*n[4:6])
    p, q = Quat(*b.x_axis).normalize(), Quat(*b.y_axis).normalize()

    def filmed(matrix: Callable[[], Mat4]) -> Mat4:
        camera = cf.Camera2D(position=u2, shake_offset=Vec2(*n[2:4]), viewport=cf.Rect(*n[7:11]))
        camera.rotation, camera.zoom, camera.aspect = n[4:7]
        cf.set_resource(camera)
        return matrix()

    return {
        **arithmetic("vec2", u2, v2, t),
        **arithmetic("vec3", u, v, t),
        **arithmetic("vec4", a.x_axis, a.y_axis, t),
        "axes": lambda: [Vec3.Z, Vec4.Z, Vec4.W],
        "cross": lambda: [u2.perp_dot(v2), u.cross(v)],
        "distance": lambda: [u2.distance(v2), u.distance(v)],
        "swizzles": lambda: [u2.xx(), u2.xy(), u2.yx(), u2.yy()],
        "resized": lambda: [u.xy(), a.x_axis.xyz(), u.extend(t)],
        "quat.identity": lambda: Quat.IDENTITY,
        "quat.from_axis_angle": lambda: Quat.from_axis_angle(u, t),
        "quat.from_euler": lambda: Quat.from_yaw_pitch_roll(*u),
        "quat.facing": lambda: Quat.facing(u, v),
        "quat.product": lambda: p * q,
        "quat.inverse": p.inverse,
        "quat.slerp": lambda: p.slerp(q, abs(t) / 2),
        "quat_length": Quat(*b.x_axis).length,
        "to_euler": p.to_yaw_pitch_roll,
        "euler_and_back": lambda: Quat.from_yaw_pitch_roll(*u).to_yaw_pitch_roll(),
        "to_matrix": p.to_mat4,
        "rotate": lambda: p * u,
        "identity": lambda: Mat4.IDENTITY,
        "numbers": lambda: [a.to_cols_array(), a.at(1, 3), a.at(2, 0)],
        "translation": lambda: Mat4.from_translation(u),
        "scale": lambda: Mat4.from_scale(u),
        "rotation_x": lambda: Mat4.from_rotation_x(n[0]),
        "rotation_y": lambda: Mat4.from_rotation_y(n[0]),
        "rotation_z": lambda: Mat4.from_rotation_z(n[0]),
        "look_at": lambda: Mat4.look_at(u, v, w),
        "orthographic": lambda: Mat4.orthographic(*n[:6]),
        "perspective": lambda: Mat4.perspective(*(abs(number) for number in n[:4])),
        "product": lambda: a @ b,
        "transpose": a.transpose,
        "determinant": a.determinant,
        "inverse": a.inverse,
        "times_vec4": lambda: b @ a.x_axis,
        "transform": lambda: [b.transform_point3(u), b.transform_vector3(u)],
        "project": lambda: b.project_point3(u),
        "camera.view": lambda: filmed(cf.camera.view_matrix),
        "camera.projection": lambda: filmed(cf.camera.projection_matrix),
        "camera.view_projection": lambda: filmed(cf.camera.view_projection_matrix),
    }


def spelt(value: object) -> str:
    return " ".join(map(spelt, value)) if isinstance(value, list | tuple) else str(value)


@cf.system
def solve(script: Script) -> None:
    _, name, *words = script.cue.split()
    script.answer = spelt(answers([float(word) for word in words] + [0.0] * (32 - len(words)))[name]())
