// Conveniences for the engine's types of the 3D world, and for transforms.

import * as engine from "../engine-types";
import type { Asset, Entity } from "../ids";
import { Mat4 } from "../math/mat4";
import { Quat } from "../math/quat";
import { clamp } from "../math/scalar";
import { Vec2, type Vec2Like } from "../math/vec2";
import { Vec3, type Vec3Like } from "../math/vec3";
import type { Init, Value } from "../schema/types";
import { withMethods } from "./extend";

const columnsOf = ({ matrix }: engine.WorldTransform): Mat4["columns"] => matrix as Mat4["columns"];

/** Where an entity is in the world, as of the last `transforms` or `late_transforms`. */
export const WorldTransform = withMethods(engine.WorldTransform, {
  /** Where the entity is. */
  position(): Vec2 {
    return Vec2.from(columnsOf(this)[3]);
  },
  /** Where its x axis points, as a unit vector. That is backwards if it is mirrored left to right. */
  direction(): Vec2 {
    return Vec2.from(columnsOf(this)[0]).normalized();
  },
  /** The angle of that, in radians. */
  angle(): number {
    return Vec2.from(columnsOf(this)[0]).angle();
  },
  /** How long its axes are. Neither is negative. */
  scale(): Vec2 {
    const [x, y] = columnsOf(this);
    return new Vec2(Math.hypot(x.x, x.y), Math.hypot(y.x, y.y));
  },
  /** Where a point of the entity's own space is in the world. */
  toWorld(point: Vec2Like): Vec2 {
    const [x, y, , origin] = columnsOf(this);
    return new Vec2(origin.x + x.x * point.x + y.x * point.y, origin.y + x.y * point.x + y.y * point.y);
  },
  /** Where a point of the world is in the entity's own space. */
  toLocal(point: Vec2Like): Vec2 {
    const [x, y, , origin] = columnsOf(this);
    const [offset, area] = [Vec2.from(point).minus(origin), Vec2.from(x).cross(y)];
    return new Vec2(offset.cross(y) / area, -offset.cross(x) / area);
  },
  /** Where the entity is in 3D. */
  position3D(): Vec3 {
    return Vec3.from(columnsOf(this)[3]);
  },
  /** Where its +z points, as a unit vector. */
  forward(): Vec3 {
    return Vec3.from(columnsOf(this)[2]).normalized();
  },
  /** The whole matrix. */
  toMat4(): Mat4 {
    return new Mat4(columnsOf(this));
  },
});
export type WorldTransform = Value<typeof WorldTransform>;

export function transformOf({ columns }: Mat4): WorldTransform {
  return WorldTransform({ matrix: columns });
}

/** Where an entity is in 3D, how it is turned, and how large it is. */
export const Transform3D = withMethods(engine.Transform3D, {
  /** Where the front of a model points: its +z. */
  forward(): Vec3 {
    return this.rotation.rotate(Vec3.Z);
  },
  /** Where its top points. */
  up(): Vec3 {
    return this.rotation.rotate(Vec3.Y);
  },
  /** Where its own right hand points: its −x. */
  right(): Vec3 {
    return this.rotation.rotate(new Vec3(-1, 0, 0));
  },
  /** Turns it further, about the axes of its parent's space. */
  rotate(by: Readonly<Quat>): void {
    this.rotation = by.times(this.rotation).normalized();
  },
  /**
   * Turns its front in a direction, with its top upwards, by at most so many radians. No direction leaves it as it is.
   */
  face(direction: Vec3Like, maxAngle = Infinity): void {
    if (Vec3.from(direction).length() > 0)
      this.rotation = this.rotation.rotatedTowards(Quat.facing(direction), maxAngle);
  },
  /** Turns its front towards a point of its parent's space. */
  lookAt(point: Vec3Like): void {
    this.face(Vec3.from(point).minus(this.position));
  },
});
export type Transform3D = Value<typeof Transform3D>;

export type Model3D = engine.Model3D;
/** Shows a 3D model. */
export const Model3D = Object.assign(engine.Model3D, {
  /** Shows a model of the package. */
  load: (model: string | Asset, more?: Init<Model3D>): Model3D => engine.Model3D({ model, ...more }),
});

/** It stops short of the poles, where the picture would flip. */
function directionOf(yaw: number, pitch: number): Vec3 {
  const tilt = clamp(pitch, -1.56, 1.56);
  return new Vec3(Math.sin(yaw) * Math.cos(tilt), Math.sin(tilt), Math.cos(yaw) * Math.cos(tilt));
}

/** What of the 3D world is in sight. */
export const Camera3D = withMethods(engine.Camera3D, {
  /**
   * Moves along with an entity, about `smoothing` seconds behind it, by default as before. `position` and `lookAt` then
   * count from that.
   */
  follow(target: Entity, smoothing?: number): void {
    Object.assign(this, { target, smoothing: smoothing ?? this.smoothing, turnsWithTarget: false });
  },
  /** Sits at an entity's origin, looks along its +z, and turns with it. */
  mount(target: Entity): void {
    Object.assign(this, {
      target,
      smoothing: 0,
      turnsWithTarget: true,
      position: Vec3.ZERO.clone(),
      lookAt: Vec3.Z.clone(),
      up: Vec3.Y.clone(),
    });
  },
  /**
   * Puts the eye `distance` from `lookAt`: `yaw` radians anticlockwise from +z as seen from above, and `pitch` over the
   * horizon.
   */
  orbit(yaw: number, pitch: number, distance: number): void {
    this.position = directionOf(yaw, pitch).times(distance).plus(this.lookAt);
  },
  /** Leaves the eye where it is, and looks in the direction that those angles give. */
  look(yaw: number, pitch: number): void {
    this.lookAt = directionOf(yaw, pitch).times(10).plus(this.position);
  },
  /** Where the eye is in the world. */
  eye(): Vec3 {
    return this.anchorRotation.rotate(this.position).plus(this.anchor);
  },
  /** Which way it looks in the world. */
  forward(): Vec3 {
    return this.anchorRotation.rotate(this.lookAt.minus(this.position).normalized(new Vec3(0, 0, -1)));
  },
  /** Which way is right on the screen, in the world. */
  right(): Vec3 {
    return this.forward().cross(this.anchorRotation.rotate(this.up)).normalized(Vec3.X);
  },
  /** The level direction that a stick means: its x goes to the right on the screen, and its y away from the camera. */
  onGround(stick: Vec2Like): Vec3 {
    const right = this.right()
      .times(new Vec3(1, 0, 1))
      .normalized(Vec3.X);
    return right.times(stick.x).plus(Vec3.Y.cross(right).times(stick.y));
  },
});
export type Camera3D = Value<typeof Camera3D>;
