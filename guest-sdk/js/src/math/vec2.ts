import { clamp } from "./scalar";

/** Anything with an x and a y, such as a `Position2D`. */
export interface Vec2Like {
  readonly x: number;
  readonly y: number;
}

/** A point or a direction. Only `set`, `add` and `sub` change it; the other methods give a new one. */
export class Vec2 {
  declare x: number;
  declare y: number;

  constructor(x: number, y: number) {
    this.x = x;
    this.y = y;
  }

  /** (0, 0). Like the other constants, it cannot be changed. */
  static readonly ZERO: Readonly<Vec2> = Object.freeze(new Vec2(0, 0));
  /** (1, 1). */
  static readonly ONE: Readonly<Vec2> = Object.freeze(new Vec2(1, 1));
  /** The x axis, which is to the right. */
  static readonly X: Readonly<Vec2> = Object.freeze(new Vec2(1, 0));
  /** The y axis, which is up in the world. */
  static readonly Y: Readonly<Vec2> = Object.freeze(new Vec2(0, 1));

  /** A copy of anything with an x and a y. */
  static from(other: Vec2Like): Vec2 {
    return new Vec2(other.x, other.y);
  }

  /** The unit vector at so many radians anticlockwise from the x axis. */
  static fromAngle(angle: number): Vec2 {
    return new Vec2(Math.cos(angle), Math.sin(angle));
  }

  /** Takes the other's value. */
  set(other: Vec2Like): void {
    this.x = other.x;
    this.y = other.y;
  }

  /** Adds the other, times `scale`, to this one. */
  add(other: Vec2Like, scale = 1): void {
    this.x += other.x * scale;
    this.y += other.y * scale;
  }

  /** Takes the other away from this one. */
  sub(other: Vec2Like): void {
    this.x -= other.x;
    this.y -= other.y;
  }

  /** A copy that is a plain vector. */
  clone(): Vec2 {
    return new Vec2(this.x, this.y);
  }

  /** The sum. */
  plus(other: Vec2Like): Vec2 {
    return new Vec2(this.x + other.x, this.y + other.y);
  }

  /** The difference. */
  minus(other: Vec2Like): Vec2 {
    return new Vec2(this.x - other.x, this.y - other.y);
  }

  /** Multiplied by a number, or part by part by a vector. */
  times(by: number | Vec2Like): Vec2 {
    return typeof by === "number" ? new Vec2(this.x * by, this.y * by) : new Vec2(this.x * by.x, this.y * by.y);
  }

  /** Divided by a number, or part by part by a vector. */
  dividedBy(by: number | Vec2Like): Vec2 {
    return typeof by === "number" ? new Vec2(this.x / by, this.y / by) : new Vec2(this.x / by.x, this.y / by.y);
  }

  /** The opposite direction. */
  negated(): Vec2 {
    return new Vec2(-this.x, -this.y);
  }

  /** The dot product. */
  dot(other: Vec2Like): number {
    return this.x * other.x + this.y * other.y;
  }

  /** The z of the cross product: above zero if the other points to the left of this one. */
  cross(other: Vec2Like): number {
    return this.x * other.y - this.y * other.x;
  }

  /** How long it is. */
  length(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y);
  }

  /** The square of that, which is quicker. */
  lengthSquared(): number {
    return this.x * this.x + this.y * this.y;
  }

  /** How far the other is. */
  distance(other: Vec2Like): number {
    return Math.sqrt(this.distanceSquared(other));
  }

  /** The square of that, which is quicker. */
  distanceSquared(other: Vec2Like): number {
    const x = this.x - other.x;
    const y = this.y - other.y;
    return x * x + y * y;
  }

  /** The same direction with length 1, or zero if it has none. */
  normalized(): Vec2 {
    const length = this.length();
    return length > 0 ? new Vec2(this.x / length, this.y / length) : new Vec2(0, 0);
  }

  /** The same direction, and no longer than `max`. */
  clampLength(max: number): Vec2 {
    const length = this.length();
    return this.times(length > max ? max / length : 1);
  }

  /** Brought into the box with these corners. */
  clamp(min: Vec2Like, max: Vec2Like): Vec2 {
    return new Vec2(clamp(this.x, min.x, max.x), clamp(this.y, min.y, max.y));
  }

  /** This at 0, and the other at 1. */
  lerp(other: Vec2Like, t: number): Vec2 {
    return new Vec2(this.x + (other.x - this.x) * t, this.y + (other.y - this.y) * t);
  }

  /** Moved towards the target by at most `step`. */
  movedTowards(target: Vec2Like, step: number): Vec2 {
    const distance = this.distance(target);
    return distance <= step ? Vec2.from(target) : this.lerp(target, step / distance);
  }

  /** Radians anticlockwise from the x axis. */
  angle(): number {
    return Math.atan2(this.y, this.x);
  }

  /** Turned anticlockwise by so many radians. */
  rotated(angle: number): Vec2 {
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    return new Vec2(this.x * cos - this.y * sin, this.x * sin + this.y * cos);
  }

  /** Turned a quarter anticlockwise. */
  perp(): Vec2 {
    return new Vec2(-this.y, this.x);
  }

  /** Bounced off a surface with this unit normal. */
  reflected(normal: Vec2Like): Vec2 {
    const twice = 2 * this.dot(normal);
    return new Vec2(this.x - normal.x * twice, this.y - normal.y * twice);
  }

  /** Its x twice. */
  xx(): Vec2 {
    return new Vec2(this.x, this.x);
  }

  /** Its x and y, as a plain vector. */
  xy(): Vec2 {
    return new Vec2(this.x, this.y);
  }

  /** Its y and x. */
  yx(): Vec2 {
    return new Vec2(this.y, this.x);
  }

  /** Its y twice. */
  yy(): Vec2 {
    return new Vec2(this.y, this.y);
  }

  /** Whether both parts are the same. */
  equals(other: Vec2Like): boolean {
    return this.x === other.x && this.y === other.y;
  }

  /** Whether both parts are 0. */
  isZero(): boolean {
    return this.x === 0 && this.y === 0;
  }

  /** As in `(1, 2)`. */
  toString(): string {
    return `(${this.x}, ${this.y})`;
  }
}

/** A vector. With one number, both parts are that. */
export function vec2(x = 0, y = x): Vec2 {
  return new Vec2(x, y);
}
