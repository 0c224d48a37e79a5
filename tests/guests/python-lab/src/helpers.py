"""Maths, timers, widgets and machines."""

import math
import random

import caffeine as cf
from caffeine import Quat, Vec2, Vec3, animation, ui
from checking import check, raises


def near(a, b):
    return math.dist(a, b) < 1e-5


def direction():
    return Vec3(random.gauss(), random.gauss(), random.gauss()).normalize()


@check()
def vectors():
    assert (1, 1) + 2 * Vec2(1, 2) - (0, 1) == Vec2(6, 16) / (2, 4) == (3, 4)
    assert near(Vec2(3, 4).normalize(), (0.6, 0.8))
    assert near(Vec2(6, 8).clamp_length_max(1), (0.6, 0.8))
    assert (Vec2.ZERO.normalize(), Vec2.ZERO.move_towards((0, 9), 2)) == ((0, 0), (0, 2))
    assert near(Vec2.X.rotate(math.pi / 2), Vec2.Y)
    assert (Vec2(1, -1).reflect(Vec2.Y), Vec2.Y.angle_to(Vec2.X)) == ((1, 1), -math.pi / 2)
    assert (1, 1, 1, 1) + 2 * cf.Vec4.W == (2, 2, 2, 4) - cf.Vec4.ONE == (1, 1, 1, 3)
    assert near(cf.Mat4.look_at(Vec3.X, Vec3.ZERO).transform_point3(Vec3.Y), (0, 1, -1))
    flat = []
    flat += Vec2(1, 2)
    assert flat == [1, 2]


@check()
def rotations_agree_with_the_engine():
    for _ in range(20):
        a, b = (Quat.from_axis_angle(direction(), random.uniform(-6, 6)) for _ in range(2))
        point, place = direction(), direction()
        parent = cf.spawn(cf.Transform3D.at(place, rotation=a))
        matrix = cf.spawn(cf.Parent(parent), cf.Transform3D(rotation=b)).world_transform().to_mat4()
        assert near(matrix.transform_point3(point), a * b * point + place)
        assert near((matrix @ matrix).transform_point3(point), matrix.transform_point3(matrix.transform_point3(point)))
        assert math.isclose(a.slerp(b, 0.25).angle_between(b), 0.75 * a.angle_between(b))
        transform = cf.Transform3D(rotation=a)
        transform.face(point)
        assert near(transform.forward(), point)
        assert abs(transform.right().y) < 1e-9 < transform.up().y


@check()
def places_in_2d():
    place = cf.spawn(cf.Position2D(1, 2), cf.Rotation2D.towards(Vec2.Y), cf.Scale2D(2, 3)).world_transform()
    assert near(place.to_world((1, 1)), (-2, 4))
    assert near(place.to_local((-2, 4)), (1, 1))
    assert cf.camera.view() == (-640, -360, 1280, 720)


@check()
def cameras_keep_their_smoothing_unless_given_one():
    hero = cf.spawn(cf.Position2D())
    for camera in cf.Camera2D(), cf.Camera3D(smoothing=0.1):
        camera.follow(hero)
        assert (camera.target, round(camera.smoothing, 6)) == (hero, 0.1)
        camera.follow(hero, 0)
        assert camera.smoothing == 0


@check()
def timers_do_not_drift():
    once, again = cf.Timer.once(1), cf.Timer.repeating(0.1)
    assert (once.repeating, again.repeating, again) == (False, True, cf.Timer(0.1, 0.0, True, True))
    assert [tick for tick in range(1, 200) if once.tick()] == [60]
    assert [tick for tick in range(1, 6001) if again.tick()] == list(range(6, 6001, 6))


@cf.resource
class Fuel:
    litres: float = 7.0


@check(tick=0)
def widgets_are_spawned():
    ui.canvas(
        ui.panel(
            ui.title("Title", color=cf.Color.RED),
            ui.row(ui.button("Go", kind=cf.ButtonKind.PRIMARY), ui.spacer(), ui.checkbox("Tick"), gap=3),
            ui.list(ui.heading("a"), ui.caption("b"), ui.slider(1, 5), ui.text_field("Type"), height=50),
            ui.column(ui.progress_bar(1, 2), ui.image("missing.png")),
            ui.label(name="Gauge", bind=ui.binding(Fuel, "litres", format="{} l")),
            name="Box",
            at=(10, 20),
            width=300,
            components=[cf.UIStyle(opacity=0.5)],
            radius=2,
        )
    ).spawn()


@check(tick=2)
def widgets_show():
    box = cf.named("Box")
    assert ui.rect(box)[:3] == (10, 20, 300)
    assert (len(box.children()), box[cf.UIStyle].opacity, box[cf.UIStyle].border_radius) == (5, 0.5, 2)
    assert cf.named("Gauge")[cf.Label].text == "7 l"
    ui.set_text(button := box.find_below("Go"), "Stop")
    assert button[cf.Button].text == "Stop"


@check()
def keywords_count_on_top_of_whole_components():
    red, green, blue = cf.Color.RED, cf.Color.GREEN, cf.Color.BLUE
    whole = [cf.RectTransform(grow=2, size=Vec2(1, 30)), cf.Name("Mixed")]
    places = {"width": 90, "anchor_min": (0, 0.25), "anchor_max": (1, 0.25), "pivot": (0.5, 1)}
    button = ui.button("Go", components=whole, idle_color=red, hover_color=green, pressed_color=blue, **places).spawn()
    place, own = button[cf.RectTransform], button[cf.Button]
    assert (place.grow, place.size, button[cf.Name].value) == (2, (90, 30), "Mixed")
    assert (place.anchor_min, place.anchor_max, place.pivot) == ((0, 0.25), (1, 0.25), (0.5, 1))
    assert (own.idle_color, own.hover_color, own.pressed_color) == (red, green, blue)
    assert ui.progress_bar(3, 4, min=2).spawn()[cf.ProgressBar].min == 2
    with raises(TypeError, "`Button` twice"):
        ui.button("Go", components=[cf.Button()])


@check()
def machines_are_defined():
    leave = animation.Transition("rest", when="speed < 1 && !near", exit_time=0.5, fade=0.1)
    gait = animation.Blend(
        "gait", animation.BlendPoint(0, "idle", sync=False), animation.BlendPoint(1, "run"), by="speed"
    )
    assert animation.Machine(
        animation.State("move", leave, blend="gait", events_at=[(0.5, "step")]),
        animation.State("rest", playback=cf.Playback.PING_PONG, speed_by="speed", events=[(0, "sigh")]),
        parameters={"speed": 0, "near": False, "hit": animation.TRIGGER},
        blends=[gait],
        any=[animation.Transition("move", when="hit", restart=True)],
    ).define("whole")
    with raises(cf.EngineError, "nowhere"):
        animation.Machine(animation.State("a", animation.Transition("nowhere", exit_time=1))).define("broken")


@check(tick=0)
def colliders_are_spawned():
    for index in range(300):
        cf.spawn(cf.Position2D(index * 10, 5000), cf.Collider2D.circle(1, is_static=True))


@check(tick=2)
def neighbours_are_found_for_more_probes_than_one_call_takes():
    found = cf.physics.nearest_each([(cf.Entity.NONE, (index * 10, 5003), 4) for index in range(300)], 2)
    assert [[it.position.x for it in some] for some in found] == [[index * 10] for index in range(300)]


@check()
def a_pen_is_checked_at_once():
    cf.draw.circle((0, 0), 1, cf.Color.RED)
    with raises(TypeError, "expected an entity"):
        cf.draw.Pen(follow=None).line((0, 0), (1, 1), cf.Color.RED)
