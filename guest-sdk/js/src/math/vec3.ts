import { Vec2 } from "./vec2";

/** Anything with an x, a y and a z. */
export interface Vec3Like {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A point or a direction in space. Only `set`, `add` and `sub` change it; the other methods give a new one. */
export class Vec3 {
  declare x: number;
  declare y: number;
  declare z: number;

  constructor(x: number, y: number, z: number) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** (0, 0, 0). Like the other constants, it cannot be changed. */
  static readonly ZERO: Readonly<Vec3> = Object.freeze(new Vec3(0, 0, 0));
  /** (1, 1, 1). */
  static readonly ONE: Readonly<Vec3> = Object.freeze(new Vec3(1, 1, 1));
  /** The x axis. */
  static readonly X: Readonly<Vec3> = Object.freeze(new Vec3(1, 0, 0));
  /** The y axis, which is up. */
  static readonly Y: Readonly<Vec3> = Object.freeze(new Vec3(0, 1, 0));
  /** The z axis. */
  static readonly Z: Readonly<Vec3> = Object.freeze(new Vec3(0, 0, 1));

  /** A copy of anything with an x, a y and a z. */
  static from(other: Vec3Like): Vec3 {
    return new Vec3(other.x, other.y, other.z);
  }

  /** Takes the other's value. */
  set(other: Vec3Like): void {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
  }

  /** Adds the other, times `scale`, to this one. */
  add(other: Vec3Like, scale = 1): void {
    this.x += other.x * scale;
    this.y += other.y * scale;
    this.z += other.z * scale;
  }

  /** Takes the other away from this one. */
  sub(other: Vec3Like): void {
    this.add(other, -1);
  }

  /** A copy. */
  clone(): Vec3 {
    return new Vec3(this.x, this.y, this.z);
  }

  /** The sum. */
  plus(other: Vec3Like): Vec3 {
    return new Vec3(this.x + other.x, this.y + other.y, this.z + other.z);
  }

  /** The difference. */
  minus(other: Vec3Like): Vec3 {
    return new Vec3(this.x - other.x, this.y - other.y, this.z - other.z);
  }

  /** Multiplied by a number, or part by part by a vector. */
  times(by: number | Vec3Like): Vec3 {
    if (typeof by === "number") return new Vec3(this.x * by, this.y * by, this.z * by);
    return new Vec3(this.x * by.x, this.y * by.y, this.z * by.z);
  }

  /** Divided by a number, or part by part by a vector. */
  dividedBy(by: number | Vec3Like): Vec3 {
    if (typeof by === "number") return new Vec3(this.x / by, this.y / by, this.z / by);
    return new Vec3(this.x / by.x, this.y / by.y, this.z / by.z);
  }

  /** The opposite direction. */
  negated(): Vec3 {
    return this.times(-1);
  }

  /** The dot product. */
  dot(other: Vec3Like): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  /** The cross product. */
  cross({ x, y, z }: Vec3Like): Vec3 {
    return new Vec3(this.y * z - this.z * y, this.z * x - this.x * z, this.x * y - this.y * x);
  }

  /** How long it is. */
  length(): number {
    return Math.sqrt(this.dot(this));
  }

  /** The square of that, which is quicker. */
  lengthSquared(): number {
    return this.dot(this);
  }

  /** How far the other is. */
  distance(other: Vec3Like): number {
    return Math.sqrt(this.distanceSquared(other));
  }

  /** The square of that, which is quicker. */
  distanceSquared(other: Vec3Like): number {
    const x = this.x - other.x;
    const y = this.y - other.y;
    const z = this.z - other.z;
    return x * x + y * y + z * z;
  }

  /** The same direction with length 1, or `otherwise` if it has none. */
  normalized(otherwise: Vec3Like = Vec3.ZERO): Vec3 {
    const length = this.length();
    return length > 0 ? new Vec3(this.x / length, this.y / length, this.z / length) : Vec3.from(otherwise);
  }

  /** The same direction, and no longer than `max`. */
  clampLength(max: number): Vec3 {
    const length = this.length();
    return this.times(length > max ? max / length : 1);
  }

  /** This at 0, and the other at 1. */
  lerp({ x, y, z }: Vec3Like, t: number): Vec3 {
    return new Vec3(this.x + (x - this.x) * t, this.y + (y - this.y) * t, this.z + (z - this.z) * t);
  }

  /** Moved towards the target by at most `step`. */
  movedTowards(target: Vec3Like, step: number): Vec3 {
    const distance = this.distance(target);
    return distance <= step ? Vec3.from(target) : this.lerp(target, step / distance);
  }

  /** Its x and y. */
  xy(): Vec2 {
    return new Vec2(this.x, this.y);
  }

  /** Whether all parts are the same. */
  equals(other: Vec3Like): boolean {
    return this.x === other.x && this.y === other.y && this.z === other.z;
  }

  /** Whether all parts are 0. */
  isZero(): boolean {
    return this.equals(Vec3.ZERO);
  }

  /** As in `(1, 2, 3)`. */
  toString(): string {
    return `(${this.x}, ${this.y}, ${this.z})`;
  }
}

/** A vector in space. With one number, all parts are that. */
export function vec3(x = 0, y = x, z = y): Vec3 {
  return new Vec3(x, y, z);
}
