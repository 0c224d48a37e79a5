// The helpers that the conformance game does not use.

import {
  AnimationMachine,
  Animator,
  Button,
  Camera2D,
  Camera3D,
  Collider2D,
  Label,
  Name,
  Parent,
  Position2D,
  RectTransform,
  Rotation2D,
  Row,
  Scale2D,
  Transform3D,
  UIBinding,
  UIStyle,
  UIWidget,
} from "caffeine";
import {
  animation,
  camera,
  Color,
  draw,
  Mat4,
  math,
  physics,
  Quat,
  random,
  Ray,
  Rect,
  spawn,
  tiles,
  Timer,
  ui,
  vec2,
  Vec3,
  vec3,
} from "caffeine";
import { near, same, throws } from "./check";
import { type Cases, Sample, Score } from "./types";

const QUARTER = Math.PI / 2;

export const cases: Cases = {
  maths() {
    near(vec2(3, 4).normalized().rotated(QUARTER), [-0.8, 0.6]);
    near(vec2(3, 4).clampLength(1).reflected(vec2(0, 1)), [0.6, -0.8]);
    near(vec2().movedTowards(vec2(0, 5), 2), [0, 2]);
    near(Quat.fromAxisAngle(Vec3.Y, QUARTER).rotate(Vec3.Z), [1, 0, 0]);
    near(Quat.IDENTITY.slerp(Quat.fromAxisAngle(Vec3.Z, QUARTER), 0.5).rotate(Vec3.X), [0.7071, 0.7071, 0]);
    near(new Ray(vec3(0, 2, 0), vec3(0.6, -0.8, 0)).hitPlane(Vec3.ZERO, Vec3.Y), [1.5, 0, 0]);
    near(new Ray(Vec3.ZERO, Vec3.X).distanceToSphere(vec3(5, 0, 0), 2), [3]);
    near(Mat4.lookAt(Vec3.X, Vec3.ZERO).transformPoint(Vec3.Y), [0, 1, -1]);
    throws(() => Mat4.IDENTITY.at(4, 0), "a matrix has no row 4, column 0");
    throws(() => (Mat4.IDENTITY.columns[3].x = 1), "TypeError");
    near(Color.from("#f008").lerp("#0000ff88", 0.5), [0.5, 0, 0.5, 0.5333]);
    near([math.smoothstep(2, 4, 2.5), math.approach(0, -5, 2), math.remap(5, 0, 10, 2, 4)], [0.15625, -2, 3]);
    for (let round = 0; round < 50; round++) {
      const [direction, transform] = [
        vec3(random.range(-1, 1), random.range(-1, 1), random.range(-1, 1)),
        Transform3D(),
      ];
      transform.face(direction);
      near(transform.forward(), Object.values(direction.normalized()));
      near(transform.right().y, [0]);
    }
    same(random.shuffle([3, 1, 2]).toSorted(), [1, 2, 3]);
    same(
      [tiles.turned(5), tiles.turned(tiles.turned(5)), tiles.unflipped(tiles.flippedX(5))],
      [0xa000_0005, 0xc000_0005, 5],
    );
    const timer = Timer.repeating(0.1);
    same(Array.from({ length: 18 }, (_, tick) => (timer.tick() ? tick + 1 : 0)).filter(Boolean), [6, 12, 18]);
  },
  spaces() {
    const top = spawn(Position2D({ x: 10 }), Rotation2D.towards(vec2(0, 1)), Scale2D(vec2(2)));
    const tip = spawn(Parent.of(spawn(Parent.of(top), Position2D)), Position2D({ x: 1 }), Name.of("Tip"));
    const place = top.findBelow("Tip")!.worldTransform();
    near(
      [
        place.angle(),
        place.scale().x,
        ...Object.values(place.toWorld(vec2(1, 0))),
        ...Object.values(place.toLocal(vec2(8, 2))),
      ],
      [QUARTER, 2, 10, 4, 0, 1],
    );
    top.despawnChildren();
    same([tip.isAlive(), top.isAlive()], [false, true]);
    Camera2D.update((view) => view.position.set(vec2(100, 0)));
    near(camera.view().center(), [100, 0]);
    for (const follower of [Camera2D(), Camera3D({ smoothing: 0.1 })]) {
      follower.follow(top);
      near(follower.smoothing, [0.1]);
      follower.follow(tip, 0);
      same([follower.target, follower.smoothing], [tip, 0]);
    }
    const eye = Camera3D({ lookAt: Vec3.ZERO });
    eye.orbit(QUARTER, 0, 2);
    near([eye.eye(), eye.onGround(vec2(0, 1))].flatMap(Object.values), [2, 0, 0, -1, 0, 0]);
    for (let index = 0; index < 600; index++) draw.filledRect(new Rect(index, 0, 1, 1), "#fff", { layer: index >> 9 });
  },
  *neighbours() {
    const balls = Array.from({ length: 300 }, (_, x) =>
      spawn(Position2D({ x: 10 * x }), Collider2D.circle(1, { isStatic: true, layer: x % 2 })),
    );
    yield;
    yield;
    const probes = balls.map((except, x) => ({ center: vec2(10 * x + 1, 0), radius: 50, except }));
    same(
      physics.nearestEach(probes, 1).map(([found]) => found?.entity),
      [...balls.slice(1), balls[298]],
    );
    same(
      physics.overlapCircle(vec2(), 25, { layer: 1 }).map((found) => found.entity),
      [balls[1]],
    );
  },
  *widgets() {
    const hidden = false as boolean;
    const panel = ui
      .panel(
        { modal: true, at: vec2(5, 6), width: 200, textColor: "#f00" },
        ui.label("", { bind: { to: Score, field: "points", format: "{} points" } }),
        hidden && ui.title("Unseen"),
        ui.row(
          { gap: 3 },
          ["Yes", "No"].map((text) => ui.button(text, { kind: "primary", with: [Sample] })),
        ),
      )
      .spawn();
    const [label, row] = panel.children();
    const no = row!.children()[1]!;
    same(
      [panel.get(UIWidget)?.modal, panel.get(RectTransform)?.anchor, panel.get(UIStyle)?.textColor, row!.get(Row)?.gap],
      [true, "top_left", Color.RED, 3],
    );
    same(
      [no.isNamed("No"), no.has(Sample), no.get(Button)?.kind, label!.get(UIBinding)?.field],
      [true, true, "primary", "Score.points"],
    );
    ui.setText(no, "Never");
    Score.set({ points: 4 });
    yield;
    yield;
    same(
      [label!.get(Label)?.text, no.get(Button)?.text, ui.rect(panel)?.min(), ui.rect(panel)?.width],
      ["4 points", "Never", vec2(5, 6), 200],
    );
  },
  optionsCountOnTopOfWholeComponents() {
    const whole = [RectTransform({ grow: 2, size: vec2(1, 30) }), Button({ selected: true }), Name({ value: "Mixed" })];
    const button = ui.button("Go", { width: 90, with: whole }).spawn();
    const [place, own] = [button.get(RectTransform)!, button.get(Button)!];
    same([place.grow, place.size, own.text, own.selected, button.isNamed("Mixed")], [2, vec2(90, 30), "Go", true, true]);
    const row = ui.row({ gap: 7, row: { wrap: true } }).spawn().get(Row)!;
    same([row.gap, row.wrap], [7, true]);
  },
  machines() {
    const states = {
      shut: { speedBy: "pace", transitions: [{ to: "open", when: "near" }] },
      open: { transitions: [{ to: "shut", exitTime: 1 }] },
    };
    const machine = AnimationMachine.load(animation.define("door", { parameters: { near: false, pace: 1 }, states }));
    machine.set("near", true);
    machine.set("pace", 2);
    machine.set("near", false);
    const stored = spawn(machine, Animator).get(AnimationMachine)!;
    same([stored.get("near"), stored.get("pace"), stored.parameters.length], [0, 2, 2]);
    throws(
      () => animation.define("door", { states: { shut: { transitions: [{ to: "ajar", exitTime: 1 }] } } }),
      "ajar",
    );
  },
};
