import { Vec3, type Vec3Like } from "./vec3";

/** A half line in space. */
export class Ray {
  /** Where it starts. */
  declare origin: Vec3;
  /** Its length is 1. */
  declare direction: Vec3;

  constructor(origin: Vec3Like, direction: Vec3Like) {
    this.origin = Vec3.from(origin);
    this.direction = Vec3.from(direction);
  }

  /** The point that far along it. */
  at(distance: number): Vec3 {
    return this.direction.times(distance).plus(this.origin);
  }

  /** Where it meets the plane through `point`. The ground is `hitPlane(Vec3.ZERO, Vec3.Y)`. */
  hitPlane(point: Vec3Like, normal: Vec3Like): Vec3 | undefined {
    const distance = -this.origin.minus(point).dot(normal) / this.direction.dot(normal);
    return distance >= 0 && distance < Infinity ? this.at(distance) : undefined;
  }

  /** How far along it a ball begins, or 0 if it starts inside. The least of several is the one that was clicked. */
  distanceToSphere(center: Vec3Like, radius: number): number | undefined {
    const closest = -this.origin.minus(center).dot(this.direction);
    const inside = Math.sqrt(radius * radius - this.at(closest).distanceSquared(center));
    return closest + inside >= 0 ? Math.max(closest - inside, 0) : undefined;
  }
}
